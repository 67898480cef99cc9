#include "render/views/memory/detail.h"

#include <string.h>

#include "lib/summary/identity.h"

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

static void fill_growth(struct table *table, const struct summary *summary, size_t limit)
{
    int64_t rest_bytes = 0;
    table->whole = summary->unit->peak_rss_bytes;
    for (size_t i = 0; i < summary->rss_growth.count; i++) {
        const struct summary_growth *growth = &summary->rss_growth.at[i];
        if (!growth->pass || (limit && i >= limit)) {
            rest_bytes += growth->bytes;
            continue;
        }
        struct row *row = table_add_row(table);
        row_set_text(row, "pass", growth->pass);
        row_set_text(row, "phase", growth->phase);
        row_take_text(row, "function", function_name_at(summary, growth->function));
        row_set_number(row, "bytes", growth->bytes);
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

static void add_top_functions(struct table *table, const struct summary *summary,
                              const struct summary_snapshots *snapshot)
{
    const struct summary_growth *top = &summary->top_functions.at[snapshot->first_top_function];
    for (int64_t i = 0; i < snapshot->top_functions; i++) {
        struct row *row = table_add_row(table);
        row_set_text(row, "name", snapshot->name);
        row_take_text(row, "function", function_name_at(summary, top[i].function));
        row_set_number(row, "ggc_bytes", top[i].bytes);
    }
}

static void fill_snapshots(struct table *table, const struct summary *summary)
{
    FOR_EACH_ROW (snapshot, summary->snapshots) {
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
        add_top_functions(row_add_table(row, "top_functions", top_function_columns), summary,
                          snapshot);
    }
}

/* The last collections are the ones nearest the peak, so a short log keeps those. */
static void fill_collections(struct table *table, const struct summary *summary, size_t limit)
{
    const struct summary_collections *log = summary->collections.at;
    size_t count = summary->collections.count;
    size_t first = limit && count > limit ? count - limit : 0;
    for (size_t i = first; i < count; i++) {
        bool is_forced = strcmp(log[i].trigger, "heap") != 0;
        struct row *row = table_add_row(table);
        row_set_number(row, "at_ns", log[i].at_ns);
        row_set_number(row, "wall_ns", log[i].wall_ns);
        row_set_number(row, "before_bytes", log[i].before_bytes);
        row_set_number(row, "after_bytes", log[i].after_bytes);
        row_set_text(row, "pass", log[i].pass);
        row_take_text(row, "function", function_name_at(summary, log[i].function));
        row_set_number(row, "forced", is_forced);
        row_set_text(row, "trigger", log[i].trigger);
        row_set_text(row, "forced_by", is_forced ? log[i].trigger : NULL);
    }
    if (first > 0)
        table_add_note(table, "These are the last %zu of %s. --top 0 shows them all.", limit,
                       quantity_count((int64_t)count).text);
}

static void fill_size_classes(struct table *table, const struct summary *summary)
{
    for (size_t i = 0; i < summary->size_classes.count; i++) {
        struct row *row = table_add_row(table);
        FIELDS_size_classes(SET_FIELD, &summary->size_classes.at[i]);
        table->whole += summary->size_classes.at[i].used_bytes;
    }
}

static void fill_unavailable(struct table *table, const struct summary *summary)
{
    for (size_t i = 0; i < summary->unavailable.count; i++) {
        struct row *row = table_add_row(table);
        row_set_text(row, "figure", summary->unavailable.at[i].figure);
        row_set_text(row, "reason", summary->unavailable.at[i].reason);
    }
}

void memory_row_set_detail(struct row *row, const struct summary *summary)
{
    struct table *growth = row_add_table(row, "rss_growth", growth_columns);
    struct table *snapshots = row_add_table(row, "snapshots", snapshot_columns);
    struct table *collections = row_add_table(row, "gc_log", collection_columns);
    struct table *size_classes = row_add_table(row, "size_classes", size_class_columns);
    struct table *unavailable = row_add_table(row, "unavailable", unavailable_columns);
    if (!summary)
        return;
    fill_growth(growth, summary, 0);
    fill_snapshots(snapshots, summary);
    fill_collections(collections, summary, 0);
    fill_size_classes(size_classes, summary);
    fill_unavailable(unavailable, summary);
}

void memory_add_detail_tables(struct document *document, const struct summary *summary,
                              size_t limit, bool in_full)
{
    g_autofree char *title =
        g_strdup_printf("What raised the peak RSS of %s", summary->unit->label);
    fill_growth(document_add_table(document, NULL, title, growth_columns), summary, limit);
    fill_snapshots(document_add_table(document, NULL, "Its memory at each stage", snapshot_columns),
                   summary);
    if (in_full) {
        struct table *periods =
            document_add_table(document, NULL, "Between one stage and the next", period_columns);
        struct table *functions = document_add_table(
            document, NULL, "The functions that allocated most there", top_function_columns);
        for (size_t i = 0; i < summary->snapshots.count; i++) {
            add_period(periods, summary->snapshots.at[i].name, &summary->snapshots.at[i].period);
            add_top_functions(functions, summary, &summary->snapshots.at[i]);
        }
        fill_collections(document_add_table(document, NULL, "Its collections", collection_columns),
                         summary, limit);
        fill_size_classes(document_add_table(document, NULL, "Its heap at the end, by object size",
                                             size_class_columns),
                          summary);
    }
    if (in_full || summary->about.at->values.of[MEMORY_heap_bytes] == ABSENT)
        fill_unavailable(document_add_table(document, NULL, "Not measured", unavailable_columns),
                         summary);
}
