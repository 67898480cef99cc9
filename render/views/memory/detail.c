/* One unit's memory over time: what raised its peak, its snapshots and its collections. */
#include <string.h>

#include "lib/base/quantity.h"
#include "render/views/memory/parts.h"

enum { HIDDEN = COLUMN_FOR_MACHINES, IF_ANY = COLUMN_OPTIONAL };

static const struct column growth_columns[] = {
    {"pass", "Pass", COLUMN_TEXT, 0},
    {"phase", "Phase", COLUMN_TEXT, 0},
    {"function", "Function", COLUMN_NAME, 0},
    {"bytes", "Raised by", COLUMN_BYTES, COLUMN_SHARE},
    {0},
};

// clang-format off
#define PERIOD_COLUMNS(flags) \
    {"ggc_bytes", "Allocated", COLUMN_BYTES, 0}, \
    {"pch_bytes", "From PCH", COLUMN_BYTES, flags}, \
    {"garbage_bytes", "Garbage", COLUMN_BYTES, 0}, \
    {"freed_bytes", "Freed", COLUMN_BYTES, flags}, \
    {"collections", "Collections", COLUMN_COUNT, flags}, \
    {"peak_before_gc_bytes", "Peak before", COLUMN_BYTES, HIDDEN}, \
    {"peak_after_gc_bytes", "Peak after", COLUMN_BYTES, HIDDEN}, \
    {"max_released_bytes", "Most released", COLUMN_BYTES, HIDDEN}, \
    {"cpu_ns", "CPU", COLUMN_NS, HIDDEN}, \
    {"wall_ns", "Wall", COLUMN_NS, HIDDEN}
// clang-format on

static const struct column snapshot_columns[] = {
    {"name", "Snapshot", COLUMN_TEXT, 0},
    {"at_ns", "At", COLUMN_NS, HIDDEN},
    PERIOD_COLUMNS(HIDDEN),
    {"heap_bytes", "Heap", COLUMN_BYTES, 0},
    {"live_bytes", "Live", COLUMN_BYTES, IF_ANY},
    {"mapped_bytes", "Mapped", COLUMN_BYTES, HIDDEN},
    {"overhead_bytes", "Overhead", COLUMN_BYTES, 0},
    {"malloc_bytes", "malloc", COLUMN_BYTES, 0},
    {"rss_bytes", "RSS", COLUMN_BYTES, 0},
    {"heap_objects", "Objects", COLUMN_COUNT, IF_ANY},
    {"period", NULL, COLUMN_TABLE, HIDDEN},
    {"top_functions", NULL, COLUMN_TABLE, HIDDEN},
    {0},
};

static const struct column period_columns[] = {
    {"name", "Up to", COLUMN_TEXT, COLUMN_FOR_PEOPLE},
    PERIOD_COLUMNS(0),
    {0},
};

static const struct column top_function_columns[] = {
    {"name", "Up to", COLUMN_TEXT, COLUMN_FOR_PEOPLE},
    {"function", "Function", COLUMN_NAME, 0},
    {"ggc_bytes", "Allocated", COLUMN_BYTES, 0},
    {0},
};

static const struct column collection_columns[] = {
    {"at_ns", "At", COLUMN_NS, 0},
    {"before_bytes", "Before", COLUMN_BYTES, 0},
    {"after_bytes", "After", COLUMN_BYTES, 0},
    {"wall_ns", "Took", COLUMN_NS, 0},
    {"pass", "Pass", COLUMN_TEXT, 0},
    {"function", "Function", COLUMN_NAME, 0},
    {"forced", "Forced", COLUMN_BOOLEAN, HIDDEN},
    {"trigger", "Trigger", COLUMN_TEXT, HIDDEN},
    {"forced_by", "Forced by", COLUMN_TEXT, COLUMN_FOR_PEOPLE | IF_ANY},
    {0},
};

static const struct column size_class_columns[] = {
    {"object_bytes", "Object size", COLUMN_COUNT, 0},
    {"mapped_bytes", "Mapped", COLUMN_BYTES, 0},
    {"used_bytes", "Used", COLUMN_BYTES, COLUMN_SHARE},
    {"bookkeeping_bytes", "Bookkeeping", COLUMN_BYTES, 0},
    {0},
};

static const struct column unavailable_columns[] = {
    {"figure", "Figure", COLUMN_TEXT, 0},
    {"reason", "Reason", COLUMN_PROSE, 0},
    {0},
};

static void set_place(struct row *row, const struct record *record, int64_t pass, int64_t function)
{
    row_set_text(row, "pass", record_pass_name(record, pass));
    if (pass != ABSENT)
        row_set_text(row, "phase", record->phases[record->passes.phase[pass]].name);
    row_take_text(row, "function", record_function_name(record, function));
}

static void fill_growth(struct table *table, const struct record *record, size_t limit)
{
    const struct record_rss_growth *growth = &record->rss_growth;
    int64_t rest_bytes = 0;
    table->whole = record->totals.peak_rss_bytes;
    for (size_t i = 0; i < growth->rows; i++) {
        if (growth->pass[i] == ABSENT || (limit && i >= limit)) {
            rest_bytes += growth->bytes[i];
            continue;
        }
        struct row *row = table_add_row(table);
        set_place(row, record, growth->pass[i], growth->function[i]);
        row_set_number(row, "bytes", growth->bytes[i]);
    }
    if (rest_bytes == 0)
        return;
    struct row *rest = table_add_row(table);
    rest->is_rest = true;
    row_set_text(rest, "pass", "(smaller steps)");
    row_set_number(rest, "bytes", rest_bytes);
}

static struct row *add_period(struct table *table, const char *name,
                              const struct record_period *period)
{
    struct row *row = table_add_row(table);
    row_set_text(row, "name", name);
#define SET_FIELD(S, kind, key, presence) row_set_number(row, #key, (S)->key);
    FIELDS_period(SET_FIELD, period);
    return row;
}

static void add_top_functions(struct table *table, const struct record *record,
                              const struct record_snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->top_functions.rows; i++) {
        struct row *row = table_add_row(table);
        row_set_text(row, "name", snapshot->name);
        set_place(row, record, ABSENT, snapshot->top_functions.function[i]);
        row_set_number(row, "ggc_bytes", snapshot->top_functions.ggc_bytes[i]);
    }
}

static void fill_snapshots(struct table *table, const struct record *record)
{
    for (size_t i = 0; i < record->snapshot_count; i++) {
        const struct record_snapshot *snapshot = &record->snapshots[i];
        struct row *row = add_period(table, snapshot->name, &snapshot->so_far);
        row_set_number(row, "at_ns", snapshot->at_ns);
        row_set_number(row, "heap_bytes", snapshot->heap_bytes);
        row_set_number(row, "heap_objects", snapshot->heap_objects);
        row_set_number(row, "live_bytes", snapshot->live_bytes);
        row_set_number(row, "mapped_bytes", snapshot->mapped_bytes);
        row_set_number(row, "overhead_bytes", snapshot->overhead_bytes);
        row_set_number(row, "malloc_bytes", snapshot->malloc_bytes);
        row_set_number(row, "rss_bytes", snapshot->rss_bytes);
        struct table *period = row_add_table(row, "period", period_columns);
        period->shape = SHAPE_OBJECT;
        add_period(period, snapshot->name, &snapshot->period);
        add_top_functions(row_add_table(row, "top_functions", top_function_columns), record,
                          snapshot);
    }
}

/* The last collections are the ones nearest the peak, so a short log keeps those. */
static void fill_collections(struct table *table, const struct record *record, size_t limit)
{
    const struct record_gc_log *log = &record->gc_log;
    size_t first = limit && log->rows > limit ? log->rows - limit : 0;
    for (size_t i = first; i < log->rows; i++) {
        bool is_forced = strcmp(log->trigger[i], "heap") != 0;
        struct row *row = table_add_row(table);
        row_set_number(row, "at_ns", log->at_ns[i]);
        row_set_number(row, "wall_ns", log->wall_ns[i]);
        row_set_number(row, "before_bytes", log->before_bytes[i]);
        row_set_number(row, "after_bytes", log->after_bytes[i]);
        set_place(row, record, log->pass[i], log->function[i]);
        row_set_number(row, "forced", is_forced);
        row_set_text(row, "trigger", log->trigger[i]);
        row_set_text(row, "forced_by", is_forced ? log->trigger[i] : NULL);
    }
    if (first > 0)
        table_add_note(table, "These are the last %zu of %s. --top 0 shows them all.", limit,
                       quantity_count((int64_t)log->rows).text);
}

static void fill_size_classes(struct table *table, const struct record *record)
{
    for (size_t i = 0; i < record->size_classes.rows; i++) {
        struct row *row = table_add_row(table);
#define SET_COLUMN(S, kind, key, presence) row_set_number(row, #key, (S).key[i]);
        FIELDS_size_classes(SET_COLUMN, record->size_classes);
        table->whole += record->size_classes.used_bytes[i];
    }
}

static void fill_unavailable(struct table *table, const struct record *record)
{
    for (size_t i = 0; i < record->unavailable_count; i++) {
        struct row *row = table_add_row(table);
        row_set_text(row, "figure", record->unavailable[i].figure);
        row_set_text(row, "reason", record->unavailable[i].reason);
    }
}

void memory_row_set_detail(struct row *row, const struct record *record)
{
    struct table *growth = row_add_table(row, "rss_growth", growth_columns);
    struct table *snapshots = row_add_table(row, "snapshots", snapshot_columns);
    struct table *collections = row_add_table(row, "gc_log", collection_columns);
    struct table *size_classes = row_add_table(row, "size_classes", size_class_columns);
    struct table *unavailable = row_add_table(row, "unavailable", unavailable_columns);
    if (!record)
        return;
    fill_growth(growth, record, 0);
    fill_snapshots(snapshots, record);
    fill_collections(collections, record, 0);
    fill_size_classes(size_classes, record);
    fill_unavailable(unavailable, record);
}

void memory_add_detail_tables(struct document *document, const struct unit *unit,
                              const struct record *record, size_t limit, bool in_full)
{
    g_autofree char *title = g_strdup_printf("What raised the peak RSS of %s", unit->label);
    fill_growth(document_add_table(document, NULL, document_keep(document, title), growth_columns),
                record, limit);
    fill_snapshots(document_add_table(document, NULL, "Its memory at each stage", snapshot_columns),
                   record);
    if (in_full) {
        struct table *periods =
            document_add_table(document, NULL, "Between one stage and the next", period_columns);
        struct table *functions = document_add_table(
            document, NULL, "The functions that allocated most there", top_function_columns);
        for (size_t i = 0; i < record->snapshot_count; i++) {
            add_period(periods, record->snapshots[i].name, &record->snapshots[i].period);
            add_top_functions(functions, record, &record->snapshots[i]);
        }
        fill_collections(document_add_table(document, NULL, "Its collections", collection_columns),
                         record, limit);
        fill_size_classes(document_add_table(document, NULL, "Its heap at the end, by object size",
                                             size_class_columns),
                          record);
    }
    if (in_full || record->memory.heap_bytes == ABSENT)
        fill_unavailable(document_add_table(document, NULL, "Not measured", unavailable_columns),
                         record);
}
