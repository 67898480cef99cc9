/* The tree behind folded stacks and flame graphs. A frame's figures include its children's, and
 * what the children leave over is its own. stacks.h makes such trees from summaries. */
#pragma once

#include "lib/base/pair_map.h"
#include "lib/summary/rows.h"

enum frame_kind {
    FRAME_ROOT,
    FRAME_DIRECTORY,
    FRAME_UNIT,
    FRAME_FILE,
    FRAME_PHASE,
    FRAME_FUNCTION,
    FRAME_PASS,
    FRAME_HEADER,
    FRAME_SYSTEM_HEADER,
    FRAME_REST, /* what is too small to show, or what the record does not itemise */
    FRAME_KIND_COUNT
};

enum weight { WEIGHT_CPU, WEIGHT_GGC, WEIGHT_COUNT };

struct weights {
    int64_t of[WEIGHT_COUNT];
};

struct frame {
    enum frame_kind kind;
    const char *name;                /* interned. Of a function, its source name or NULL. */
    const struct function *function; /* for FRAME_FUNCTION */
    int64_t small;                   /* of a rest without a name: how many frames it stands for */
    struct weights total;
    const struct unit *unit; /* for FRAME_UNIT */
    struct frame *parent;
    struct frame *first_child, *next; /* once settled: costliest first, and the rest last */
};

const char *frame_kind_name(enum frame_kind kind);

/* What it is called. Free it with g_free(). */
char *frame_label(const struct frame *frame);

static inline struct weights weights_of(struct cost cost)
{
    return (struct weights){{cost.cpu_ns, cost.ggc_bytes}};
}

static inline bool weights_reach(struct weights weights, struct weights floor)
{
    return weights.of[WEIGHT_CPU] >= floor.of[WEIGHT_CPU] ||
           weights.of[WEIGHT_GGC] >= floor.of[WEIGHT_GGC];
}

/* Whether its name is a path, of which a picture has room for only the last part. */
static inline bool frame_is_file(const struct frame *frame)
{
    return frame->kind == FRAME_FILE || frame->kind == FRAME_HEADER ||
           frame->kind == FRAME_SYSTEM_HEADER;
}

/* Adds PART to PARENT's child of that function or name, and returns that. INDEX finds it. */
struct frame *frame_add(struct pair_map *index, struct frame *parent, const struct frame *part);

/* Puts the frames below TOP in order. Siblings that are below FLOOR in every weight become one
 * frame for the rest, and so an index of them is void. */
void frame_settle(struct frame *top, struct weights floor);

/* The frame after this one in a walk over TOP that visits parents first, or NULL. */
struct frame *frame_walk(const struct frame *frame, const struct frame *top);

size_t frame_depth(const struct frame *frame);
int64_t frame_own_weight(const struct frame *frame, enum weight weight);

void frame_free_children(struct frame *frame);
