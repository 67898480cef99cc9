#include "lib/analysis/project.h"

#include <string.h>

#include "lib/analysis/project_parts.h"
#include "lib/base/names.h"
#include "passprof/phases.h"

static GHashTable *cache_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

struct project *project_new(const struct project_options *options)
{
    struct project *project = g_new0(struct project, 1);
    project->options = *options;
    if (project_wants(project, TABLE_HOTSPOTS))
        project->options.tables |= PROJECT_TABLE(TABLE_FUNCTIONS);
    for (int i = 0; i < TABLE_COUNT; i++)
        tallies_init(&project->tables[i]);
    project->peak_rss_bytes = ABSENT;
    project->cache = g_new(struct project_cache, 1);
    *project->cache = (struct project_cache){cache_new(), cache_new(), cache_new(), cache_new()};
    return project;
}

void project_free(struct project *project)
{
    for (int i = 0; i < TABLE_COUNT; i++)
        tallies_clear(&project->tables[i]);
    g_hash_table_unref(project->cache->function_matches);
    g_hash_table_unref(project->cache->pass_matches);
    g_hash_table_unref(project->cache->function_families);
    g_hash_table_unref(project->cache->pass_families);
    g_free(project->cache);
    g_free(project);
}

void project_add(struct project *project, const struct unit *unit, const struct record *record)
{
    g_autofree bool *system_files = g_new0(bool, record->files.count + 1);
    for (size_t i = 0; i < record->includes.rows; i++)
        system_files[record->includes.file[i]] |= record->includes.system[i] != 0;
    struct addition addition = {project, unit, record, system_files};

    struct figures figures = {.cost = add_work(&addition)};
    if (!project->options.function_patterns && !project->options.pass_patterns)
        add_front_end(&addition);
    else if (figures.cost.cpu_ns == 0 && figures.cost.ggc_bytes == 0)
        return;

    tally_add(tallies_get(&project->tables[TABLE_UNITS], NULL, unit->object, unit->lto_stage), unit,
              &figures);
    project->units++;
    cost_add(&project->total, &figures.cost);
    project->peak_rss_bytes = MAX(project->peak_rss_bytes, unit->peak_rss_bytes);
}

void project_merge(struct project *into, struct project *from)
{
    bool is_empty = true;
    for (int i = 0; i < TABLE_COUNT; i++)
        is_empty &= into->tables[i].rows->len == 0;
    for (int i = 0; i < TABLE_COUNT; i++) {
        if (is_empty) {
            struct tallies empty = into->tables[i];
            into->tables[i] = from->tables[i];
            from->tables[i] = empty;
        } else {
            tallies_merge(&into->tables[i], &from->tables[i]);
        }
    }
    into->units += from->units;
    cost_add(&into->total, &from->total);
    into->peak_rss_bytes = MAX(into->peak_rss_bytes, from->peak_rss_bytes);
    cost_add(&into->in_functions, &from->in_functions);
    cost_add(&into->in_hotspots, &from->in_hotspots);
    into->unitemised_cpu_ns += from->unitemised_cpu_ns;
    figures_add(&into->sources, &from->sources);
    project_free(from);
}

static void *begin_share(void *project)
{
    return project_new(&((struct project *)project)->options);
}

static void add_to_share(void *share, struct unit *unit, const struct record *record)
{
    project_add(share, unit, record);
}

static void end_share(void *project, void *share, bool keep)
{
    if (keep)
        project_merge(project, share);
    else
        project_free(share);
}

struct fold project_fold(struct project *project)
{
    return (struct fold){project, begin_share, add_to_share, end_share, NULL};
}

char *project_function_name(const struct tally *function)
{
    return name_of_function(function->name, function->source_name);
}

/* Phases of a later version come last. */
static int place_in_time(const struct tally *phase)
{
    enum phase known = 0;
    while (known < PHASE_COUNT && strcmp(phase_name(known), phase->name) != 0)
        known++;
    return (int)known;
}

static int compare_phases(gconstpointer first, gconstpointer second)
{
    const struct tally *a = *(const struct tally *const *)first;
    const struct tally *b = *(const struct tally *const *)second;
    int order = place_in_time(a) - place_in_time(b);
    return order ? order : tally_compare_keys(a, b);
}

GPtrArray *project_phases(const struct project *project)
{
    GPtrArray *phases = g_ptr_array_copy(project->tables[TABLE_PHASES].rows, NULL, NULL);
    g_ptr_array_sort(phases, compare_phases);
    return phases;
}

static int compare_chains(gconstpointer first, gconstpointer second)
{
    const struct tally *a = *(const struct tally *const *)first;
    const struct tally *b = *(const struct tally *const *)second;
    if (a->units != b->units)
        return a->units > b->units ? -1 : 1;
    if (a->sum.cost.cpu_ns != b->sum.cost.cpu_ns)
        return a->sum.cost.cpu_ns > b->sum.cost.cpu_ns ? -1 : 1;
    return tally_compare_keys(a, b);
}

static void sort_chains(gpointer header G_GNUC_UNUSED, gpointer chains, gpointer data G_GNUC_UNUSED)
{
    g_ptr_array_sort(chains, compare_chains);
}

GHashTable *project_chains(const struct project *project)
{
    GHashTable *by_header =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    const struct tallies *table = &project->tables[TABLE_CHAINS];
    for (guint i = 0; i < table->rows->len; i++) {
        struct tally *chain = tallies_row(table, i);
        GPtrArray *chains = g_hash_table_lookup(by_header, chain->name);
        if (!chains) {
            chains = g_ptr_array_new();
            g_hash_table_insert(by_header, (gpointer)chain->name, chains);
        }
        g_ptr_array_add(chains, chain);
    }
    g_hash_table_foreach(by_header, sort_chains, NULL);
    return by_header;
}

GPtrArray *project_chain_files(const struct tally *chain)
{
    guint length = 2;
    for (const struct tally *link = chain->owner; link; link = link->owner)
        length++;
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_set_size(files, (gint)length);
    files->pdata[0] = (gpointer)chain->file;
    for (const struct tally *link = chain; link; link = link->owner)
        files->pdata[--length] = (gpointer)link->name;
    return files;
}
