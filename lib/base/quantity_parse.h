/* Amounts as people type them: a number with a decimal point, optional spaces, and a unit in any
 * letter case. Each returns false unless all of TEXT is one amount from 0 to MAX_FIGURE. */
#ifndef PASSPROF_LIB_QUANTITY_PARSE_H
#define PASSPROF_LIB_QUANTITY_PARSE_H

#include <stdbool.h>
#include <stdint.h>

/* 4096, 64K, "512 MB", 1.5GiB. This is memory, so a K or a kB is 1,024 bytes. */
bool quantity_parse_bytes(const char *text, int64_t *bytes);

/* 250ms, "1.5 s", 2min, 1h. Only 0 may go without a unit. */
bool quantity_parse_ns(const char *text, int64_t *ns);

/* A whole number. */
bool quantity_parse_count(const char *text, int64_t *count);

/* 0.1% gives 0.001. */
bool quantity_parse_percent(const char *text, double *ratio);

#endif
