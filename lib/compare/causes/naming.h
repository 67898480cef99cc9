/* Puts causes into words. */
#pragma once

#include "lib/compare/comparison.h"

/* Sets the causes' `name` and `description`. */
void compare_name_causes(struct comparison *comparison);
