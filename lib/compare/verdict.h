/* Holds the corrected figures against the thresholds and budgets. */
#ifndef PASSPROF_LIB_COMPARE_VERDICT_H
#define PASSPROF_LIB_COMPARE_VERDICT_H

#include "lib/compare/comparison.h"

/* Fills the totals, `regressions`, `improvements` and `outcome`, and adds the problems that
 * concern the comparison as a whole. */
void compare_verdict(struct comparison *comparison, const struct compare_options *options);

#endif
