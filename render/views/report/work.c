/* The views of functions and passes. */
#include "lib/advice/glossary/glossary.h"
#include "lib/summary/identity.h"
#include "render/views/report/listing.h"

#define FUNCTION_PLACE_COLUMNS                                                                     \
    {"symbol", "Symbol", COLUMN_TEXT, COLUMN_FOR_MACHINES},                                        \
        {"file", "File", COLUMN_PATH, COLUMN_FOR_MACHINES},                                        \
    {                                                                                              \
        "line", "Line", COLUMN_COUNT, COLUMN_FOR_MACHINES                                          \
    }

const struct column functions_columns[] = {
    {"name", "Function", COLUMN_NAME, 0},
    FUNCTION_PLACE_COLUMNS,
    {"units", "Units", COLUMN_COUNT, 0},
    COST_COLUMNS,
    {"place", "Defined at", COLUMN_PATH, COLUMN_FOR_PEOPLE | COLUMN_OPTIONAL},
    {0},
};

void describe_function(struct row *row, const struct tally *function, void *context G_GNUC_UNUSED)
{
    row_take_text(row, table_column(row->table, "function") ? "function" : "name",
                  function_name(function->function, function->source_name));
    row_set_text(row, "symbol", function->has_symbol ? function->function->key : NULL);
    row_set_text(row, "pass", function->name);
    row_set_place(row, function->file, function->line);
}

/* With a filter on passes, functions come from the bounded table of cells. */
static const char *functions_remainder(const struct project *project)
{
    return project->options.pass_patterns ? "(not itemised, or in no function)" : NULL;
}

void add_functions_view(struct document *document, const struct project *project,
                        const struct view_options *options)
{
    add_listing(document, project, options,
                &(struct listing){.key = "functions",
                                  .title = "Functions",
                                  .columns = functions_columns,
                                  .table = TABLE_FUNCTIONS,
                                  .describe = describe_function,
                                  .remainder_name = functions_remainder(project),
                                  .remainder = cost_minus(project->total, project->in_functions)});
}

const struct column function_families_columns[] = {
    {"name", "Family", COLUMN_NAME, 0},
    {"count", "Copies", COLUMN_COUNT, 0},
    {"units", "Units", COLUMN_COUNT, 0},
    COST_COLUMNS,
    {0},
};

void add_function_families_view(struct document *document, const struct project *project,
                                const struct view_options *options)
{
    add_listing(document, project, options,
                &(struct listing){.key = "function_families",
                                  .title = "Functions, with overloads, instances and clones as one",
                                  .columns = function_families_columns,
                                  .table = TABLE_FUNCTION_FAMILIES,
                                  .remainder_name = functions_remainder(project),
                                  .remainder = cost_minus(project->total, project->in_functions)});
}

const struct column repeats_columns[] = {
    {"name", "Function", COLUMN_NAME, 0},
    FUNCTION_PLACE_COLUMNS,
    {"units", "Units", COLUMN_COUNT, 0},
    {"repeated_cpu_ns", "Repeats", COLUMN_NS, COLUMN_SHARE},
    {"cpu_ns", "CPU", COLUMN_NS, 0},
    {"ggc_bytes", "Allocated", COLUMN_BYTES, COLUMN_FOR_MACHINES},
    {"place", "Defined at", COLUMN_PATH, COLUMN_FOR_PEOPLE | COLUMN_OPTIONAL},
    {0},
};

static bool is_repeated(const struct tally *function, void *context G_GNUC_UNUSED)
{
    return function->units > 1;
}

void add_repeats_view(struct document *document, const struct project *project,
                      const struct view_options *options)
{
    struct table *table =
        add_listing(document, project, options,
                    &(struct listing){.key = "repeats",
                                      .title = "Functions that are compiled again in other units",
                                      .columns = repeats_columns,
                                      .table = TABLE_FUNCTIONS,
                                      .measure = tally_repeated_cpu_ns,
                                      .describe = describe_function,
                                      .includes = is_repeated});
    if (table->rows->len)
        table_add_note(table, "Repeats is the time in all units but the costliest one.");
}

#define PASS_COLUMNS(heading)                                                                      \
    {"name", heading, COLUMN_TEXT, 0}, {"runs", "Runs", COLUMN_COUNT, COLUMN_FOR_MACHINES},        \
        COST_COLUMNS,                                                                              \
    {                                                                                              \
        "summary", "What it does", COLUMN_TEXT, COLUMN_FOR_PEOPLE | COLUMN_OPTIONAL                \
    }

const struct column passes_columns[] = {PASS_COLUMNS("Pass"), {0}};
const struct column pass_families_columns[] = {PASS_COLUMNS("Family"), {0}};

void describe_pass(struct row *row, const struct tally *pass, void *context G_GNUC_UNUSED)
{
    row_set_text(row, "name", pass->name);
    row_set_text(row, "summary", glossary_summary(GLOSSARY_PASS, pass->name));
}

static void add_passes(struct document *document, const struct project *project,
                       const struct view_options *options, struct listing listing)
{
    listing.describe = describe_pass;
    listing.remainder_name = project->options.function_patterns ? NOT_ITEMISED : NULL;
    listing.remainder = cost_minus(project->total, project->in_hotspots);
    add_listing(document, project, options, &listing);
}

void add_passes_view(struct document *document, const struct project *project,
                     const struct view_options *options)
{
    add_passes(document, project, options,
               (struct listing){.key = "passes",
                                .title = "Passes: the compiler's steps",
                                .columns = passes_columns,
                                .table = TABLE_PASSES});
}

void add_pass_families_view(struct document *document, const struct project *project,
                            const struct view_options *options)
{
    add_passes(document, project, options,
               (struct listing){.key = "pass_families",
                                .title = "Passes, with the numbered runs of each as one",
                                .columns = pass_families_columns,
                                .table = TABLE_PASS_FAMILIES});
}

const struct column hotspots_columns[] = {
    {"function", "Function", COLUMN_NAME, 0},
    {"pass", "Pass", COLUMN_TEXT, 0},
    FUNCTION_PLACE_COLUMNS,
    {"runs", "Runs", COLUMN_COUNT, COLUMN_FOR_MACHINES},
    {"units", "Units", COLUMN_COUNT, COLUMN_OPTIONAL},
    COST_COLUMNS,
    {0},
};

void add_hotspots_view(struct document *document, const struct project *project,
                       const struct view_options *options)
{
    const char *remainder = functions_remainder(project);
    struct figures unitemised = {
        .cost =
            cost_minus(remainder ? project->total : project->in_functions, project->in_hotspots)};
    struct listing listing = {.key = "hotspots",
                              .title = "Hotspots: one function in one pass",
                              .columns = hotspots_columns,
                              .table = TABLE_HOTSPOTS,
                              .describe = describe_function};
    if (options->is_overview && !remainder && !project->options.function_patterns) {
        listing.unlisted = &unitemised;
    } else {
        listing.remainder_name = remainder ? remainder : NOT_ITEMISED;
        listing.remainder = unitemised.cost;
    }
    add_listing(document, project, options, &listing);
}
