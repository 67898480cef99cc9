/* Gathers the changes that have one cause, so that it is reported once. */
#pragma once

#include "lib/compare/comparison.h"

/* CHANGES as one array for each pair, in the order of their first. Each starts with the change
 * that explains the pair best. Free it with g_ptr_array_unref(). */
GPtrArray *changes_by_pair(const GPtrArray *changes);

/* The struct change_groups of CHANGES, less those of PROJECT, in the order of their largest. */
GPtrArray *group_changes(const GPtrArray *changes, const struct pair *project);
