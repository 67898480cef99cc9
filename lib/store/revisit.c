/* A second reading of chosen records. */
#include <string.h>

#include "lib/store/loader.h"

/* A candidate's place is its key. */
static guint hash_place(gconstpointer data)
{
    const struct record_place *place = data;
    return g_direct_hash(place->source) + (guint)place->index;
}

static gboolean same_place(gconstpointer first, gconstpointer second)
{
    const struct record_place *a = first;
    const struct record_place *b = second;
    return a->source == b->source && a->index == b->index;
}

static int compare_places(gconstpointer first, gconstpointer second)
{
    const struct record_place *a = *(const struct record_place *const *)first;
    const struct record_place *b = *(const struct record_place *const *)second;
    return (a->index > b->index) - (a->index < b->index);
}

/* A bundle that `merge` wrote can be entered at any line. One that gzip wrote cannot. */
static void plan_source(struct revisit *plan, const struct source *source, GPtrArray *places)
{
    bool can_seek = source->kind == SOURCE_BUNDLE;
    for (guint i = 0; can_seek && i < places->len; i++)
        can_seek = ((const struct record_place *)g_ptr_array_index(places, i))->offset != ABSENT;
    if (!can_seek) {
        g_ptr_array_add(plan->sources, (gpointer)source);
        return;
    }
    g_ptr_array_sort(places, compare_places);
    for (guint i = 0; i < places->len; i++) {
        struct source *line = source_new(SOURCE_LINE, source->tree, "");
        line->line = g_ptr_array_index(places, i);
        g_ptr_array_add(plan->sources, line);
        g_ptr_array_add(plan->lines, line);
    }
}

static void plan_sources(struct revisit *plan, const GPtrArray *sources, GHashTable *needed)
{
    for (guint i = 0; i < sources->len; i++) {
        GPtrArray *places = g_hash_table_lookup(needed, g_ptr_array_index(sources, i));
        if (places)
            plan_source(plan, g_ptr_array_index(sources, i), places);
    }
}

struct revisit revisit_plan(const struct loader *loader, const GPtrArray *candidates)
{
    struct revisit plan = {g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free),
                           g_hash_table_new(hash_place, same_place)};
    g_autoptr(GHashTable) needed =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < candidates->len; i++) {
        struct candidate *candidate = g_ptr_array_index(candidates, i);
        if (!g_hash_table_insert(plan.candidates, &candidate->place, candidate))
            continue;
        if (!g_hash_table_contains(needed, candidate->place.source))
            g_hash_table_insert(needed, (gpointer)candidate->place.source, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(needed, candidate->place.source), &candidate->place);
    }
    plan_sources(&plan, loader->scan->sources, needed);
    plan_sources(&plan, loader->fallbacks, needed);
    return plan;
}

struct candidate *revisit_find(const struct revisit *plan, const struct record_text *text)
{
    return g_hash_table_lookup(plan->candidates, &text->place);
}

void revisit_clear(struct revisit *plan)
{
    g_ptr_array_unref(plan->sources);
    g_ptr_array_unref(plan->lines);
    g_hash_table_unref(plan->candidates);
}

struct refold {
    struct revisit plan;
    const struct fold *fold;
    gint found;
};

static void on_text(struct reader *reader, const struct record_text *text)
{
    struct refold *refold = reader->reading->context;
    struct candidate *candidate = revisit_find(&refold->plan, text);
    const struct record *record =
        candidate ? record_parse(reader->parser, text->bytes, text->length, NULL) : NULL;
    if (!record || record->start_unix_ns != candidate->unit.start_unix_ns ||
        strcmp(record->unit.object, candidate->unit.object) != 0)
        return;
    candidate->folded = true;
    g_atomic_int_inc(&refold->found);
    refold->fold->add(reader->state, &candidate->unit, record);
}

static void *begin_thread(void *context)
{
    const struct fold *fold = ((struct refold *)context)->fold;
    return fold->begin ? fold->begin(fold->context) : fold->context;
}

static void end_thread(void *context, void *state)
{
    const struct fold *fold = ((struct refold *)context)->fold;
    if (fold->end)
        fold->end(fold->context, state, true);
}

bool load_revisit(struct load *load, const GPtrArray *units, const struct fold *fold,
                  GError **error)
{
    struct refold refold = {revisit_plan(load->loader, units), fold, 0};
    read_sources(refold.plan.sources,
                 &(struct reading){.context = &refold,
                                   .threads = load->loader->options.threads,
                                   .begin = begin_thread,
                                   .end = end_thread,
                                   .text = on_text,
                                   .progress = load->loader->options.progress});
    bool complete = (guint)refold.found == g_hash_table_size(refold.plan.candidates);
    revisit_clear(&refold.plan);
    return complete || fail(error, RECORD_CHANGED);
}
