#include "lib/analysis/pictures/frames.h"

#include <string.h>

#include "lib/base/names.h"
#include "lib/base/quantity.h"

static const char *const kind_names[FRAME_KIND_COUNT] = {
    "root",     "directory", "unit",   "file",          "phase",
    "function", "pass",      "header", "system header", "rest",
};

const char *frame_kind_name(enum frame_kind kind)
{
    return kind_names[kind];
}

struct tally *paths_add(struct tallies *paths, struct tally *owner, enum frame_kind kind,
                        const char *name, struct cost cost)
{
    struct tally *row = tallies_get(paths, owner, name, kind_names[kind]);
    cost_add(&row->sum.cost, &cost);
    return row;
}

static enum frame_kind kind_of(const struct tally *row)
{
    for (enum frame_kind kind = 0; row->scope && kind < FRAME_KIND_COUNT; kind++)
        if (strcmp(row->scope, kind_names[kind]) == 0)
            return kind;
    return row->system ? FRAME_SYSTEM_HEADER : FRAME_HEADER;
}

struct frame *frame_new(enum frame_kind kind, const char *name, struct cost cost)
{
    struct frame *frame = g_new0(struct frame, 1);
    frame->name = kind == FRAME_FUNCTION ? name_of_function(name, NULL) : g_strdup(name);
    frame->kind = kind;
    frame->total = (struct weights){{cost.cpu_ns, cost.ggc_bytes}};
    return frame;
}

static bool reaches(const struct tally *row, struct weights floor)
{
    return row->sum.cost.cpu_ns >= floor.of[WEIGHT_CPU] ||
           row->sum.cost.ggc_bytes >= floor.of[WEIGHT_GGC];
}

static int costliest_first(gconstpointer first, gconstpointer second)
{
    const struct tally *a = *(const struct tally *const *)first;
    const struct tally *b = *(const struct tally *const *)second;
    int order = (g_strcmp0(a->scope, kind_names[FRAME_REST]) == 0) -
                (g_strcmp0(b->scope, kind_names[FRAME_REST]) == 0);
    if (!order && a->sum.cost.cpu_ns != b->sum.cost.cpu_ns)
        order = a->sum.cost.cpu_ns > b->sum.cost.cpu_ns ? -1 : 1;
    return order ? order : tally_compare_keys(a, b);
}

/* From each row, or NULL for the top, to a GPtrArray of the rows that it owns. */
static GHashTable *group_by_owner(const struct tallies *paths)
{
    GHashTable *owned = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < paths->rows->len; i++) {
        struct tally *row = tallies_row(paths, i);
        GPtrArray *siblings = g_hash_table_lookup(owned, row->owner);
        if (!siblings)
            g_hash_table_insert(owned, row->owner, siblings = g_ptr_array_new());
        g_ptr_array_add(siblings, row);
    }
    return owned;
}

/* Gives PARENT a child for each of ROWS that reaches FLOOR, and notes its row in ORIGINS. */
static void add_children(struct frame *parent, GPtrArray *rows, struct weights floor,
                         GHashTable *origins)
{
    struct frame **link = &parent->first_child;
    struct cost rest = {0};
    int64_t left_out = 0;
    g_ptr_array_sort(rows, costliest_first);
    for (guint i = 0; i < rows->len; i++) {
        struct tally *row = g_ptr_array_index(rows, i);
        if (!reaches(row, floor)) {
            cost_add(&rest, &row->sum.cost);
            left_out++;
            continue;
        }
        struct frame *child = *link = frame_new(kind_of(row), row->name, row->sum.cost);
        child->parent = parent;
        child->unit = child->kind == FRAME_UNIT ? row->top_unit : NULL;
        g_hash_table_insert(origins, child, row);
        link = &child->next;
    }
    if (left_out) {
        g_autofree char *name = g_strdup_printf("(%s small)", quantity_count(left_out).text);
        *link = frame_new(FRAME_REST, name, rest);
        (*link)->parent = parent;
    }
}

void frame_grow(struct frame *top, const struct tallies *paths, struct weights floor)
{
    g_autoptr(GHashTable) owned = group_by_owner(paths);
    g_autoptr(GHashTable) origins = g_hash_table_new(NULL, NULL);
    for (struct frame *frame = top; frame; frame = frame_walk(frame, top)) {
        const struct tally *row = g_hash_table_lookup(origins, frame);
        GPtrArray *rows = row || frame == top ? g_hash_table_lookup(owned, row) : NULL;
        if (rows)
            add_children(frame, rows, floor, origins);
    }
}

struct frame *frame_walk(const struct frame *frame, const struct frame *top)
{
    if (frame->first_child)
        return frame->first_child;
    while (frame != top && !frame->next)
        frame = frame->parent;
    return frame == top ? NULL : frame->next;
}

size_t frame_depth(const struct frame *frame)
{
    size_t depth = 0;
    while ((frame = frame->parent))
        depth++;
    return depth;
}

int64_t frame_own_weight(const struct frame *frame, enum weight weight)
{
    int64_t own = frame->total.of[weight];
    for (const struct frame *child = frame->first_child; child; child = child->next)
        own -= child->total.of[weight];
    return own;
}

void frame_free_children(struct frame *frame)
{
    /* Grandchildren move up a level, so that a deep tree needs no deep recursion. */
    while (frame->first_child) {
        struct frame *child = frame->first_child;
        struct frame *grandchild = child->first_child;
        if (grandchild) {
            child->first_child = grandchild->next;
            grandchild->next = child;
            frame->first_child = grandchild;
        } else {
            frame->first_child = child->next;
            g_free(child->name);
            g_free(child);
        }
    }
}

void frame_free(struct frame *frame)
{
    frame_free_children(frame);
    g_free(frame->name);
    g_free(frame);
}
