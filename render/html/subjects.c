/* The details of functions, passes, headers and templates. */
#include <pthread.h>
#include <string.h>

#include "lib/base/quantity.h"
#include "render/html/details.h"
#include "render/views/report/listing.h"

enum { MOST_UNITS = 5, MOST_PARTS = 8 };

static const struct subject_kind {
    const char *name;
    const char *table_key;
    enum project_table table;
    enum column_type type;
} kinds[] = {
    {"function", "functions", TABLE_FUNCTIONS, COLUMN_NAME},
    {"pass", "passes", TABLE_PASSES, COLUMN_TEXT},
    {"header", "headers", TABLE_HEADERS, COLUMN_PATH},
    {"template", "templates", TABLE_TEMPLATES, COLUMN_NAME},
};

struct subject {
    const struct subject_kind *kind;
    const struct tally *tally;
    const struct row *row;
    guint row_index;
    GPtrArray *hotspots; /* of a function or a pass */
    size_t unit_count;
    struct unit_cost {
        const struct unit *unit;
        struct cost cost;
    } units[MOST_UNITS + 1]; /* the costliest, and room for a newcomer */
};

struct subjects {
    const struct project *project;
    GPtrArray *all;
    GHashTable *by_tally;
    pthread_mutex_t lock; /* over each subject's units */
};

static void subject_free(gpointer data)
{
    struct subject *subject = data;
    g_ptr_array_unref(subject->hotspots);
    g_free(subject);
}

static struct subject *find_subject(const struct subjects *subjects, enum project_table table,
                                    const char *name, const char *scope)
{
    const struct tally *tally = tallies_find(&subjects->project->tables[table], NULL, name, scope);
    return g_hash_table_lookup(subjects->by_tally, tally);
}

static void add_subjects(struct subjects *subjects, const struct subject_kind *kind,
                         const struct table *table)
{
    for (guint i = 0; i < table->rows->len; i++) {
        const struct row *row = table_row(table, i);
        const char *key = row_text(row, "symbol") ? row_text(row, "symbol") : row_text(row, "name");
        struct tally *tally =
            tallies_find(&subjects->project->tables[kind->table], NULL, key, row_text(row, "file"));
        if (!tally || row->is_rest)
            continue;
        struct subject *subject = g_new(struct subject, 1);
        *subject = (struct subject){.kind = kind,
                                    .tally = tally,
                                    .row = row,
                                    .row_index = i,
                                    .hotspots = g_ptr_array_new()};
        g_ptr_array_add(subjects->all, subject);
        g_hash_table_insert(subjects->by_tally, tally, subject);
    }
}

static void share_out_hotspots(const struct subjects *subjects)
{
    const struct tallies *hotspots = &subjects->project->tables[TABLE_HOTSPOTS];
    for (guint i = 0; i < hotspots->rows->len; i++) {
        struct tally *hotspot = tallies_row(hotspots, i);
        struct subject *owners[] = {g_hash_table_lookup(subjects->by_tally, hotspot->owner),
                                    find_subject(subjects, TABLE_PASSES, hotspot->name, NULL)};
        for (size_t j = 0; j < G_N_ELEMENTS(owners); j++)
            if (owners[j])
                g_ptr_array_add(owners[j]->hotspots, hotspot);
    }
}

struct subjects *subjects_new(const struct document *document)
{
    struct subjects *subjects = g_new0(struct subjects, 1);
    subjects->project = document->project;
    subjects->all = g_ptr_array_new_with_free_func(subject_free);
    subjects->by_tally = g_hash_table_new(NULL, NULL);
    pthread_mutex_init(&subjects->lock, NULL);
    if (!subjects->project)
        return subjects;

    for (guint i = 0; i < document->tables->len; i++) {
        const struct table *table = g_ptr_array_index(document->tables, i);
        for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
            if (g_strcmp0(table->key, kinds[k].table_key) == 0)
                add_subjects(subjects, &kinds[k], table);
    }
    share_out_hotspots(subjects);
    return subjects;
}

void subjects_free(struct subjects *subjects)
{
    g_ptr_array_unref(subjects->all);
    g_hash_table_unref(subjects->by_tally);
    pthread_mutex_destroy(&subjects->lock);
    g_free(subjects);
}

static bool comes_before(const struct unit_cost *a, const struct unit_cost *b)
{
    if (a->cost.cpu_ns != b->cost.cpu_ns)
        return a->cost.cpu_ns > b->cost.cpu_ns;
    return strcmp(a->unit->label, b->unit->label) < 0;
}

static void offer_unit(struct subject *subject, struct unit_cost offer)
{
    size_t at = subject->unit_count;
    for (; at > 0 && comes_before(&offer, &subject->units[at - 1]); at--)
        subject->units[at] = subject->units[at - 1];
    subject->units[at] = offer;
    subject->unit_count = MIN(subject->unit_count + 1, MOST_UNITS);
}

void subjects_add_unit(struct subjects *subjects, const struct project *alone)
{
    for (size_t k = 0; subjects->all->len && k < G_N_ELEMENTS(kinds); k++) {
        const struct tallies *table = &alone->tables[kinds[k].table];
        for (guint i = 0; i < table->rows->len; i++) {
            const struct tally *row = tallies_row(table, i);
            struct subject *subject = find_subject(subjects, kinds[k].table, row->name, row->scope);
            if (!subject)
                continue;
            pthread_mutex_lock(&subjects->lock);
            offer_unit(subject, (struct unit_cost){row->top_unit, row->sum.cost});
            pthread_mutex_unlock(&subjects->lock);
        }
    }
}

static void add_units(struct document *document, const struct subject *subject)
{
    static const struct column columns[] = {{"unit", "Unit", COLUMN_PATH, 0}, COST_COLUMNS, {0}};
    struct table *table = document_add_table(document, NULL, "The units that pay for it", columns);
    struct cost rest = subject->tally->sum.cost;
    table->whole = rest.cpu_ns;
    for (size_t i = 0; i < subject->unit_count; i++) {
        struct row *row = table_add_row(table);
        row_set_text(row, "unit", subject->units[i].unit->label);
        row_set_cost(row, &subject->units[i].cost);
        rest = cost_minus(rest, subject->units[i].cost);
    }
    int64_t more = subject->tally->units - (int64_t)subject->unit_count;
    if (more > 0) {
        g_autofree char *name = g_strdup_printf("(%s more)", quantity_count(more).text);
        row_set_cost(table_add_rest(table, name), &rest);
    }
}

static void describe_hotspot_function(struct row *row, const struct tally *hotspot,
                                      void *context G_GNUC_UNUSED)
{
    describe_function(row, hotspot->owner, NULL);
}

/* A function's passes, or a pass's functions. */
static void add_hotspots(struct document *document, const struct subject *subject)
{
    struct listing listing = {.key = "passes",
                              .title = "The passes that it went through",
                              .columns = passes_columns,
                              .describe = describe_pass};
    if (subject->kind->table == TABLE_PASSES)
        listing = (struct listing){.key = "functions",
                                   .title = "The functions that it worked on",
                                   .columns = functions_columns,
                                   .describe = describe_hotspot_function};
    struct tallies hotspots = {.rows = subject->hotspots};
    listing.tallies = &hotspots;
    listing.remainder_name =
        subject->kind->table == TABLE_PASSES ? "(not itemised, or in no function)" : NOT_ITEMISED;
    listing.remainder = subject->tally->sum.cost;
    for (guint i = 0; i < hotspots.rows->len; i++)
        listing.remainder = cost_minus(listing.remainder, tallies_row(&hotspots, i)->sum.cost);
    add_listing(document, &(struct project){.total = subject->tally->sum.cost},
                &(struct view_options){.limit = MOST_PARTS}, &listing);
}

void encode_subjects(struct encoder *encoder, const struct subjects *subjects, json_object *details)
{
    for (guint i = 0; i < subjects->all->len; i++) {
        const struct subject *subject = g_ptr_array_index(subjects->all, i);
        g_autoptr(Document) document = document_new(NULL, NULL);
        if (subject->hotspots->len)
            add_hotspots(document, subject);
        add_units(document, subject);

        json_object *detail = json_object_new_object();
        add_string(detail, "kind", subject->kind->name);
        json_object_object_add(
            detail, "name",
            encode_text(encoder, row_text(subject->row, "name"), subject->kind->type));
        json_object_object_add(detail, "row", encode_number(subject->row_index));
        json_object_object_add(detail, "tables", encode_tables(encoder, document));
        json_object_array_add(details, detail);
    }
}
