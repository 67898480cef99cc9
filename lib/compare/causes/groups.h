/* Gathers the changes that have one cause, so that it is reported once. */
#ifndef PASSPROF_LIB_COMPARE_GROUPS_H
#define PASSPROF_LIB_COMPARE_GROUPS_H

#include "lib/compare/compare.h"

/* The struct change_groups of CHANGES, less those of PROJECT, in the order of their largest. */
GPtrArray *group_changes(const GPtrArray *changes, const struct pair *project);

#endif
