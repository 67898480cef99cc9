/* The tree behind folded stacks and flame graphs. A frame's figures include its children's, and
 * what the children leave over is its own. stacks.h makes such trees from records. */
#ifndef PASSPROF_RENDER_FRAMES_H
#define PASSPROF_RENDER_FRAMES_H

#include "lib/analysis/tally.h"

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
    char *name;
    enum frame_kind kind;
    struct weights total;
    const struct unit *unit; /* for FRAME_UNIT */
    struct frame *parent;
    struct frame *first_child, *next; /* costliest first, and the rest last */
};

const char *frame_kind_name(enum frame_kind kind);

/* Costs summed by path: the `owner` of a row is the row above it, and its `scope` is its kind.
 * This adds COST to one row and returns it, to be the owner of the next. A function is named by
 * its symbol, so that only those that are shown need to be demangled. */
struct tally *paths_add(struct tallies *paths, struct tally *owner, enum frame_kind kind,
                        const char *name, struct cost cost);

/* Whether its name is a path, of which a picture has room for only the last part. */
static inline bool frame_is_file(const struct frame *frame)
{
    return frame->kind == FRAME_FILE || frame->kind == FRAME_HEADER ||
           frame->kind == FRAME_SYSTEM_HEADER;
}

struct frame *frame_new(enum frame_kind kind, const char *name, struct cost cost);

/* Makes the rows of PATHS the descendants of TOP. Siblings that are below FLOOR in every weight
 * become one frame for the rest. A row with no `scope` is a header. */
void frame_grow(struct frame *top, const struct tallies *paths, struct weights floor);

/* The frame after this one in a walk over TOP that visits parents first, or NULL. */
struct frame *frame_walk(const struct frame *frame, const struct frame *top);

size_t frame_depth(const struct frame *frame);
int64_t frame_own_weight(const struct frame *frame, enum weight weight);

void frame_free_children(struct frame *frame);
void frame_free(struct frame *frame);
typedef struct frame Frame;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)

#endif
