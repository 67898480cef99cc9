/* Takes out of a change in memory what the code did not cause. */
#pragma once

#include "lib/compare/comparison.h"

/* Sets a matched pair's corrected allocation and peak RSS. */
void correct_memory(struct pair *pair);
