/* Finds the rows of the profiles that account for each change. */
#pragma once

#include "lib/compare/comparison.h"

/* Fills the `causes` of the regressions and improvements, but for their names. */
void compare_causes(struct comparison *comparison);

/* For tables of causes: two are equal if they are the same row changing in the same way, in
 * whichever unit. */
guint cause_hash(gconstpointer cause);
gboolean cause_equal(gconstpointer first, gconstpointer second);
