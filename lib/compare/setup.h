/* How a unit was compiled, and how that differs between the sides. */
#ifndef PASSPROF_LIB_COMPARE_SETUP_H
#define PASSPROF_LIB_COMPARE_SETUP_H

#include "lib/compare/compare.h"

enum setup_part {
    SETUP_COMPILER,
    SETUP_CHECKSUM,   /* tells two builds of one version of the compiler apart */
    SETUP_FLAGS,      /* those that can slow the whole compiler evenly */
    SETUP_MILD_FLAGS, /* macros, warnings and the like, whose cost shows where it falls */
    SETUP_COLLECTOR,
    SETUP_DETAIL,
    SETUP_PART_COUNT
};

/* Interned text, so equal parts are equal pointers. Flags are separated by newlines. */
struct setup {
    const char *parts[SETUP_PART_COUNT];
};

struct setup setup_read(const struct record *record);

static inline bool pair_differs_in(const struct pair *pair, enum setup_part part)
{
    return pair->setup_changes & (1U << part);
}

/* Fills `differences`, and each matched pair's `setup_changes` and `ungated`. */
void compare_setups(struct comparison *comparison);

#endif
