#include "render/views/memory/memory.h"

#include <pthread.h>

#include "lib/base/quantity.h"
#include "render/views/load_tables.h"
#include "render/views/memory/parts.h"

#define FIGURE_COLUMN(key, heading, total, dependence, value)                                      \
    {#key, heading, MEMORY_##key == MEMORY_collections ? COLUMN_COUNT : COLUMN_BYTES, 0},

// clang-format off
static const struct column total_columns[] = {
    {"units", "Units", COLUMN_COUNT, 0},
    MEMORY_FIGURES(FIGURE_COLUMN)
    {0},
};

static const struct column unit_columns[] = {
    UNIT_COLUMNS,
    MEMORY_FIGURES(FIGURE_COLUMN)
    LAST_SEEN_COLUMNS,
    MEMORY_DETAIL_COLUMNS,
    {0},
};
// clang-format on

static const struct column peak_columns[] = {
    {"unit", "Unit", COLUMN_PATH, 0},
    {"peak_rss_bytes", "Peak RSS", COLUMN_BYTES, 0},
    {"peak_heap_bytes", "GGC heap", COLUMN_BYTES, 0},
    {"peak_overhead_bytes", "Overhead", COLUMN_BYTES, 0},
    {"peak_malloc_bytes", "malloc", COLUMN_BYTES, 0},
    {"peak_code_bytes", "Code", COLUMN_BYTES, COLUMN_OPTIONAL},
    {"peak_other_bytes", "Other", COLUMN_BYTES, COLUMN_OPTIONAL},
    {0},
};

static const struct column heap_columns[] = {
    {"unit", "Unit", COLUMN_PATH, 0},
    {"ggc_bytes", "Allocated", COLUMN_BYTES, 0},
    {"pch_bytes", "From PCH", COLUMN_BYTES, 0},
    {"turnover_bytes", "Turnover", COLUMN_BYTES, 0},
    {"heap_bytes", "Heap at end", COLUMN_BYTES, 0},
    {"live_bytes", "Live at end", COLUMN_BYTES, COLUMN_OPTIONAL},
    {"collections", "Collections", COLUMN_COUNT, COLUMN_OPTIONAL},
    {0},
};

static struct row *add_values(struct table *table, const char *label,
                              const struct memory_values *values)
{
    struct row *row = table_add_row(table);
    row_set_text(row, "unit", label);
    for (size_t i = 0; i < MEMORY_FIGURE_COUNT; i++)
        row_set_number(row, memory_figures[i].key, values->of[i]);
    return row;
}

static const struct unit *largest_finished(const struct build_memory *build)
{
    for (guint i = 0; i < build->units->len; i++)
        if (unit_is_counted(build_memory_unit(build, i)->unit))
            return build_memory_unit(build, i)->unit;
    return NULL;
}

static void add_summary(struct document *document, const struct load *load,
                        const struct build_memory *build)
{
    const struct unit *largest = largest_finished(build);
    struct quantity peak = quantity_bytes(largest ? largest->peak_rss_bytes : ABSENT);
    if (!largest)
        document_add_lead(document, "No finished compile is counted.");
    else if (load->counted == 1)
        document_add_lead(document, "%s needed %s of RAM.", largest->label, peak.text);
    else
        document_add_lead(document, "Of %s units, the largest needed %s of RAM: %s.",
                          quantity_count((int64_t)load->counted).text, peak.text, largest->label);
    if (load->problems->len)
        document_add_lead(document, "%s more %s not counted, and may need more: see the end.",
                          quantity_count(load->problems->len).text,
                          load->problems->len == 1 ? "is" : "are");
}

static void add_totals(struct document *document, const struct load *load,
                       const struct build_memory *build)
{
    struct table *table = document_add_table(document, "totals", NULL, total_columns);
    table->shape = SHAPE_OBJECT;
    table->auxiliary = true;
    row_set_number(add_values(table, NULL, &build->total), "units", (int64_t)load->counted);
}

/* The rows that a revisit fills in. */
struct details {
    GHashTable *rows;     /* from struct unit to its struct row of "units" */
    pthread_mutex_t lock; /* a document takes one writer at a time */
};

static void add_nested(void *state, struct unit *unit, const struct record *record)
{
    struct details *details = state;
    pthread_mutex_lock(&details->lock);
    memory_row_set_detail(g_hash_table_lookup(details->rows, unit), record);
    pthread_mutex_unlock(&details->lock);
}

/* The units past a limit, as one row. */
struct rest {
    struct memory_values values;
    int64_t units;
};

/* Whether MEMORY has a row of its own after SHOWN others. If not, it joins REST. */
static bool has_own_row(const struct unit_memory *memory, size_t shown, size_t limit,
                        struct rest *rest)
{
    if (!limit || shown < limit || !unit_is_counted(memory->unit))
        return true;
    memory_values_add(&rest->values, &memory->values);
    rest->units++;
    return false;
}

static void add_rest(struct table *table, const struct rest *rest, const char *how)
{
    if (rest->units == 0)
        return;
    g_autofree char *label = g_strdup_printf("(%s%s more)", how, quantity_count(rest->units).text);
    struct row *row = add_values(table, label, &rest->values);
    row_set_text(row, "object", label);
    row->is_rest = true;
}

static bool add_machine_units(struct document *document, struct load *load,
                              const struct build_memory *build,
                              const struct memory_options *options, GError **error)
{
    struct table *table = document_add_table(document, "units", NULL, unit_columns);
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    struct rest rest = {memory_values_zero(), 0};
    for (guint i = 0; i < build->units->len; i++) {
        const struct unit_memory *memory = build_memory_unit(build, i);
        if (!has_own_row(memory, finished->len, options->limit, &rest))
            continue;
        struct row *row = add_values(table, NULL, &memory->values);
        row_set_unit(row, memory->unit);
        if (unit_is_counted(memory->unit)) {
            g_ptr_array_add(finished, (gpointer)memory->unit);
            g_hash_table_insert(rows, (gpointer)memory->unit, row);
        } else {
            memory_row_set_detail(row, NULL);
        }
    }
    add_rest(table, &rest, "");

    struct details details = {rows, PTHREAD_MUTEX_INITIALIZER};
    struct fold fold = {.context = &details, .add = add_nested};
    return !options->with_nested || load_revisit(load, finished, &fold, error);
}

static void add_people_units(struct document *document, const struct build_memory *build,
                             size_t limit)
{
    struct table *peaks =
        document_add_table(document, NULL, "What fills each unit's peak RSS", peak_columns);
    struct table *heaps = document_add_table(
        document, NULL, "GCC's garbage-collected heap (GGC): turnover and footprint", heap_columns);
    struct rest rest = {memory_values_zero(), 0};
    for (guint i = 0; i < build->units->len; i++) {
        const struct unit_memory *memory = build_memory_unit(build, i);
        if (unit_is_counted(memory->unit) && has_own_row(memory, peaks->rows->len, limit, &rest)) {
            add_values(peaks, memory->unit->label, &memory->values);
            add_values(heaps, memory->unit->label, &memory->values);
        }
    }
    add_rest(peaks, &rest, "the largest of ");
    add_rest(heaps, &rest, "");
    if (heaps->rows->len > 1)
        add_values(heaps, "(all units)", &build->total)->is_rest = true;
    if (build->total.of[MEMORY_pch_bytes] == 0)
        table_column(heaps, "pch_bytes")->flags = COLUMN_FOR_MACHINES;
    if (heaps->rows->len > 0 && build->total.of[MEMORY_live_bytes] == ABSENT)
        table_add_note(heaps, "Turnover is all that was reclaimed. The heap at the end still holds "
                              "garbage: -fplugin-arg-passprof-live measures what is live.");
}

struct close_up {
    struct document *document;
    size_t limit;
    bool in_full;
};

static void add_close_up(void *state, struct unit *unit, const struct record *record)
{
    const struct close_up *close_up = state;
    memory_add_detail_tables(close_up->document, unit, record, close_up->limit, close_up->in_full);
}

static bool add_largest_unit(struct document *document, struct load *load,
                             const struct build_memory *build, size_t limit, GError **error)
{
    if (load->counted == 0)
        return true;
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_ptr_array_add(units, (gpointer)largest_finished(build));
    struct close_up close_up = {document, limit, load->counted == 1};
    struct fold fold = {.context = &close_up, .add = add_close_up};
    return load_revisit(load, units, &fold, error);
}

static void add_next_steps(struct document *document, const struct load *load,
                           const struct memory_options *options)
{
    bool has_several = load->counted > 1;
    document_add_note(
        document, "Next: %s%s`passprof explain NAME` explains any name here.",
        has_several && options->ram_bytes == ABSENT ? "--ram SIZE says which -j fits; " : "",
        has_several ? "--unit PATTERN shows one unit in full; " : "");
}

struct document *memory_document(struct load *load, const struct build_memory *build,
                                 const struct memory_options *options, GError **error)
{
    g_autoptr(Document) document = document_new("memory", "Why GCC needed this much memory");
    document->load = load;
    add_summary(document, load, build);
    memory_add_job_summary(document, build, options);
    document_add_load_notes(document, load);
    add_totals(document, load, build);
    document_add_unfinished(document, load);
    if (!add_machine_units(document, load, build, options, error))
        return NULL;
    add_people_units(document, build, options->limit);
    if (options->is_for_people && !add_largest_unit(document, load, build, options->limit, error))
        return NULL;
    memory_add_job_tables(document, build, options);
    document_add_problems(document, load, options->limit);
    if (options->is_for_people)
        add_next_steps(document, load, options);
    return g_steal_pointer(&document);
}
