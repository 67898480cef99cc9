/* Trees of frames from a load's records. The first two sum to the load's totals.
 *
 * A large unit's record itemises only its costliest function × pass cells. What is left of each
 * pass goes into a frame "(not itemised)", and what is left of a function is its own weight. */
#ifndef PASSPROF_RENDER_STACKS_H
#define PASSPROF_RENDER_STACKS_H

#include "lib/analysis/pictures/frames.h"
#include "lib/analysis/project.h"

enum tree {
    TREE_UNITS,     /* directory → unit → phase → function → pass */
    TREE_PHASES,    /* phase → pass → function, with all units as one */
    TREE_FUNCTIONS, /* file → function → pass, likewise. It sums to the work in functions. */
    TREE_INCLUDES,  /* header → header …, likewise. It sums to the front end. */
    TREE_COUNT
};

#define TREE_BIT(tree) (1U << (tree))

/* For --tree, and then NULL. */
extern const char *const tree_names[];
/* What the levels of each tree are, from the top, for people. */
extern const char *const tree_legends[];

struct stacks;

/* TREES are TREE_BIT()s. Frames below one PARTS-th of their tree are left to a rest; 0 keeps all.
 * Free the result before the load. */
struct stacks *stacks_new(const struct load *load, unsigned trees, int64_t parts);
void stacks_free(struct stacks *stacks);
typedef struct stacks Stacks;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stacks, stacks_free)

/* Call it once for each counted unit, on any thread. Returns the unit's frame in TREE_UNITS, or
 * NULL if it has none. */
struct frame *stacks_add(struct stacks *stacks, const struct unit *unit,
                         const struct record *record);

/* The root of a tree, once all units are added. It belongs to STACKS. */
const struct frame *stacks_tree(struct stacks *stacks, enum tree tree);

/* Reads the records again for one tree. Fails if it cannot, or if the tree is empty. */
struct stacks *stacks_read(struct load *load, enum tree tree, int64_t parts, GError **error);

#endif
