#include "lib/store/load.h"

#include <string.h>

#include "lib/store/discover.h"
#include "lib/store/problems.h"
#include "lib/store/resolve.h"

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

struct load *load_paths(const char *const *paths, const struct load_options *options,
                        const struct digester *digester, GError **error)
{
    struct scan *scan = scan_paths(paths, error);
    if (!scan)
        return NULL;
    if (options->ignored_file)
        ignore_file(scan->sources, options->ignored_file);
    struct loader *loader = loader_new(scan, options->unit_patterns);
    struct load *load = g_new(struct load, 1);
    *load = (struct load){.units = g_ptr_array_new(),
                          .problems = g_ptr_array_new(),
                          .threads = options->threads,
                          .loader = loader};

    discover(loader, scan->sources, options, digester);
    g_ptr_array_sort(loader->fallbacks, compare_paths);
    discover(loader, loader->fallbacks, options, digester);
    list_damage(loader);
    resolve_units(load);
    list_problems(load);
    return load;
}

GString *load_digest(const struct load *load, const struct unit *unit)
{
    return spool_get(load->loader->spool, &((const struct candidate *)unit)->original->digest);
}

void load_free(struct load *load)
{
    loader_free(load->loader);
    g_ptr_array_unref(load->problems);
    g_ptr_array_unref(load->units);
    g_free(load);
}
