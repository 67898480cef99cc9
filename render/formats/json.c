/* JSON, with a line for each row. json-c writes the values; the frame around them is written as it
 * goes, so that a table of millions of rows needs no second copy in memory. */
#include <json-c/json.h>

#include "lib/base/utf8.h"
#include "render/formats/format.h"

/* Changes when a key of a command's JSON is removed or changes its meaning. */
#define OUTPUT_VERSION 1

struct writer {
    FILE *out;
    struct json_object *string; /* reused */
};

static void put_value(const struct writer *writer, struct json_object *value)
{
    fputs_unlocked(json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE),
                   writer->out);
}

static void put_string(const struct writer *writer, const char *text)
{
    if (!*text) { /* json-c 0.16 loses its buffer when a string is set to "" */
        fputs_unlocked("\"\"", writer->out);
        return;
    }
    g_autofree char *escaped = utf8_is_valid(text, strlen(text)) ? NULL : utf8_escape_invalid(text);
    json_object_set_string(writer->string, escaped ? escaped : text);
    put_value(writer, writer->string);
}

/* Keys are ours, and need no escaping. */
static void put_key(const struct writer *writer, const char *separator, const char *key)
{
    fputs_unlocked(separator, writer->out);
    fputc_unlocked('"', writer->out);
    fputs_unlocked(key, writer->out);
    fputs_unlocked("\": ", writer->out);
}

static void put_table(const struct writer *writer, const struct table *table, bool is_nested);

static void put_cell(const struct writer *writer, const struct cell *cell)
{
    if (!cell->is_set)
        fputs_unlocked("null", writer->out);
    else if (column_is_textual(cell->type))
        put_string(writer, cell->text);
    else if (cell->type == COLUMN_TABLE)
        put_table(writer, cell->table, true);
    else
        fputs_unlocked(number_for_machines(cell).text, writer->out);
}

static void put_members(const struct writer *writer, const struct row *row, const char *first,
                        const char *separator)
{
    for (size_t i = 0; i < row->table->column_count; i++) {
        if (row->table->columns[i].flags & COLUMN_FOR_PEOPLE)
            continue;
        put_key(writer, first, row->table->columns[i].key);
        put_cell(writer, &row->cells[i]);
        first = separator;
    }
    if (row->is_rest) {
        put_key(writer, first, "rest");
        fputs_unlocked("true", writer->out);
    }
}

static void put_row(const struct writer *writer, const struct row *row)
{
    if (row->table->shape == SHAPE_VALUES) {
        put_cell(writer, &row->cells[0]);
        return;
    }
    fputc_unlocked('{', writer->out);
    put_members(writer, row, "", ", ");
    fputc_unlocked('}', writer->out);
}

static void put_table(const struct writer *writer, const struct table *table, bool is_nested)
{
    if (table_is_one_object(table)) {
        if (table->rows->len)
            put_row(writer, table_row(table, 0));
        else
            fputs_unlocked("null", writer->out);
        return;
    }
    fputc_unlocked('[', writer->out);
    for (guint i = 0; i < table->rows->len; i++) {
        fputs_unlocked(is_nested ? (i ? ", " : "") : (i ? ",\n    " : "\n    "), writer->out);
        put_row(writer, table_row(table, i));
    }
    fputs_unlocked(is_nested || !table->rows->len ? "]" : "\n  ]", writer->out);
}

static void write_json(const struct document *document, const struct style *style G_GNUC_UNUSED,
                       FILE *out)
{
    struct writer writer = {out, json_object_new_string("")};
    fprintf(out, "{\n  \"format\": \"passprof-%s\",\n  \"version\": %d", document->command,
            OUTPUT_VERSION);
    for (guint i = 0; i < document->tables->len; i++) {
        const struct table *table = g_ptr_array_index(document->tables, i);
        if (table->shape == SHAPE_INLINE && table->rows->len) {
            put_members(&writer, table_row(table, 0), ",\n  ", ",\n  ");
        } else if (table->key) {
            put_key(&writer, ",\n  ", table->key);
            put_table(&writer, table, false);
        }
    }
    fputs(",\n  \"notes\": [", out);
    for (guint i = 0; i < document->notes->len; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        put_string(&writer, g_ptr_array_index(document->notes, i));
    }
    fputs(document->notes->len ? "\n  ]\n}\n" : "]\n}\n", out);
    json_object_put(writer.string);
}

const struct format json_format = {"json", ".json", 0, false, write_json};
