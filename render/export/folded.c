/* Folded stacks, as flamegraph.pl and speedscope read them: `frame;frame;frame weight`. */
#include <inttypes.h>
#include <string.h>

#include "render/document/display.h"
#include "render/export/export.h"
#include "render/export/revisit.h"

/* The format has no escapes, so two characters are spelled out as display_safe() does it. */
static void push_name(GString *stack, const char *name)
{
    g_autofree char *shown = display_safe(name);
    g_autoptr(GString) safe = g_string_new(shown);
    g_string_replace(safe, ";", "\\x3b", 0);
    /* flamegraph.pl takes a last word that is a number for a second weight. */
    const char *space = strrchr(safe->str, ' ');
    if (space && !space[1 + strspn(space + 1, "0123456789.")]) {
        gssize at = space - safe->str;
        g_string_insert(g_string_erase(safe, at, 1), at, "\\x20");
    }
    g_string_append(stack, stack->len ? ";" : "");
    g_string_append(stack, safe->str);
}

static void pop_name(GString *stack)
{
    const char *last = strrchr(stack->str, ';');
    g_string_truncate(stack, last ? last - stack->str : 0);
}

/* A root is named only for its own weight, since viewers add one. */
static void push_ancestors(GString *stack, const struct frame *frame)
{
    if (frame->kind == FRAME_ROOT)
        return;
    push_ancestors(stack, frame->parent);
    push_name(stack, frame->name);
}

static void fold_frames(const struct frame *top, enum weight weight, GString *text)
{
    g_autoptr(GString) stack = g_string_new(NULL);
    push_ancestors(stack, top);
    for (const struct frame *frame = top, *next; frame; frame = next) {
        int64_t own = frame_own_weight(frame, weight);
        if (own > 0)
            g_string_append_printf(text, "%s %" PRId64 "\n", stack->len ? stack->str : frame->name,
                                   own);
        if ((next = frame_walk(frame, top))) {
            for (; frame != next->parent; frame = frame->parent)
                pop_name(stack);
            push_name(stack, next->name);
        }
    }
}

struct folding {
    struct stacks *stacks;
    enum weight weight;
};

static void fold_unit(void *context, const struct unit *unit, const struct record *record,
                      GString *text)
{
    const struct folding *folding = context;
    struct frame *frame = stacks_add(folding->stacks, unit, record);
    fold_frames(frame, folding->weight, text);
    frame_free_children(frame);
}

bool export_folded(struct load *load, const struct export_options *options, FILE *out,
                   GError **error)
{
    /* This tree grows with every unit, so it is written and dropped a unit at a time. */
    if (options->tree == TREE_UNITS) {
        g_autoptr(Stacks) stacks = stacks_new(load, TREE_BIT(TREE_UNITS), 0);
        struct folding folding = {stacks, options->weight};
        return revisit_writing(load, fold_unit, &folding, out, error);
    }

    g_autoptr(Stacks) stacks = stacks_read(load, options->tree, 0, error);
    if (!stacks)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    fold_frames(stacks_tree(stacks, options->tree), options->weight, text);
    fputs(text->str, out);
    return true;
}
