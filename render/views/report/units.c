/* The views of phases, units and directories. */

#include "lib/advice/glossary/glossary.h"
#include "passprof/phases.h"
#include "render/views/load_tables.h"
#include "render/views/report/views.h"

static const struct column phases_columns[] = {
    {"name", "Phase", COLUMN_TEXT, 0},
    {"parent", "Part of", COLUMN_TEXT, COLUMN_FOR_MACHINES},
    COST_COLUMNS,
    {"summary", "What it is", COLUMN_TEXT, COLUMN_FOR_PEOPLE | COLUMN_OPTIONAL},
    {0},
};

static struct row *add_phase(struct table *table, const char *indent, const char *name,
                             struct cost cost)
{
    struct row *row = table_add_row(table);
    row_take_text(row, "name", g_strconcat(indent, name, NULL));
    row_set_cost(row, &cost);
    row_set_text(row, "summary", glossary_summary(GLOSSARY_PHASE, name));
    return row;
}

static void add_phases(struct document *document, struct view view, const struct project *project,
                       const struct view_options *options)
{
    struct table *table =
        document_add_table(document, options->is_brief ? NULL : view.key, view.title, view.columns);
    table->whole = project->total.cpu_ns;
    g_autoptr(GPtrArray) phases = project_phases(project);
    struct cost rest = project->total;
    const char *open_parent = NULL;
    FOR_EACH (const struct tally, phase, phases) {
        const char *parent = phase_parent(phase_named(phase->name));
        if (options->is_brief && parent && g_strcmp0(parent, open_parent) != 0)
            add_phase(table, "", parent, project_phase_cost(project, parent));
        open_parent = parent;
        struct row *row =
            add_phase(table, options->is_brief && parent ? "  " : "", phase->name, phase->sum.cost);
        row_set_text(row, "parent", parent);
        rest = cost_minus(rest, phase->sum.cost);
    }
    if (project->options.function_patterns && !cost_is_nothing(rest))
        row_set_cost(table_add_rest(table, NOT_ITEMISED), &rest);
}

const struct view phases_view = {"phases",           "Phases, in the order they run",
                                 phases_columns,     .table = TABLE_PHASES,
                                 .is_default = true, .add = add_phases};

static const struct column units_columns[] = {
    UNIT_COLUMNS,      COST_COLUMNS, {"peak_rss_bytes", "Peak RAM", COLUMN_BYTES, 0},
    LAST_SEEN_COLUMNS, {0},
};

static void describe_unit(struct row *row, const struct tally *tally, void *context G_GNUC_UNUSED)
{
    row_set_unit(row, tally->top_unit);
    row_set_cost(row, &tally->sum.cost); /* a filter may have left only a part */
    if (tally->top_unit->status != UNIT_OK)
        table_column(row->table, "status")->flags = 0;
}

static bool is_unfinished(const struct tally *tally)
{
    return tally->top_unit->last;
}

static bool is_finished(const struct tally *tally, void *context G_GNUC_UNUSED)
{
    return !is_unfinished(tally);
}

/* A brief report has a table of their own for the unfinished. */
static void add_units(struct document *document, struct view view, const struct project *project,
                      const struct view_options *options)
{
    view.includes = options->is_brief ? is_finished : NULL;
    view_list(document, &view, project, options);
}

const struct view units_view = {"units",
                                "Units",
                                units_columns,
                                .table = TABLE_UNITS,
                                .is_default = true,
                                .describe = describe_unit,
                                .is_pinned = is_unfinished,
                                .add = add_units};

static const struct column directories_columns[] = {
    {"name", "Directory", COLUMN_PATH, 0},
    {"units", "Units", COLUMN_COUNT, 0},
    COST_COLUMNS,
    {0},
};

const struct view directories_view = {"directories", "Directories of the sources",
                                      directories_columns, .table = TABLE_DIRECTORIES};
