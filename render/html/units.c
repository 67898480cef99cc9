/* The details of units: a small report on each, and its memory over time. */
#include <string.h>

#include "render/html/details.h"
#include "render/html/pictures.h"
#include "render/views/load_tables.h"
#include "render/views/memory/parts.h"
#include "render/views/report/listing.h"

/* Each unit's tables get rows in proportion to its cost, which bounds the page. */
enum { ROWS_IN_ALL_UNITS = 6000, FEWEST_ROWS = 3, MOST_ROWS = 15 };

struct unit_detail {
    struct document *document; /* NULL until the unit is added */
    json_object *run;
};

struct unit_details {
    const struct load *load;
    bool is_about_time; /* or else about memory */
    int64_t cpu_ns;
    GHashTable *by_unit; /* struct unit_detail, of the units that get one */
};

static void unit_detail_free(gpointer data)
{
    struct unit_detail *detail = data;
    g_clear_pointer(&detail->document, document_free);
    json_object_put(detail->run);
    g_free(detail);
}

/* The set of the units' labels that people see in DOCUMENT. */
static GHashTable *labels_in(const struct document *document)
{
    GHashTable *labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < document->tables->len; i++) {
        const struct table *table = g_ptr_array_index(document->tables, i);
        for (guint j = 0; table_is_for_people(table) && j < table->rows->len; j++)
            if (row_text(table_row(table, j), "unit"))
                g_hash_table_add(labels, (gpointer)row_text(table_row(table, j), "unit"));
    }
    return labels;
}

struct unit_details *unit_details_new(const struct document *document)
{
    struct unit_details *units = g_new0(struct unit_details, 1);
    units->load = document->load;
    units->is_about_time = document->project != NULL;
    units->by_unit = g_hash_table_new_full(NULL, NULL, NULL, unit_detail_free);
    g_autoptr(GHashTable) labels = labels_in(document);
    for (guint i = 0; i < units->load->units->len; i++) {
        struct unit *unit = g_ptr_array_index(units->load->units, i);
        units->cpu_ns += unit->cost.cpu_ns;
        if (units->load->units->len <= PAGE_ROWS || g_hash_table_contains(labels, unit->label))
            g_hash_table_insert(units->by_unit, unit, g_new0(struct unit_detail, 1));
    }
    return units;
}

void unit_details_free(struct unit_details *units)
{
    g_hash_table_unref(units->by_unit);
    g_free(units);
}

/* Without the search paths and macros, which are long and say little about cost. */
static char *main_flags(const struct record *record)
{
    GString *flags = g_string_new(NULL);
    for (size_t i = 0; i < record->flags.count; i++) {
        const char *flag = record->flags.at[i];
        if (!(flag[0] == '-' && flag[1] && strchr("IiDU", flag[1])))
            g_string_append_printf(flags, "%s%s", flags->len ? " " : "", flag);
    }
    return g_string_free(flags, flags->len == 0);
}

/* RECORD is NULL for an unfinished unit. */
static struct document *unit_document(const struct unit *unit, const struct record *record)
{
    static const struct column columns[] = {
        {"cpu_ns", "CPU", COLUMN_NS, 0},
        {"wall_ns", "Wall", COLUMN_NS, 0},
        {"ggc_bytes", "Allocated", COLUMN_BYTES, 0},
        {"peak_rss_bytes", "Peak RAM", COLUMN_BYTES, 0},
        {"collections", "Collections", COLUMN_COUNT, 0},
        {"source", "Source", COLUMN_PATH, 0},
        {"status", "Status", COLUMN_TEXT, 0},
        {"where", "Last seen", COLUMN_PROSE, 0},
        {"compiler", "GCC", COLUMN_PROSE, 0},
        {"flags", "Main flags", COLUMN_PROSE, 0},
        {0},
    };
    struct document *document = document_new(NULL, NULL);
    struct table *table = document_add_table(document, NULL, "Unit", columns);
    table->shape = SHAPE_OBJECT;
    struct row *row = table_add_row(table);
    row_set_unit(row, unit);
    if (record) {
        row_set_text(row, "compiler", record->compiler.version);
        row_take_text(row, "flags", main_flags(record));
    } else {
        row_take_text(row, "where", describe_last_seen(unit->last));
    }
    return document;
}

static void add_time_tables(struct document *document, const struct project *alone, size_t limit)
{
    struct view_options options = {.limit = limit};
    add_phases_view(document, alone, &options);
    add_functions_view(document, alone, &options);
    add_headers_view(document, alone, &options);
    add_templates_view(document, alone, &options);
    add_passes_view(document, alone, &options);
    for (guint i = 0; i < document->tables->len; i++) {
        struct column *always_one = table_column(g_ptr_array_index(document->tables, i), "units");
        if (always_one)
            always_one->flags |= COLUMN_FOR_MACHINES;
    }
}

void unit_details_add(struct unit_details *units, const struct unit *unit,
                      const struct record *record, const struct project *alone)
{
    struct unit_detail *detail = g_hash_table_lookup(units->by_unit, unit);
    if (!detail)
        return;
    detail->run = encode_run(record);
    struct document *document = detail->document = unit_document(unit, record);

    double rows = ROWS_IN_ALL_UNITS * (double)unit->cost.cpu_ns / (double)MAX(1, units->cpu_ns);
    size_t limit = (size_t)CLAMP(rows, FEWEST_ROWS, MOST_ROWS);
    if (units->is_about_time)
        add_time_tables(document, alone, limit);
    if (!units->is_about_time || limit == MOST_ROWS)
        memory_add_detail_tables(document, unit, record, limit,
                                 !units->is_about_time && limit == MOST_ROWS);
}

void encode_unit_details(struct encoder *encoder, struct unit_details *units, json_object *details)
{
    for (guint i = 0; i < units->load->units->len; i++) {
        const struct unit *unit = g_ptr_array_index(units->load->units, i);
        struct unit_detail *detail = g_hash_table_lookup(units->by_unit, unit);
        if (detail && unit->last)
            detail->document = unit_document(unit, NULL);
        if (!detail || !detail->document)
            continue;

        json_object *entry = json_object_new_object();
        add_string(entry, "kind", "unit");
        json_object_object_add(entry, "name", encode_text(encoder, unit->label, COLUMN_PATH));
        json_object_object_add(entry, "tables", encode_tables(encoder, detail->document));
        json_object_object_add(entry, "run", g_steal_pointer(&detail->run));
        json_object_array_add(details, entry);
        g_clear_pointer(&detail->document, document_free);
    }
}
