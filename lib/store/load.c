#include "lib/store/load.h"

#include <string.h>

#include "lib/base/utf8.h"
#include "lib/store/loader.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"current",    "stale",   "orphaned",
                                        "unmeasured", "damaged", "unreadable"};
    return names[verdict];
}

const char *loader_keep(struct loader *loader, const char *bytes)
{
    if (!bytes)
        return NULL;
    g_autofree char *escaped =
        utf8_is_valid(bytes, strlen(bytes)) ? NULL : utf8_escape_invalid(bytes);
    return g_string_chunk_insert_const(loader->strings, escaped ? escaped : bytes);
}

static void candidate_free(gpointer data)
{
    struct candidate *candidate = data;
    g_free((gpointer)candidate->unit.last);
    g_free(candidate);
}

static struct load *load_new(struct scan *scan, const struct load_options *options)
{
    struct loader *loader = g_new0(struct loader, 1);
    if (options)
        loader->options = *options;
    loader->scan = scan;
    pthread_mutex_init(&loader->lock, NULL);
    loader->strings = g_string_chunk_new(65536);
    loader->candidates = g_ptr_array_new_with_free_func(candidate_free);
    loader->problems = g_ptr_array_new_with_free_func(g_free);
    loader->fallbacks = g_ptr_array_new_with_free_func(g_free);
    loader->damage = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    loader->embedding = g_hash_table_new(NULL, NULL);
    loader->latest = unit_set_new();
    loader->winners = g_ptr_array_new();
    loader->unit_problems = g_ptr_array_new_with_free_func(g_free);

    struct load *load = g_new0(struct load, 1);
    load->units = g_ptr_array_new();
    load->problems = g_ptr_array_new();
    load->loader = loader;
    return load;
}

static void forget_folds(struct loader *loader)
{
    for (guint i = 0; i < loader->candidates->len; i++) {
        struct candidate *candidate = g_ptr_array_index(loader->candidates, i);
        if (candidate->unit.data && loader->free_data)
            loader->free_data(candidate->unit.data);
        candidate->unit.data = NULL;
        candidate->folded = false;
    }
}

void load_free(struct load *load)
{
    struct loader *loader = load->loader;
    forget_folds(loader);
    g_ptr_array_unref(loader->unit_problems);
    g_ptr_array_unref(loader->winners);
    g_hash_table_unref(loader->latest);
    g_hash_table_unref(loader->embedding);
    g_hash_table_unref(loader->damage);
    g_ptr_array_unref(loader->fallbacks);
    g_ptr_array_unref(loader->problems);
    g_ptr_array_unref(loader->candidates);
    g_string_chunk_free(loader->strings);
    pthread_mutex_destroy(&loader->lock);
    scan_free(loader->scan);
    g_free(loader);
    g_ptr_array_unref(load->problems);
    g_ptr_array_unref(load->units);
    g_free(load);
}

static void ignore_file(GPtrArray *sources, const char *file)
{
    g_autofree char *path = path_resolve_directories(file);
    for (guint i = sources->len; i-- > 0;) {
        const struct source *source = g_ptr_array_index(sources, i);
        if (source->tree->root && strcmp(source->path, path) == 0)
            g_ptr_array_remove_index(sources, i);
    }
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp((*(struct source *const *)a)->path, (*(struct source *const *)b)->path);
}

static bool folded_only_what_counts(const struct load *load)
{
    guint folded = 0;
    for (guint i = 0; i < load->loader->candidates->len; i++)
        folded += ((struct candidate *)g_ptr_array_index(load->loader->candidates, i))->folded;
    for (guint i = 0; i < load->units->len; i++) {
        const struct candidate *candidate = g_ptr_array_index(load->units, i);
        folded -= candidate->folded && unit_is_counted(&candidate->unit);
    }
    return folded == 0;
}

/* A running build may have replaced a record since the first reading. Its unit then counts as
 * running, which it was. */
static void fold_the_rest(struct load *load, const struct fold *fold)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (guint i = 0; i < load->units->len; i++) {
        struct candidate *candidate = g_ptr_array_index(load->units, i);
        if (!candidate->folded && unit_is_counted(&candidate->unit))
            g_ptr_array_add(rest, candidate);
    }
    if (load_revisit(load, rest, fold, NULL))
        return;
    for (guint i = 0; i < rest->len; i++) {
        struct candidate *candidate = g_ptr_array_index(rest, i);
        if (!candidate->folded) {
            struct record_last unknown = {.line = ABSENT, .since_ns = ABSENT};
            candidate->unit.status = UNIT_RUNNING;
            candidate->unit.last = g_memdup2(&unknown, sizeof unknown);
            load->counted--;
        }
    }
}

struct load *load_paths(const char *const *paths, const struct load_options *options,
                        const struct fold *fold, GError **error)
{
    static const struct fold no_fold;
    struct scan *scan = scan_paths(paths, error);
    if (!scan)
        return NULL;
    struct load *load = load_new(scan, options);
    struct loader *loader = load->loader;
    fold = fold ? fold : &no_fold;
    loader->free_data = fold->free_data;
    if (loader->options.ignored_file)
        ignore_file(scan->sources, loader->options.ignored_file);

    g_autoptr(GPtrArray) states = g_ptr_array_new();
    discover(loader, scan->sources, fold, states);
    g_ptr_array_sort(loader->fallbacks, compare_paths);
    discover(loader, loader->fallbacks, fold, states);
    list_damage(loader);
    resolve_units(load);

    bool keep = folded_only_what_counts(load);
    for (guint i = 0; i < states->len && fold->end; i++)
        fold->end(fold->context, g_ptr_array_index(states, i), keep);
    if (!keep)
        forget_folds(loader);
    if (fold->add)
        fold_the_rest(load, fold);
    return load;
}
