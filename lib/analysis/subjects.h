/* Who pays for some chosen rows of a project: the costliest units of each, and of a function or a
 * pass the costliest hotspots. */
#ifndef PASSPROF_LIB_SUBJECTS_H
#define PASSPROF_LIB_SUBJECTS_H

#include "lib/analysis/project.h"

struct subject {
    struct cost cost;
    struct cost unitemised; /* in none of its hotspots */
    struct ranking units;   /* its row in each, whose top_unit that is */
    struct ranking hotspots;
};

/* Start with {0}. */
struct subjects {
    struct pair_map index;
    GPtrArray *all;
};

/* Follows the row of TABLE with this tally_key(). */
void subjects_follow(struct subjects *subjects, enum project_table table, const void *key);
/* NULL if it is not followed. */
struct subject *subjects_find(const struct subjects *subjects, enum project_table table,
                              const void *key);

/* ALONE is the sums of one unit. Call it for each, and then subjects_close(). */
void subjects_add_unit(struct subjects *subjects, const struct project *alone);
void subjects_close(struct subjects *subjects, const struct project *project);
void subjects_clear(struct subjects *subjects);

#endif
