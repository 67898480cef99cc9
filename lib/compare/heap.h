/* Takes out of a change in memory what the code did not cause. */
#ifndef PASSPROF_LIB_COMPARE_HEAP_H
#define PASSPROF_LIB_COMPARE_HEAP_H

#include "lib/compare/comparison.h"

/* Sets a matched pair's corrected allocation and peak RSS. */
void correct_memory(struct pair *pair);

#endif
