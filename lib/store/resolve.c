#include "lib/store/resolve.h"

#include <string.h>

#include "lib/base/names.h"

static bool is_link_stage(const struct unit *unit)
{
    return unit->lto_stage && strcmp(unit->lto_stage, "compile") != 0 &&
           strcmp(unit->lto_stage, "fat") != 0;
}

/* Negative if A is the better record of a unit. */
static int candidate_compare(const struct candidate *a, const struct candidate *b)
{
    const int orders[] = {
        ORDER(b->unit.start_unix_ns, a->unit.start_unix_ns),
        ORDER(a->unit.status, b->unit.status),
        ORDER(a->source->kind == SOURCE_OBJECT, b->source->kind == SOURCE_OBJECT),
        ORDER(b->unit.verdict, a->unit.verdict),
        strcmp(a->unit.path, b->unit.path),
        ORDER(b->unit.cost.cpu_ns, a->unit.cost.cpu_ns),
        strcmp(a->source->path, b->source->path),
        ORDER(a->index, b->index),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Where the place of a record does not show the build root, the objects' common directory is it. */
static void settle_paths(struct loader *loader)
{
    g_autoptr(GHashTable) roots = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (const struct candidate, candidate, loader->candidates) {
        if (candidate->unit.path)
            continue;
        char *root = g_strdup(g_hash_table_lookup(roots, candidate->source->tree));
        path_narrow_common_directory(&root, candidate->unit.object);
        g_hash_table_insert(roots, candidate->source->tree, root);
    }
    FOR_EACH (struct candidate, candidate, loader->candidates) {
        struct unit *unit = &candidate->unit;
        const char *root = g_hash_table_lookup(roots, candidate->source->tree);
        const char *relative = root ? path_below(unit->object, root) : NULL;
        if (!unit->path)
            unit->path = loader_keep(loader, relative ? relative : unit->object);
    }
}

static void settle_orphans(struct loader *loader)
{
    FOR_EACH (const struct candidate, candidate, loader->candidates)
        if (candidate->source->tree->root && candidate->freshness < OBJECT_GONE)
            candidate->source->tree->has_objects = true;
    FOR_EACH (struct candidate, candidate, loader->candidates)
        if (candidate->freshness == OBJECT_GONE && candidate->source->tree->has_objects)
            candidate->unit.verdict = VERDICT_ORPHANED;
}

/* A program that is much newer than the last record of its link was linked again without them. */
static void settle_relinks(struct loader *loader)
{
    g_autoptr(GHashTable) vouched = g_hash_table_new(NULL, NULL);
    FOR_EACH (const struct candidate, candidate, loader->candidates)
        if (candidate->freshness == OBJECT_FRESH)
            g_hash_table_add(vouched, (gpointer)candidate->unit.artifact);
    FOR_EACH (struct candidate, candidate, loader->candidates)
        if (candidate->freshness == OBJECT_LINKED_LATER &&
            !g_hash_table_contains(vouched, candidate->unit.artifact))
            candidate->unit.verdict = VERDICT_STALE;
}

static bool starts_link(const struct unit *unit)
{
    return g_strcmp0(unit->lto_stage, "wpa") == 0 || g_strcmp0(unit->lto_stage, "whole") == 0;
}

/* From each program to the first stage of its latest LTO link. */
static GHashTable *latest_links(const GPtrArray *candidates)
{
    GHashTable *links = g_hash_table_new(NULL, NULL);
    FOR_EACH (struct unit, unit, candidates) {
        const struct unit *rival = g_hash_table_lookup(links, unit->artifact);
        if (starts_link(unit) && (!rival || rival->start_unix_ns < unit->start_unix_ns))
            g_hash_table_insert(links, (gpointer)unit->artifact, unit);
    }
    return links;
}

static int compare_units(gconstpointer first, gconstpointer second)
{
    const struct unit *a = *(const struct unit *const *)first;
    const struct unit *b = *(const struct unit *const *)second;
    int order = strcmp(a->path, b->path);
    if (order == 0)
        order = strcmp(a->object, b->object);
    return order ? order : g_strcmp0(a->lto_stage, b->lto_stage);
}

static void pick_winners(struct loader *loader)
{
    g_autoptr(GHashTable) best = g_hash_table_new(unit_hash, unit_equal);
    g_autoptr(GHashTable) links = latest_links(loader->candidates);
    FOR_EACH (struct candidate, candidate, loader->candidates) {
        const struct unit *link = g_hash_table_lookup(links, candidate->unit.artifact);
        bool is_left_over = link && is_link_stage(&candidate->unit) &&
                            candidate->unit.start_unix_ns < link->start_unix_ns;
        bool is_replaced = g_hash_table_contains(loader->embedding, candidate->fallback);
        const struct candidate *rival = g_hash_table_lookup(best, candidate);
        if (!is_left_over && !is_replaced && (!rival || candidate_compare(candidate, rival) < 0))
            g_hash_table_add(best, candidate);
    }
    g_autoptr(GList) winners = g_hash_table_get_keys(best);
    for (const GList *winner = winners; winner; winner = winner->next)
        g_ptr_array_add(loader->winners, winner->data);
    g_ptr_array_sort(loader->winners, compare_units);
}

static size_t count_copies(const GPtrArray *candidates)
{
    g_autoptr(GHashTable) units = g_hash_table_new(unit_hash, unit_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (struct candidate, candidate, candidates) {
        if (candidate->source->kind == SOURCE_RECORD) {
            g_hash_table_add(units, candidate);
            g_hash_table_add(files, (gpointer)candidate->source->path);
        }
    }
    return g_hash_table_size(files) - MIN(g_hash_table_size(units), g_hash_table_size(files));
}

static void label_units(const GPtrArray *sorted)
{
    struct unit *previous = NULL;
    FOR_EACH (struct unit, unit, sorted) {
        unit->label = unit->path;
        if (previous && previous->path == unit->path) {
            previous->label = previous->object;
            unit->label = unit->object;
        }
        previous = unit;
    }
}

static void add_unit_problem(struct loader *loader, const struct unit *unit)
{
    const char *message =
        unit->verdict == VERDICT_STALE
            ? "it was made again without a new record, as on a hit in a compiler cache: "
              "compile it again, or add -fplugin-arg-passprof-embed"
            : "only its record is left: `passprof clean` removes records";
    g_ptr_array_add(loader->unit_problems,
                    problem_new(loader, unit->verdict, unit->object, unit->path, message));
}

static void list_units(struct load *load)
{
    struct loader *loader = load->loader;
    bool has_bytecode = false;
    bool has_link = false;
    FOR_EACH (struct unit, unit, loader->winners) {
        has_link |= unit->verdict == VERDICT_CURRENT && is_link_stage(unit);
        if (!loader_wants(loader, unit->path, unit->object, unit->source)) {
            load->filtered_out++;
        } else if (unit->verdict == VERDICT_CURRENT) {
            g_ptr_array_add(load->units, unit);
            load->counted += unit_is_counted(unit);
            has_bytecode |= g_strcmp0(unit->lto_stage, "compile") == 0;
        } else {
            add_unit_problem(loader, unit);
        }
    }
    load->lto_link_missing = has_bytecode && !has_link;
}

void resolve_units(struct load *load)
{
    struct loader *loader = load->loader;
    settle_paths(loader);
    settle_orphans(loader);
    settle_relinks(loader);
    pick_winners(loader);
    load->copies = count_copies(loader->candidates);
    label_units(loader->winners);
    list_units(load);
}
