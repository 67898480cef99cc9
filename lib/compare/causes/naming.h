/* Puts causes into words. */
#ifndef PASSPROF_LIB_COMPARE_NAMING_H
#define PASSPROF_LIB_COMPARE_NAMING_H

#include "lib/compare/comparison.h"

/* Sets the causes' `name` and `description`. */
void compare_name_causes(struct comparison *comparison);

#endif
