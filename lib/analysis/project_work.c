/* Sums passes, functions and their cells.
 *
 * A record has exact totals for each pass and each function, but only the larger cells. So a filter
 * on functions leaves the functions exact and builds the passes from cells, and the other way
 * round. */
#include <string.h>

#include "lib/analysis/project_parts.h"
#include "lib/base/names.h"
#include "lib/base/pattern.h"

struct work {
    const struct addition *addition;
    struct project *project;
    const struct record *record;
    bool *pass_matches, *function_matches;
    struct tally **functions; /* for each of the record's functions its row, once it has one */
};

static struct tally *add_named(const struct work *work, enum project_table table, const char *name,
                               const struct figures *figures)
{
    struct tally *row = tallies_get(&work->project->tables[table], NULL, name, NULL);
    tally_add(row, work->addition->unit, figures);
    return row;
}

static bool recall(GHashTable *cache, const char *name, bool *matches)
{
    gpointer answer = NULL;
    bool known = g_hash_table_lookup_extended(cache, name, NULL, &answer);
    *matches = answer != NULL;
    return known;
}

static bool remember(GHashTable *cache, const char *name, bool matches)
{
    g_hash_table_insert(cache, g_strdup(name), matches ? cache : NULL);
    return matches;
}

static bool pass_matches(struct project *project, const char *name)
{
    const char *const *pattern = project->options.pass_patterns;
    bool matches = true;
    if (!pattern || recall(project->cache->pass_matches, name, &matches))
        return matches;
    while (*pattern && !pattern_matches_pass(*pattern, name))
        pattern++;
    return remember(project->cache->pass_matches, name, *pattern != NULL);
}

static bool function_matches(struct project *project, const struct record *record, int64_t function)
{
    const char *const *pattern = project->options.function_patterns;
    const char *key = record_function_key(record, function);
    const char *source_name = record->source_names[function];
    bool matches = true;
    /* One symbol may have different source names in different files, and needs no demangling. */
    if (!pattern || (!source_name && recall(project->cache->function_matches, key, &matches)))
        return matches;
    while (*pattern && !pattern_matches_function(*pattern, key, source_name))
        pattern++;
    if (source_name)
        return *pattern != NULL;
    return remember(project->cache->function_matches, key, *pattern != NULL);
}

static void add_to_pass(const struct work *work, size_t pass, const struct figures *figures)
{
    const char *name = work->record->passes.name[pass];
    if (project_wants(work->project, TABLE_PASSES))
        add_named(work, TABLE_PASSES, name, figures);
    if (!project_wants(work->project, TABLE_PASS_FAMILIES))
        return;
    GHashTable *cache = work->project->cache->pass_families;
    struct tally *row = g_hash_table_lookup(cache, name);
    if (row) {
        tally_add(row, work->addition->unit, figures);
    } else {
        g_autofree char *family = name_of_pass_family(name);
        g_hash_table_insert(cache, g_strdup(name),
                            add_named(work, TABLE_PASS_FAMILIES, family, figures));
    }
}

static void add_to_family(const struct work *work, int64_t function, const struct figures *figures)
{
    const char *key = record_function_key(work->record, function);
    const char *source_name = work->record->source_names[function];
    GHashTable *cache = work->project->cache->function_families;
    struct figures one = {.cost = figures->cost, .count = 1};
    struct tally *row = source_name ? NULL : g_hash_table_lookup(cache, key);
    if (row) {
        tally_add(row, work->addition->unit, &one);
        return;
    }
    g_autofree char *family = name_of_function_family(key, source_name);
    row = add_named(work, TABLE_FUNCTION_FAMILIES, family, &one);
    if (!source_name)
        g_hash_table_insert(cache, g_strdup(key), row);
}

static void add_to_function(const struct work *work, int64_t function,
                            const struct figures *figures)
{
    const struct record *record = work->record;
    cost_add(&work->project->in_functions, &figures->cost);
    if (project_wants(work->project, TABLE_FUNCTION_FAMILIES))
        add_to_family(work, function, figures);
    if (!project_wants(work->project, TABLE_FUNCTIONS))
        return;

    struct tallies *table = &work->project->tables[TABLE_FUNCTIONS];
    const char *key = record_function_key(record, function);
    g_autofree char *plain = record->unit.lto_stage ? symbol_without_lto_suffix(key) : NULL;
    int64_t file = record->functions.file[function];
    struct tally *row = tallies_get(table, NULL, plain ? plain : key, record_file(record, file));
    work->functions[function] = row;
    if (tally_add(row, work->addition->unit, figures)) {
        row->has_symbol = record->functions.symbol[function] != NULL;
        row->source_name = tallies_intern(table, record->source_names[function]);
        row->line = (int32_t)CLAMP(record->functions.line[function], 0, INT32_MAX);
        row->system = file != ABSENT && work->addition->system_files[file];
    }
}

static bool cell_matches(const struct work *work, size_t cell)
{
    int64_t function = work->record->cells.function[cell];
    int64_t pass = work->record->cells.pass[cell];
    return function != ABSENT && pass != ABSENT && work->function_matches[function] &&
           work->pass_matches[pass];
}

static struct figures cell_figures(const struct record *record, size_t cell)
{
    return (struct figures){.cost = record->cell_costs[cell], .count = record->cells.runs[cell]};
}

/* The matching cells, summed by the index in COLUMN. */
static struct figures *sum_cells(const struct work *work, const int64_t *column, size_t rows)
{
    struct figures *sums = g_new0(struct figures, rows + 1);
    for (size_t i = 0; i < work->record->cells.rows; i++) {
        struct figures figures = cell_figures(work->record, i);
        if (cell_matches(work, i))
            figures_add(&sums[column[i]], &figures);
    }
    return sums;
}

static bool is_empty(const struct figures *figures)
{
    return !figures->count && !figures->cost.cpu_ns && !figures->cost.ggc_bytes;
}

/* Returns the whole cost of the matching passes. */
static struct cost add_passes(const struct work *work)
{
    const struct record *record = work->record;
    const struct project_options *options = &work->project->options;
    g_autofree struct figures *itemised =
        options->function_patterns ? sum_cells(work, record->cells.pass, record->passes.rows)
                                   : NULL;
    struct cost whole = {0};
    for (size_t i = 0; i < record->passes.rows; i++) {
        if (!work->pass_matches[i])
            continue;
        struct figures figures = {.cost = record->pass_costs[i], .count = record->passes.runs[i]};
        cost_add(&whole, &figures.cost);
        if (itemised && is_empty(&itemised[i]))
            continue;
        add_to_pass(work, i, itemised ? &itemised[i] : &figures);
        if (itemised || options->pass_patterns)
            add_named(work, TABLE_PHASES, record->phases[record->passes.phase[i]].name,
                      itemised ? &itemised[i] : &figures);
    }
    return whole;
}

/* Returns the whole cost of the matching functions. */
static struct cost add_functions(const struct work *work)
{
    const struct record *record = work->record;
    g_autofree struct figures *itemised =
        work->project->options.pass_patterns
            ? sum_cells(work, record->cells.function, record->functions.rows)
            : NULL;
    struct cost whole = {0};
    for (size_t i = 0; i < record->functions.rows; i++) {
        if (!work->function_matches[i])
            continue;
        struct figures figures = {.cost = record->function_costs[i],
                                  .count = record->functions.runs[i]};
        cost_add(&whole, &figures.cost);
        if (!itemised || !is_empty(&itemised[i]))
            add_to_function(work, (int64_t)i, itemised ? &itemised[i] : &figures);
    }
    return whole;
}

/* Returns the cost of the matching cells. */
static struct cost add_hotspots(const struct work *work)
{
    const struct record *record = work->record;
    struct cost itemised = {0};
    for (size_t i = 0; i < record->cells.rows; i++) {
        struct figures figures = cell_figures(record, i);
        if (!cell_matches(work, i))
            continue;
        cost_add(&itemised, &figures.cost);
        struct tally *function = work->functions[record->cells.function[i]];
        if (function && project_wants(work->project, TABLE_HOTSPOTS))
            tally_add(tallies_get(&work->project->tables[TABLE_HOTSPOTS], function,
                                  record->passes.name[record->cells.pass[i]], NULL),
                      work->addition->unit, &figures);
    }
    cost_add(&work->project->in_hotspots, &itemised);
    return itemised;
}

/* What no cell itemises is missing both from the matching functions and from the matching passes.
 */
static int64_t most_unitemised(const struct work *work, int64_t functions_ns, int64_t passes_ns)
{
    const struct record_cells *cells = &work->record->cells;
    for (size_t i = 0; i < cells->rows; i++) {
        if (cells->function[i] == ABSENT || cells->pass[i] == ABSENT)
            continue;
        functions_ns -= work->function_matches[cells->function[i]] ? cells->cpu_ns[i] : 0;
        passes_ns -= work->pass_matches[cells->pass[i]] ? cells->cpu_ns[i] : 0;
    }
    return MAX(MIN(functions_ns, passes_ns), 0);
}

struct cost add_work(const struct addition *addition)
{
    struct project *project = addition->project;
    const struct record *record = addition->record;
    g_autofree bool *passes = g_new(bool, record->passes.rows + 1);
    g_autofree bool *functions = g_new(bool, record->functions.rows + 1);
    g_autofree struct tally **rows = g_new0(struct tally *, record->functions.rows + 1);
    for (size_t i = 0; i < record->passes.rows; i++)
        passes[i] = pass_matches(project, record->passes.name[i]);
    for (size_t i = 0; i < record->functions.rows; i++)
        functions[i] = function_matches(project, record, (int64_t)i);
    struct work work = {addition, project, record, passes, functions, rows};

    struct cost in_passes = add_passes(&work);
    struct cost in_functions = add_functions(&work);
    struct cost in_cells = add_hotspots(&work);

    if (project->options.function_patterns && project->options.pass_patterns) {
        project->unitemised_cpu_ns += most_unitemised(&work, in_functions.cpu_ns, in_passes.cpu_ns);
        return in_cells;
    }
    if (project->options.function_patterns)
        return in_functions;
    if (project->options.pass_patterns)
        return in_passes;
    for (size_t i = 0; i < record->phase_count; i++)
        add_named(&work, TABLE_PHASES, record->phases[i].name,
                  &(struct figures){.cost = COST_OF(record->phases[i])});
    return COST_OF(record->totals);
}
