#include "lib/analysis/pictures/nesting.h"

#include "lib/base/cost.h"
#include "lib/base/each.h"

static int outermost_first(gconstpointer first, gconstpointer second)
{
    const struct span *a = first;
    const struct span *b = second;
    if (a->start != b->start)
        return ORDER(a->start, b->start);
    if (a->end != b->end)
        return ORDER(b->end, a->end);
    return a->layer != b->layer ? ORDER(a->layer, b->layer) : ORDER(a->row, b->row);
}

/* Keeps of SPAN the side of each edge of FIXED on which its middle lies. */
static void keep_off_edges(struct span *span, const struct span *fixed)
{
    const int64_t edges[] = {fixed->start, fixed->end};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++) {
        if (edges[i] <= span->start || edges[i] >= span->end)
            continue;
        if (edges[i] - span->start < span->end - edges[i])
            span->start = edges[i];
        else
            span->end = edges[i];
    }
}

static void respect_fixed_layers(GArray *spans, int fixed_layers)
{
    struct span *all = (struct span *)spans->data;
    for (int layer = 0; layer < fixed_layers; layer++)
        for (guint fixed = 0; fixed < spans->len; fixed++)
            for (guint i = 0; all[fixed].layer == layer && i < spans->len; i++)
                if (all[i].layer > layer)
                    keep_off_edges(&all[i], &all[fixed]);
}

void spans_nest(GArray *spans, int fixed_layers)
{
    respect_fixed_layers(spans, fixed_layers);
    g_array_sort(spans, outermost_first);

    struct span *all = (struct span *)spans->data;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    FOR_EACH_IN (struct span, span, spans) {
        while (open->len) {
            struct span *outer = g_ptr_array_index(open, open->len - 1);
            if (outer->end - span->start >= span->end - outer->end) {
                span->end = MIN(span->end, outer->end);
                break;
            }
            outer->end = MIN(outer->end, span->start);
            g_ptr_array_set_size(open, (gint)open->len - 1);
        }
        g_ptr_array_add(open, span);
    }

    guint kept = 0;
    for (guint i = 0; i < spans->len; i++)
        if (all[i].end > all[i].start)
            all[kept++] = all[i];
    g_array_set_size(spans, kept);
}
