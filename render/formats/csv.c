/* CSV as in RFC 4180, with one header. Several tables share the union of their columns, after a
 * column `table` that says which one a row belongs to. */
#include <string.h>

#include "render/document/display.h"
#include "render/formats/format.h"

static bool is_written(const struct column *column)
{
    return !(column->flags & COLUMN_FOR_PEOPLE) && column->type != COLUMN_TABLE;
}

/* A spreadsheet takes what begins with one of =+-@ for a formula, even in quotes or after spaces,
 * and an apostrophe stops that. Some split cells at semicolons, so those are quoted too. */
static void put_text(FILE *out, const char *text)
{
    g_autofree char *safe = display_safe(text);
    const char *start = safe + strspn(safe, " ");
    bool needs_quotes = strpbrk(safe, ",;\"");
    fputs_unlocked(needs_quotes ? "\"" : "", out);
    fputs_unlocked(*start && strchr("=+-@", *start) ? "'" : "", out);
    for (const char *at = safe; *at; at++) {
        if (*at == '"')
            fputc_unlocked('"', out);
        fputc_unlocked(*at, out);
    }
    fputs_unlocked(needs_quotes ? "\"" : "", out);
}

static void put_rows(FILE *out, const struct table *table, const GPtrArray *keys, bool with_name)
{
    g_autofree const struct column **columns = g_new(const struct column *, keys->len + 1);
    for (guint i = 0; i < keys->len; i++)
        columns[i] = table_column(table, g_ptr_array_index(keys, i));
    for (guint i = 0; i < table->rows->len; i++) {
        fputs_unlocked(with_name ? table->key : "", out);
        for (guint j = 0; j < keys->len; j++) {
            if (j > 0 || with_name)
                fputc_unlocked(',', out);
            if (!columns[j] || !is_written(columns[j]))
                continue;
            const struct cell *cell = &table_row(table, i)->cells[columns[j] - table->columns];
            if (cell->is_set && column_is_textual(cell->type))
                put_text(out, cell->text);
            else if (cell->is_set)
                fputs_unlocked(number_for_machines(cell).text, out);
        }
        fputc_unlocked('\n', out);
    }
}

static void write_csv(const struct document *document, const struct style *style G_GNUC_UNUSED,
                      FILE *out)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint i = 0; i < document->tables->len; i++) {
        struct table *table = g_ptr_array_index(document->tables, i);
        if (!table->key || table->auxiliary)
            continue;
        g_ptr_array_add(tables, table);
        for (size_t j = 0; j < table->column_count; j++) {
            const struct column *column = &table->columns[j];
            if (is_written(column) &&
                !g_ptr_array_find_with_equal_func(keys, column->key, g_str_equal, NULL))
                g_ptr_array_add(keys, (gpointer)column->key);
        }
    }
    fputs(tables->len > 1 ? "table," : "", out);
    for (guint i = 0; i < keys->len; i++)
        fprintf(out, "%s%s", i ? "," : "", (const char *)g_ptr_array_index(keys, i));
    fputc('\n', out);
    for (guint i = 0; i < tables->len; i++)
        put_rows(out, g_ptr_array_index(tables, i), keys, tables->len > 1);
}

const struct format csv_format = {"csv", ".csv", 0, false, write_csv};
