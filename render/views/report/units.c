/* The views of phases, units and directories. */
#include <string.h>

#include "lib/advice/glossary/glossary.h"
#include "passprof/phases.h"
#include "render/views/load_tables.h"
#include "render/views/report/listing.h"

const struct column phases_columns[] = {
    {"name", "Phase", COLUMN_TEXT, 0},
    {"parent", "Part of", COLUMN_TEXT, COLUMN_FOR_MACHINES},
    COST_COLUMNS,
    {"summary", "What it is", COLUMN_TEXT, COLUMN_FOR_PEOPLE | COLUMN_OPTIONAL},
    {0},
};

static const char *parent_of(const struct tally *phase)
{
    for (enum phase known = 0; known < PHASE_COUNT; known++)
        if (strcmp(phase_name(known), phase->name) == 0)
            return phase_parent(known);
    return NULL;
}

static struct row *add_phase(struct table *table, const char *indent, const char *name,
                             const struct cost *cost)
{
    struct row *row = table_add_row(table);
    row_take_text(row, "name", g_strconcat(indent, name, NULL));
    row_set_cost(row, cost);
    row_set_text(row, "summary", glossary_summary(GLOSSARY_PHASE, name));
    return row;
}

static void add_parent_phase(struct table *table, const GPtrArray *phases, const char *parent)
{
    struct cost cost = {0};
    for (guint i = 0; i < phases->len; i++) {
        const struct tally *phase = g_ptr_array_index(phases, i);
        if (g_strcmp0(parent_of(phase), parent) == 0)
            cost_add(&cost, &phase->sum.cost);
    }
    add_phase(table, "", parent, &cost);
}

void add_phases_view(struct document *document, const struct project *project,
                     const struct view_options *options)
{
    struct table *table = document_add_table(document, options->is_brief ? NULL : "phases",
                                             "Phases, in the order they run", phases_columns);
    table->whole = project->total.cpu_ns;
    g_autoptr(GPtrArray) phases = project_phases(project);
    struct cost rest = project->total;
    const char *open_parent = NULL;
    for (guint i = 0; i < phases->len; i++) {
        const struct tally *phase = g_ptr_array_index(phases, i);
        const char *parent = parent_of(phase);
        if (options->is_brief && parent && g_strcmp0(parent, open_parent) != 0)
            add_parent_phase(table, phases, parent);
        open_parent = parent;
        struct row *row = add_phase(table, options->is_brief && parent ? "  " : "", phase->name,
                                    &phase->sum.cost);
        row_set_text(row, "parent", parent);
        rest = cost_minus(rest, phase->sum.cost);
    }
    if (project->options.function_patterns && (rest.cpu_ns || rest.ggc_bytes))
        row_set_cost(table_add_rest(table, NOT_ITEMISED), &rest);
}

const struct column units_columns[] = {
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

static void add_unit_to(struct tallies *tallies, const char *name, const char *scope,
                        const struct unit *unit, struct cost cost)
{
    tally_add(tallies_get(tallies, NULL, name, scope), unit, &(struct figures){.cost = cost});
}

void add_units_view(struct document *document, const struct project *project,
                    const struct view_options *options)
{
    struct tallies units;
    tallies_init(&units);
    const struct tallies *counted = &project->tables[TABLE_UNITS];
    for (guint i = 0; i < counted->rows->len; i++) {
        const struct tally *row = tallies_row(counted, i);
        add_unit_to(&units, row->name, row->scope, row->top_unit, row->sum.cost);
    }
    /* A brief report has a table of their own for these. */
    for (guint i = 0; options->load && !options->is_brief && i < options->load->units->len; i++) {
        const struct unit *unit = g_ptr_array_index(options->load->units, i);
        if (unit->last)
            add_unit_to(&units, unit->object, unit->lto_stage, unit, unit->cost);
    }
    add_listing(document, project, options,
                &(struct listing){.key = "units",
                                  .title = "Units",
                                  .columns = units_columns,
                                  .tallies = &units,
                                  .describe = describe_unit,
                                  .is_pinned = is_unfinished});
    tallies_clear(&units);
}

const struct column directories_columns[] = {
    {"name", "Directory", COLUMN_PATH, 0},
    {"units", "Units", COLUMN_COUNT, 0},
    COST_COLUMNS,
    {0},
};

void add_directories_view(struct document *document, const struct project *project,
                          const struct view_options *options)
{
    struct tallies directories;
    tallies_init(&directories);
    const struct tallies *units = &project->tables[TABLE_UNITS];
    for (guint i = 0; i < units->rows->len; i++) {
        const struct tally *row = tallies_row(units, i);
        const struct unit *unit = row->top_unit;
        g_autofree char *directory =
            g_path_get_dirname(unit->source ? unit->source : unit->artifact);
        add_unit_to(&directories, directory, NULL, unit, row->sum.cost);
    }
    add_listing(document, project, options,
                &(struct listing){.key = "directories",
                                  .title = "Directories of the sources",
                                  .columns = directories_columns,
                                  .tallies = &directories});
    tallies_clear(&directories);
}
