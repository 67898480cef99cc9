/* Loops over collections, to which they must not add. */
#pragma once

#include <glib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): TYPE and ITEM make a declaration
/* A GPtrArray: FOR_EACH (const struct unit, unit, load->units). */
#define FOR_EACH(type, item, array)                                                                \
    for (type **item##_at = (type **)(array)->pdata, *item;                                        \
         (size_t)(item##_at - (type **)(array)->pdata) < (array)->len && (item = *item##_at, 1);   \
         item##_at++)

/* A GArray, to whose elements ITEM points. */
#define FOR_EACH_IN(type, item, array)                                                             \
    for (type *item = (type *)(array)->data;                                                       \
         (size_t)(item - (type *)(array)->data) < (array)->len; item++)

/* Anything with `at` and `count`: FOR_EACH_ROW (pass, summary->passes). */
#define FOR_EACH_ROW(row, table)                                                                   \
    for (const __typeof__(*(table).at) *row = (table).at; row < (table).at + (table).count; row++)
// NOLINTEND(bugprone-macro-parentheses)
