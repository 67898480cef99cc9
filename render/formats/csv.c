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

struct sheet {
    FILE *out;
    const char *table_name; /* NULL if there is only one table */
    guint width;
    int *columns; /* for each of the sheet's, the index of the table's, or -1 */
};

static void put_row(void *context, const struct row *row)
{
    const struct sheet *sheet = context;
    fputs_unlocked(sheet->table_name ? sheet->table_name : "", sheet->out);
    for (guint i = 0; i < sheet->width; i++) {
        if (i > 0 || sheet->table_name)
            fputc_unlocked(',', sheet->out);
        const struct cell *cell = sheet->columns[i] < 0 ? NULL : &row->cells[sheet->columns[i]];
        if (cell && cell->is_set && column_is_textual(cell->type))
            put_text(sheet->out, cell->text);
        else if (cell && cell->is_set)
            fputs_unlocked(number_for_machines(cell).text, sheet->out);
    }
    fputc_unlocked('\n', sheet->out);
}

static void put_rows(FILE *out, const struct table *table, const GPtrArray *keys, bool with_name)
{
    g_autofree int *columns = g_new(int, keys->len + 1);
    for (guint i = 0; i < keys->len; i++) {
        const struct column *column = table_column(table, g_ptr_array_index(keys, i));
        columns[i] = column && is_written(column) ? (int)(column - table->columns) : -1;
    }
    table_visit_rows(table, put_row,
                     &(struct sheet){out, with_name ? table->key : NULL, keys->len, columns});
}

static void write_csv(const struct document *document, const struct style *style G_GNUC_UNUSED,
                      FILE *out)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH (struct table, table, document->tables) {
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

const struct format csv_format = {"csv", ".csv", 0, false, write_csv, true};
