/* Holds the corrected figures against the thresholds and budgets. */
#pragma once

#include "lib/compare/comparison.h"

/* Fills the totals, `regressions`, `improvements` and `outcome`, and adds the problems that
 * concern the comparison as a whole. */
void compare_verdict(struct comparison *comparison, const struct compare_options *options);
