#include "render/html/encoder.h"

#include <string.h>

#include "lib/base/names.h"
#include "render/document/display.h"

enum {
    ABBREVIATED_CHARS = 90,
    /* A name can run to megabytes, which nobody reads. */
    LONGEST_NAME = 1000,
    /* Past this, names are only abbreviated. Those of the costliest rows come first. */
    BYTES_OF_LONG_NAMES = 1000000,
};

struct encoder {
    const char *directory;
    size_t long_name_bytes;
    json_object *strings, *abbreviations, *layouts, *glossary;
    GHashTable *string_indices, *layout_indices; /* from text to its index, plus 1 */
    GHashTable *function_ids;                    /* the same, from a symbol and its file */
    GHashTable *explained;                       /* a set of "kind name" */
    GHashTable *entry_names;                     /* from a glossary entry to its array of names */
};

static const char *const type_names[] = {
    [COLUMN_TEXT] = "text",   [COLUMN_NAME] = "name",       [COLUMN_PATH] = "path",
    [COLUMN_PROSE] = "prose", [COLUMN_COUNT] = "count",     [COLUMN_NS] = "ns",
    [COLUMN_BYTES] = "bytes", [COLUMN_BOOLEAN] = "boolean", [COLUMN_RATIO] = "ratio",
    [COLUMN_REAL] = "real",
};

json_object *encode_number(int64_t number)
{
    return number == ABSENT ? NULL : json_object_new_int64(number);
}

json_object *encode_tuple(json_object *const *values, size_t count)
{
    json_object *array = json_object_new_array_ext((int)count);
    for (size_t i = 0; i < count; i++)
        json_object_array_add(array, values[i]);
    return array;
}

json_object *add_array(json_object *object, const char *key)
{
    json_object *array = json_object_new_array();
    json_object_object_add(object, key, array);
    return array;
}

void add_string(json_object *object, const char *key, const char *text)
{
    g_autofree char *safe = text ? display_safe(text) : NULL;
    json_object_object_add(object, key, safe ? json_object_new_string(safe) : NULL);
}

struct encoder *encoder_new(json_object *page, const char *directory)
{
    struct encoder *encoder = g_new0(struct encoder, 1);
    encoder->directory = directory;
    encoder->strings = add_array(page, "strings");
    encoder->layouts = add_array(page, "layouts");
    encoder->glossary = add_array(page, "glossary");
    encoder->abbreviations = json_object_new_object();
    json_object_object_add(page, "abbreviations", encoder->abbreviations);
    encoder->string_indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    encoder->layout_indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    encoder->function_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    encoder->explained = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    encoder->entry_names = g_hash_table_new(NULL, NULL);
    return encoder;
}

void encoder_free(struct encoder *encoder)
{
    g_hash_table_unref(encoder->string_indices);
    g_hash_table_unref(encoder->layout_indices);
    g_hash_table_unref(encoder->function_ids);
    g_hash_table_unref(encoder->explained);
    g_hash_table_unref(encoder->entry_names);
    g_free(encoder);
}

void encoder_explain(struct encoder *encoder, enum glossary_kind kind, const char *name)
{
    encoder_explain_as(encoder, kind, name, name);
}

void encoder_explain_as(struct encoder *encoder, enum glossary_kind kind, const char *key,
                        const char *name)
{
    if (!g_hash_table_add(encoder->explained, g_strdup_printf("%d %s", kind, name)))
        return;
    const struct glossary_entry *entry = glossary_find(kind, key);
    if (!entry)
        return;
    json_object *names = g_hash_table_lookup(encoder->entry_names, entry);
    if (!names) {
        json_object *object = json_object_new_object();
        add_string(object, "kind", glossary_kind_name(kind));
        add_string(object, "summary", entry->summary);
        add_string(object, "detail", entry->detail);
        add_string(object, "large_when", entry->large_when);
        add_string(object, "advice", entry->advice);
        names = add_array(object, "names");
        g_hash_table_insert(encoder->entry_names, (gpointer)entry, names);
        json_object_array_add(encoder->glossary, object);
    }
    g_autofree char *safe = display_safe(name);
    json_object_array_add(names, json_object_new_string(safe));
}

/* Adds VALUE to ARRAY under KEY, and returns its index. */
static int add_indexed(GHashTable *indices, json_object *array, const char *key, json_object *value)
{
    json_object_array_add(array, value);
    int count = (int)json_object_array_length(array);
    g_hash_table_insert(indices, g_strdup(key), GINT_TO_POINTER(count));
    return count - 1;
}

static int find_index(GHashTable *indices, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(indices, key)) - 1;
}

static int add_text(struct encoder *encoder, const char *text, enum column_type type)
{
    g_autofree char *safe = display_safe(text);
    size_t room = encoder->long_name_bytes < BYTES_OF_LONG_NAMES ? LONGEST_NAME : ABBREVIATED_CHARS;
    g_autofree char *shown = type == COLUMN_NAME ? display_fit_name(safe, room) : NULL;
    int index = add_indexed(encoder->string_indices, encoder->strings, text,
                            json_object_new_string(shown ? shown : safe));
    if (shown && display_width(shown) > ABBREVIATED_CHARS) {
        encoder->long_name_bytes += strlen(shown);
        g_autofree char *key = g_strdup_printf("%d", index);
        g_autofree char *brief = display_fit_name(safe, ABBREVIATED_CHARS);
        json_object_object_add(encoder->abbreviations, key,
                               encode_text(encoder, brief, COLUMN_PROSE));
    }
    /* Whichever of these a short text is, the page can then explain it. */
    if (type == COLUMN_TEXT)
        for (enum glossary_kind kind = 0; kind <= GLOSSARY_PROBLEM; kind++)
            encoder_explain(encoder, kind, text);
    return index;
}

json_object *encode_text(struct encoder *encoder, const char *text, enum column_type type)
{
    if (!text)
        return NULL;
    if (type == COLUMN_PATH && encoder->directory && path_below(text, encoder->directory))
        text = path_below(text, encoder->directory);
    int index = find_index(encoder->string_indices, text);
    return json_object_new_int(index >= 0 ? index : add_text(encoder, text, type));
}

json_object *encode_sentences(struct encoder *encoder, const GPtrArray *sentences)
{
    json_object *array = json_object_new_array_ext((int)sentences->len + 1);
    for (guint i = 0; i < sentences->len; i++)
        json_object_array_add(array,
                              encode_text(encoder, g_ptr_array_index(sentences, i), COLUMN_PROSE));
    return array;
}

static json_object *encode_column(struct encoder *encoder, const struct column *column)
{
    json_object *object = json_object_new_object();
    add_string(object, "key", column->key);
    add_string(object, "heading", column->heading ? column->heading : "");
    add_string(object, "type", type_names[column->type]);
    json_object_object_add(object, "share", json_object_new_boolean(column->flags & COLUMN_SHARE));
    json_object_object_add(object, "signed",
                           json_object_new_boolean(column->flags & COLUMN_SIGNED));
    json_object_object_add(object, "optional",
                           json_object_new_boolean(column->flags & COLUMN_OPTIONAL));
    if (!column_is_textual(column->type))
        encoder_explain(encoder, GLOSSARY_FIGURE, column->key);
    return object;
}

static json_object *encode_layout(struct encoder *encoder, const struct table *table)
{
    g_autoptr(GString) key = g_string_new(table->key);
    g_string_append_printf(key, " %d", table->shape);
    for (size_t i = 0; i < table->column_count; i++)
        if (column_is_for_people(table, i))
            g_string_append_printf(key, "\n%s %d %s", table->columns[i].key, table->columns[i].type,
                                   table->columns[i].heading ? table->columns[i].heading : "");
    int index = find_index(encoder->layout_indices, key->str);
    if (index >= 0)
        return json_object_new_int(index);

    bool is_object = table->shape == SHAPE_OBJECT || table->shape == SHAPE_INLINE;
    json_object *layout = json_object_new_object();
    add_string(layout, "key", table->key ? table->key : "");
    add_string(layout, "shape",
               is_object                    ? "object"
               : table->shape == SHAPE_LIST ? "list"
                                            : "rows");
    json_object *columns = add_array(layout, "columns");
    for (size_t i = 0; i < table->column_count; i++)
        if (column_is_for_people(table, i))
            json_object_array_add(columns, encode_column(encoder, &table->columns[i]));
    return json_object_new_int(
        add_indexed(encoder->layout_indices, encoder->layouts, key->str, layout));
}

static json_object *encode_cell(struct encoder *encoder, const struct cell *cell,
                                const struct column *column)
{
    if (!cell->is_set)
        return NULL;
    json_object *value;
    if (column_is_textual(cell->type))
        value = encode_text(encoder, cell->text, cell->type);
    else if (cell->type == COLUMN_RATIO || cell->type == COLUMN_REAL)
        value = json_object_new_double(cell->real);
    else
        value = encode_number(cell->number);
    return cell->type == column->type
               ? value
               : TUPLE(value, json_object_new_string(type_names[cell->type]));
}

/* Two functions can have one name, so their rows end in a number that tells them apart. */
static json_object *encode_function_id(struct encoder *encoder, const struct row *row)
{
    const char *name = row_text(row, "symbol");
    name = name ? name : row_text(row, table_column(row->table, "name") ? "name" : "function");
    g_autofree char *key = g_strconcat(name ? name : "", "\n", row_text(row, "file"), NULL);
    int id = find_index(encoder->function_ids, key);
    if (id < 0) {
        id = (int)g_hash_table_size(encoder->function_ids);
        g_hash_table_insert(encoder->function_ids, g_steal_pointer(&key), GINT_TO_POINTER(id + 1));
    }
    return json_object_new_int(id);
}

static json_object *encode_table(struct encoder *encoder, const struct table *table)
{
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t column = 0; column < table->column_count; column++)
        if (column_is_for_people(table, column))
            g_array_append_val(shown, column);

    json_object *layout = encode_layout(encoder, table);
    json_object *rows = json_object_new_array_ext((int)table->rows->len + 1);
    int rests = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        const struct row *row = table_row(table, i);
        json_object *cells = json_object_new_array_ext((int)shown->len + 1);
        for (guint j = 0; j < shown->len; j++) {
            size_t column = g_array_index(shown, size_t, j);
            json_object_array_add(
                cells, encode_cell(encoder, &row->cells[column], &table->columns[column]));
        }
        if (!row->is_rest && table_column(table, "symbol"))
            json_object_array_add(cells, encode_function_id(encoder, row));
        json_object_array_add(rows, cells);
        rests = row->is_rest ? rests + 1 : 0;
    }
    json_object *title = encode_text(encoder, table->title, COLUMN_PROSE);
    return TUPLE(layout, title, json_object_new_int64(MAX(0, table->whole)), rows,
                 json_object_new_int(rests), encode_sentences(encoder, table->notes));
}

/* Other formats give people the totals in a sentence. */
static bool is_shown(const struct table *table)
{
    return table_is_for_people(table) || g_strcmp0(table->key, "totals") == 0;
}

json_object *encode_tables(struct encoder *encoder, const struct document *document)
{
    json_object *tables = json_object_new_array_ext((int)document->tables->len + 1);
    for (guint i = 0; i < document->tables->len; i++)
        if (is_shown(g_ptr_array_index(document->tables, i)))
            json_object_array_add(tables,
                                  encode_table(encoder, g_ptr_array_index(document->tables, i)));
    return tables;
}
