/* Puts causes into words. Profiles hold no names, so this reads a record again for each cause. */
#ifndef PASSPROF_LIB_COMPARE_NAMING_H
#define PASSPROF_LIB_COMPARE_NAMING_H

#include "lib/compare/compare.h"

/* Sets the causes' `name` and `description`; see `named_groups` for LIMIT. Fails if a record has
 * changed meanwhile. */
bool compare_name_causes(struct comparison *comparison, size_t limit, GError **error);

#endif
