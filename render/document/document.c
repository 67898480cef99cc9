#include "render/document/document.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/names.h"
#include "render/document/display.h"

static void table_free(gpointer data)
{
    struct table *table = data;
    g_ptr_array_unref(table->rows);
    g_ptr_array_unref(table->notes);
    g_free(table->columns);
    g_free(table->make_context);
    g_free(table);
}

struct document *document_new(const char *command, const char *title)
{
    struct document *document = g_new0(struct document, 1);
    document->strings = g_string_chunk_new(256);
    document->cell_strings = g_string_chunk_new(4096);
    document->command = document_keep(document, command);
    document->title = document_keep(document, title);
    document->tables = g_ptr_array_new_with_free_func(table_free);
    document->lead = g_ptr_array_new_with_free_func(g_free);
    document->notes = g_ptr_array_new_with_free_func(g_free);
    document->nested_tables = g_ptr_array_new_with_free_func(table_free);
    return document;
}

void document_free(struct document *document)
{
    g_ptr_array_unref(document->nested_tables);
    g_ptr_array_unref(document->notes);
    g_ptr_array_unref(document->lead);
    g_ptr_array_unref(document->tables);
    g_string_chunk_free(document->strings);
    g_string_chunk_free(document->cell_strings);
    g_free(document);
}

const char *document_keep(struct document *document, const char *text)
{
    return text ? g_string_chunk_insert(document->strings, text) : NULL;
}

#define ADD_SENTENCE(sentences, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        g_ptr_array_add(sentences, g_strdup_vprintf(format, arguments));                           \
        va_end(arguments);                                                                         \
    } while (0)

void document_add_lead(struct document *document, const char *format, ...)
{
    ADD_SENTENCE(document->lead, format);
}

void document_add_note(struct document *document, const char *format, ...)
{
    ADD_SENTENCE(document->notes, format);
}

void table_add_note(struct table *table, const char *format, ...)
{
    ADD_SENTENCE(table->notes, format);
}

static struct table *table_new(struct document *document, const struct column *columns)
{
    struct table *table = g_new0(struct table, 1);
    table->document = document;
    while (columns[table->column_count].key)
        table->column_count++;
    table->columns = g_memdup2(columns, table->column_count * sizeof *columns);
    table->rows = g_ptr_array_new_with_free_func(g_free);
    table->notes = g_ptr_array_new_with_free_func(g_free);
    return table;
}

struct table *document_add_table(struct document *document, const char *key, const char *title,
                                 const struct column *columns)
{
    struct table *table = table_new(document, columns);
    table->key = document_keep(document, key);
    table->title = document_keep(document, title);
    g_ptr_array_add(document->tables, table);
    return table;
}

void document_defer_table(struct document *document, const char *key, const struct column *columns,
                          void (*make)(struct document *scratch, const void *context),
                          const void *context, size_t context_size)
{
    struct table *table = document_add_table(document, key, NULL, columns);
    table->make = make;
    table->make_context = g_memdup2(context, context_size);
}

static void pass_on_row(struct document *scratch)
{
    struct table *table = g_ptr_array_index(scratch->tables, 0);
    if (table->rows->len)
        scratch->visit(scratch->visit_context, table_row(table, 0));
    g_ptr_array_set_size(table->rows, 0);
    g_ptr_array_set_size(scratch->nested_tables, 0);
    g_string_chunk_clear(scratch->cell_strings);
}

void table_visit_rows(const struct table *table,
                      void (*visit)(void *context, const struct row *row), void *context)
{
    for (guint i = 0; i < table->rows->len; i++)
        visit(context, table_row(table, i));
    if (!table->make)
        return;
    g_autoptr(Document) scratch = document_new(NULL, NULL);
    scratch->visit = visit;
    scratch->visit_context = context;
    table->make(scratch, table->make_context);
    pass_on_row(scratch);
}

struct column *table_column(const struct table *table, const char *key)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].key[0] == key[0] && strcmp(table->columns[i].key, key) == 0)
            return &table->columns[i];
    return NULL;
}

struct row *table_add_row(struct table *table)
{
    if (table->document->visit && table == g_ptr_array_index(table->document->tables, 0))
        pass_on_row(table->document);
    struct row *row = g_malloc0(sizeof *row + table->column_count * sizeof *row->cells);
    row->table = table;
    g_ptr_array_add(table->rows, row);
    return row;
}

/* NULL if the table has no such column, or the value is null. */
static struct cell *set_cell(struct row *row, const char *key, bool is_set)
{
    const struct column *column = table_column(row->table, key);
    if (!column)
        return NULL;
    struct cell *cell = &row->cells[column - row->table->columns];
    cell->is_set = is_set;
    cell->type = column->type;
    return is_set ? cell : NULL;
}

void row_set_text(struct row *row, const char *key, const char *text)
{
    struct cell *cell = set_cell(row, key, text != NULL);
    if (!cell)
        return;
    cell->text = g_string_chunk_insert(row->table->document->cell_strings, text);
    if (!column_is_textual(cell->type))
        cell->type = COLUMN_TEXT;
}

void row_take_text(struct row *row, const char *key, char *text)
{
    row_set_text(row, key, text);
    g_free(text);
}

void row_set_number(struct row *row, const char *key, int64_t number)
{
    struct cell *cell = set_cell(row, key, number != ABSENT);
    if (cell)
        cell->number = number;
}

void row_set_typed(struct row *row, const char *key, enum column_type type, int64_t number)
{
    struct cell *cell = set_cell(row, key, number != ABSENT);
    if (cell) {
        cell->type = type;
        cell->number = number;
    }
}

void row_set_real(struct row *row, const char *key, double real)
{
    struct cell *cell = set_cell(row, key, isfinite(real));
    if (cell)
        cell->real = real;
}

void row_set_cost(struct row *row, const struct cost *cost)
{
    row_set_number(row, "cpu_ns", cost->cpu_ns);
    row_set_number(row, "wall_ns", cost->wall_ns);
    row_set_number(row, "ggc_bytes", cost->ggc_bytes);
    row_set_number(row, "collections", cost->collections);
}

struct table *row_add_table(struct row *row, const char *key, const struct column *columns)
{
    struct table *table = table_new(row->table->document, columns);
    g_ptr_array_add(row->table->document->nested_tables, table);
    struct cell *cell = set_cell(row, key, true);
    if (cell)
        cell->table = table;
    return table;
}

const char *row_text(const struct row *row, const char *key)
{
    const struct column *column = table_column(row->table, key);
    const struct cell *cell = column ? &row->cells[column - row->table->columns] : NULL;
    return cell && cell->is_set && column_is_textual(cell->type) ? cell->text : NULL;
}

bool table_is_for_people(const struct table *table)
{
    return table->title && (table->rows->len || table->notes->len);
}

bool column_is_for_people(const struct table *table, size_t column)
{
    const struct column *about = &table->columns[column];
    if (about->flags & COLUMN_FOR_MACHINES || about->type == COLUMN_TABLE)
        return false;
    if (!(about->flags & COLUMN_OPTIONAL))
        return true;
    for (guint i = 0; i < table->rows->len; i++)
        if (table_row(table, i)->cells[column].is_set)
            return true;
    return false;
}

static struct quantity quantity_of(const struct cell *cell)
{
    switch (cell->type) {
    case COLUMN_NS:
        return quantity_ns(cell->number);
    case COLUMN_BYTES:
        return quantity_bytes(cell->number);
    case COLUMN_RATIO:
        return quantity_percent(cell->real);
    case COLUMN_REAL:
        return quantity_real(cell->real);
    case COLUMN_BOOLEAN:
        return cell->number ? (struct quantity){"yes"} : (struct quantity){"no"};
    default:
        return quantity_count(cell->number);
    }
}

char *cell_for_people(const struct row *row, size_t column)
{
    const struct column *about = &row->table->columns[column];
    const struct cell *cell = &row->cells[column];
    if (!cell->is_set)
        return g_strdup(column_is_textual(about->type) || row->is_rest ? "" : "-");
    if (column_is_textual(cell->type)) {
        const char *directory = row->table->document->directory;
        const char *relative =
            cell->type == COLUMN_PATH && directory ? path_below(cell->text, directory) : NULL;
        return display_safe(relative ? relative : cell->text);
    }
    bool is_real = cell->type == COLUMN_RATIO || cell->type == COLUMN_REAL;
    bool needs_plus = about->flags & COLUMN_SIGNED && (is_real ? cell->real > 0 : cell->number > 0);
    return g_strconcat(needs_plus ? "+" : "", quantity_of(cell).text, NULL);
}

struct quantity number_for_machines(const struct cell *cell)
{
    struct quantity result;
    if (cell->type == COLUMN_BOOLEAN)
        g_strlcpy(result.text, cell->number ? "true" : "false", sizeof result.text);
    else if (cell->type == COLUMN_RATIO || cell->type == COLUMN_REAL)
        snprintf(result.text, sizeof result.text, "%.9g", cell->real);
    else
        result = quantity_digits(cell->number);
    return result;
}

double cell_share(const struct row *row, size_t column)
{
    if (!row->cells[column].is_set || row->table->whole <= 0)
        return NAN;
    return (double)row->cells[column].number / (double)row->table->whole;
}

char *share_for_people(const struct row *row, size_t column)
{
    double share = cell_share(row, column);
    return g_strdup(isnan(share) ? "" : quantity_percent(share).text);
}
