/* JSON, with a line for each row. */
#include "lib/base/json_writer.h"
#include "render/formats/format.h"

/* Changes when a key of a command's JSON is removed or changes its meaning. */
#define OUTPUT_VERSION 1

struct output {
    struct json_writer json;
    FILE *out;
};

static void put_table(struct output *output, const char *key, const struct table *table,
                      bool in_lines);

static void put_cell(struct output *output, const char *key, const struct cell *cell)
{
    if (!cell->is_set || column_is_textual(cell->type))
        json_write_text(&output->json, key, cell->is_set ? cell->text : NULL);
    else if (cell->type == COLUMN_TABLE)
        put_table(output, key, cell->table, false);
    else
        json_write_verbatim(&output->json, key, number_for_machines(cell).text);
}

static void put_members(struct output *output, const struct row *row)
{
    for (size_t i = 0; i < row->table->column_count; i++)
        if (!(row->table->columns[i].flags & COLUMN_FOR_PEOPLE))
            put_cell(output, row->table->columns[i].key, &row->cells[i]);
    if (row->is_rest)
        json_write_boolean(&output->json, "rest", true);
}

static void put_object(struct output *output, const char *key, const struct row *row)
{
    json_open_object(&output->json, key);
    put_members(output, row);
    json_close(&output->json);
}

static void put_element(void *context, const struct row *row)
{
    struct output *output = context;
    if (row->table->shape == SHAPE_VALUES)
        put_cell(output, NULL, &row->cells[0]);
    else
        put_object(output, NULL, row);
    if (output->json.text->len > BUFSIZ * 8)
        json_flush(&output->json, output->out);
}

static void put_table(struct output *output, const char *key, const struct table *table,
                      bool in_lines)
{
    if (!table_is_one_object(table)) {
        json_open_array(&output->json, key);
        if (in_lines)
            json_use_lines(&output->json);
        table_visit_rows(table, put_element, output);
        json_close(&output->json);
    } else if (table->rows->len) {
        put_object(output, key, table_row(table, 0));
    } else {
        json_write_text(&output->json, key, NULL);
    }
}

static void write_json(const struct document *document, const struct style *style G_GNUC_UNUSED,
                       FILE *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *format = g_strconcat("passprof-", document->command, NULL);
    struct output output = {{.text = text, .is_spaced = true}, out};
    struct json_writer *json = &output.json;
    json_open_object(json, NULL);
    json_use_lines(json);
    json_write_text(json, "format", format);
    json_write_number(json, "version", OUTPUT_VERSION);
    FOR_EACH (const struct table, table, document->tables) {
        if (table->shape == SHAPE_INLINE && table->rows->len)
            put_members(&output, table_row(table, 0));
        else if (table->key)
            put_table(&output, table->key, table, true);
    }
    json_open_array(json, "notes");
    json_use_lines(json);
    for (guint i = 0; i < document->notes->len; i++)
        json_write_text(json, NULL, g_ptr_array_index(document->notes, i));
    json_close(json);
    json_close(json);
    json_flush(json, out);
}

const struct format json_format = {"json", ".json", 0, false, write_json, true};
