#include "lib/analysis/pictures/frames.h"

#include "lib/base/quantity.h"
#include "lib/summary/identity.h"

const char *frame_kind_name(enum frame_kind kind)
{
    static const char *const names[] = {"root",     "directory", "unit",   "file",          "phase",
                                        "function", "pass",      "header", "system header", "rest"};
    return names[kind];
}

char *frame_label(const struct frame *frame)
{
    if (frame->function)
        return function_name(frame->function, frame->name);
    return frame->name ? g_strdup(frame->name)
                       : g_strdup_printf("(%s small)", quantity_count(frame->small).text);
}

static void absorb(struct frame *frame, const struct frame *part)
{
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        frame->total.of[weight] += part->total.of[weight];
    frame->small += part->small;
}

static struct frame *adopt(struct frame *parent, struct frame *child)
{
    child->parent = parent;
    child->next = parent->first_child;
    return parent->first_child = child;
}

struct frame *frame_add(struct pair_map *index, struct frame *parent, const struct frame *part)
{
    const void *key = part->function ? (const void *)part->function : part->name;
    struct frame *child = pair_map_get(index, parent, key);
    if (!child)
        return pair_map_put(index, parent, key, adopt(parent, g_memdup2(part, sizeof *part)));
    absorb(child, part);
    return child;
}

static int cheapest_first(gconstpointer first, gconstpointer second)
{
    const struct frame *a = *(const struct frame *const *)second;
    const struct frame *b = *(const struct frame *const *)first;
    int order = (a->kind == FRAME_REST) - (b->kind == FRAME_REST);
    if (order || (order = ORDER(b->total.of[WEIGHT_CPU], a->total.of[WEIGHT_CPU])))
        return order;
    order = strcmp(a->name ? a->name : a->function->key, b->name ? b->name : b->function->key);
    return order ? order : function_compare(a->function, b->function);
}

static void settle_children(struct frame *parent, struct weights floor, GPtrArray *kept)
{
    struct frame rest = {.kind = FRAME_REST};
    g_ptr_array_set_size(kept, 0);
    for (struct frame *child; (child = parent->first_child);) {
        parent->first_child = child->next;
        bool is_small_rest = !child->name && !child->function;
        if (!is_small_rest && weights_reach(child->total, floor)) {
            g_ptr_array_add(kept, child);
            continue;
        }
        child->small += !is_small_rest;
        absorb(&rest, child);
        frame_free_children(child);
        g_free(child);
    }
    if (rest.small)
        adopt(parent, g_memdup2(&rest, sizeof rest));
    g_ptr_array_sort(kept, cheapest_first);
    for (guint i = 0; i < kept->len; i++)
        adopt(parent, g_ptr_array_index(kept, i));
}

void frame_settle(struct frame *top, struct weights floor)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (struct frame *frame = top; frame; frame = frame_walk(frame, top))
        if (frame->first_child)
            settle_children(frame, floor, kept);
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
            g_free(child);
        }
    }
}
