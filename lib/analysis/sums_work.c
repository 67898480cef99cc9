/* Sums passes, functions and their cells.
 *
 * A record has exact totals for each pass and each function, but only the larger cells. So a filter
 * on functions leaves the functions exact and builds the passes from cells, and the other way
 * round. */
#include "lib/analysis/sums.h"
#include "lib/base/names.h"
#include "lib/base/pattern.h"

struct work {
    struct project *project;
    const struct summary *summary;
    bool *pass_matches, *function_matches;
};

static void add_named(const struct work *work, enum project_table table, const char *name,
                      const struct figures *figures)
{
    tally_add(tallies_get(&work->project->tables[table], name, NULL, NULL), work->summary->unit,
              figures);
}

/* A pass has a NAME. A function has that of its source, or NULL. Nothing is remembered of a
 * function that will not come again. */
static void *remember(struct pair_map *memory, const struct function *function, const char *name,
                      const void *answer)
{
    return function && !function->is_shared ? (void *)answer
                                            : pair_map_put(memory, function, name, (void *)answer);
}

static bool matches(struct project *project, const struct function *function, const char *name)
{
    const char *const *pattern =
        function ? project->options.function_patterns : project->options.pass_patterns;
    if (!pattern)
        return true;
    const char *const *first_match = pair_map_get(&project->matches, function, name);
    if (first_match)
        return *first_match;
    while (*pattern && !(function ? pattern_matches_function(*pattern, function->key, name)
                                  : pattern_matches_pass(*pattern, name)))
        pattern++;
    remember(&project->matches, function, name, pattern);
    return *pattern;
}

static const char *family_of(struct project *project, const struct function *function,
                             const char *name)
{
    const char *known = pair_map_get(&project->families, function, name);
    if (known)
        return known;
    g_autofree char *family =
        function ? name_of_function_family(function->key, name) : name_of_pass_family(name);
    return remember(&project->families, function, name, intern(family));
}

static bool is_minor(const struct summary_functions *function)
{
    return !function->id->is_shared && function->cost.cpu_ns < MINOR_CPU_NS;
}

/* PASS is NULL in TABLE_FUNCTIONS. */
static void add_to_function(const struct work *work, enum project_table table,
                            const struct summary_functions *function, const char *pass,
                            const struct figures *figures)
{
    struct project *project = work->project;
    const struct function *id = function->id;
    if (!project_wants(project, table))
        return;
    if (project->choice == MAJOR_FUNCTIONS) {
        if (is_minor(function)) {
            project->has_minor_functions = true;
            return;
        }
        id = function_keep(id);
    }
    struct tally *row = tallies_get(&project->tables[table], pass, id, NULL);
    if (tally_add(row, work->summary->unit, figures)) {
        row->file = id->file;
        row->source_name = function->source_name;
        row->line = function->line;
        row->system = function->system;
        row->has_symbol = function->has_symbol;
    }
}

static bool cell_matches(const struct work *work, const struct summary_cells *cell)
{
    return cell->function != ABSENT && cell->pass != ABSENT &&
           work->function_matches[cell->function] && work->pass_matches[cell->pass];
}

/* The matching cells, summed for each function or else for each pass. */
static struct figures *sum_cells(const struct work *work, bool by_function)
{
    const struct summary *summary = work->summary;
    struct figures *sums =
        g_new0(struct figures, summary->functions.count + summary->passes.count + 1);
    FOR_EACH_ROW (cell, summary->cells)
        if (cell_matches(work, cell))
            figures_add(&sums[by_function ? cell->function : cell->pass],
                        &(struct figures){.cost = cell->cost, .count = cell->runs});
    return sums;
}

static bool is_empty(const struct figures *figures)
{
    return !figures->count && !figures->cost.cpu_ns && !figures->cost.ggc_bytes;
}

/* Returns the whole cost of the matching passes. */
static struct cost add_passes(const struct work *work)
{
    struct project *project = work->project;
    g_autofree struct figures *itemised =
        project->options.function_patterns ? sum_cells(work, false) : NULL;
    struct cost whole = {0};
    for (size_t i = 0; i < work->summary->passes.count; i++) {
        const struct summary_passes *pass = &work->summary->passes.at[i];
        if (!work->pass_matches[i])
            continue;
        cost_add(&whole, &pass->cost);
        if (itemised && is_empty(&itemised[i]))
            continue;
        struct figures figures =
            itemised ? itemised[i] : (struct figures){.cost = pass->cost, .count = pass->runs};
        if (project_wants(project, TABLE_PASSES))
            add_named(work, TABLE_PASSES, pass->name, &figures);
        if (project_wants(project, TABLE_PASS_FAMILIES))
            add_named(work, TABLE_PASS_FAMILIES, family_of(project, NULL, pass->name), &figures);
        if (project_is_narrowed(project))
            add_named(work, TABLE_PHASES, pass->phase, &figures);
    }
    return whole;
}

/* Returns the whole cost of the matching functions. */
static struct cost add_functions(const struct work *work)
{
    struct project *project = work->project;
    g_autofree struct figures *itemised =
        project->options.pass_patterns ? sum_cells(work, true) : NULL;
    struct cost whole = {0};
    for (size_t i = 0; i < work->summary->functions.count; i++) {
        const struct summary_functions *function = &work->summary->functions.at[i];
        if (!work->function_matches[i])
            continue;
        cost_add(&whole, &function->cost);
        if (itemised && is_empty(&itemised[i]))
            continue;
        struct figures figures =
            itemised ? itemised[i]
                     : (struct figures){.cost = function->cost, .count = function->runs};
        cost_add(&project->in_functions, &figures.cost);
        add_to_function(work, TABLE_FUNCTIONS, function, NULL, &figures);
        if (project_wants(project, TABLE_FUNCTION_FAMILIES))
            add_named(work, TABLE_FUNCTION_FAMILIES,
                      family_of(project, function->id, function->source_name),
                      &(struct figures){.cost = figures.cost, .count = 1});
    }
    return whole;
}

/* Returns the cost of the matching cells. */
static struct cost add_hotspots(const struct work *work)
{
    const struct summary *summary = work->summary;
    struct cost itemised = {0};
    FOR_EACH_ROW (cell, summary->cells) {
        if (!cell_matches(work, cell))
            continue;
        cost_add(&itemised, &cell->cost);
        add_to_function(work, TABLE_HOTSPOTS, &summary->functions.at[cell->function],
                        summary->passes.at[cell->pass].name,
                        &(struct figures){.cost = cell->cost, .count = cell->runs});
    }
    cost_add(&work->project->in_hotspots, &itemised);
    return itemised;
}

/* What no cell itemises is missing from the matching functions and the matching passes alike. */
static int64_t most_unitemised(const struct work *work, int64_t functions_ns, int64_t passes_ns)
{
    FOR_EACH_ROW (cell, work->summary->cells) {
        if (cell->function == ABSENT || cell->pass == ABSENT)
            continue;
        functions_ns -= work->function_matches[cell->function] ? cell->cost.cpu_ns : 0;
        passes_ns -= work->pass_matches[cell->pass] ? cell->cost.cpu_ns : 0;
    }
    return MAX(MIN(functions_ns, passes_ns), 0);
}

struct cost sums_add_work(struct project *project, const struct summary *summary)
{
    g_autofree bool *passes = g_new(bool, summary->passes.count + 1);
    g_autofree bool *functions = g_new(bool, summary->functions.count + 1);
    for (size_t i = 0; i < summary->passes.count; i++)
        passes[i] = matches(project, NULL, summary->passes.at[i].name);
    for (size_t i = 0; i < summary->functions.count; i++) {
        const struct summary_functions *function = &summary->functions.at[i];
        functions[i] = (project->choice != MINOR_FUNCTIONS || is_minor(function)) &&
                       matches(project, function->id, function->source_name);
    }
    struct work work = {project, summary, passes, functions};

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
    for (size_t i = 0; i < summary->phases.count; i++)
        add_named(&work, TABLE_PHASES, summary->phases.at[i].name,
                  &(struct figures){.cost = summary->phases.at[i].cost});
    return summary->unit->cost;
}
