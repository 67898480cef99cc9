/* Finds the rows of the profiles that account for each change. */
#ifndef PASSPROF_LIB_COMPARE_CAUSES_H
#define PASSPROF_LIB_COMPARE_CAUSES_H

#include "lib/compare/comparison.h"

/* Fills the `causes` of the regressions and improvements, but for their names. */
void compare_causes(struct comparison *comparison);

/* For tables of causes: two are equal if they are the same row changing in the same way, in
 * whichever unit. */
guint cause_hash(gconstpointer cause);
gboolean cause_equal(gconstpointer first, gconstpointer second);

#endif
