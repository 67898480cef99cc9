/* Memory for rows, which are never freed. From malloc they would lie scattered among the compiler's
 * own data, and each event would miss the TLB to reach them. */
#pragma once

#include <stddef.h>

/* Zeroed. */
void *pool_take(size_t size);

char *pool_copy(const char *text);
