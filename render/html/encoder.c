#include "render/html/encoder.h"

#include "lib/base/hash.h"
#include "lib/base/names.h"
#include "render/document/display.h"

enum {
    ABBREVIATED_CHARS = 90,
    /* A name can run to megabytes, which nobody reads. */
    LONGEST_NAME = 1000,
    /* Past this, names are only abbreviated. Those of the costliest rows come first. */
    BYTES_OF_LONG_NAMES = 1000000,
};

struct explanation {
    const struct glossary_entry *entry;
    enum glossary_kind kind;
    GPtrArray *names;
};

/* What is collected on the way, and written last. The indexes hold each number plus 1. */
struct encoder_tables {
    const char *directory;
    size_t long_name_bytes;
    struct json_writer strings, abbreviations, layouts;
    GHashTable *string_index, *layout_index, *function_index;
    GHashTable *explained; /* a set of "kind name" */
    GArray *explanations;
};

static const char *const type_names[] = {
    [COLUMN_TEXT] = "text",   [COLUMN_NAME] = "name",       [COLUMN_PATH] = "path",
    [COLUMN_PROSE] = "prose", [COLUMN_COUNT] = "count",     [COLUMN_NS] = "ns",
    [COLUMN_BYTES] = "bytes", [COLUMN_BOOLEAN] = "boolean", [COLUMN_RATIO] = "ratio",
    [COLUMN_REAL] = "real",
};

void write_safe_text(struct json_writer *json, const char *key, const char *text)
{
    g_autofree char *safe = text ? display_safe(text) : NULL;
    json_write_text(json, key, safe);
}

struct encoder encoder_open(GString *text, const char *directory)
{
    struct encoder_tables *tables = g_new(struct encoder_tables, 1);
    *tables = (struct encoder_tables){
        .directory = directory,
        .strings.text = g_string_new(NULL),
        .abbreviations.text = g_string_new(NULL),
        .layouts.text = g_string_new(NULL),
        .string_index = g_hash_table_new_full(hash_string, g_str_equal, g_free, NULL),
        .layout_index = g_hash_table_new_full(hash_string, g_str_equal, g_free, NULL),
        .function_index = g_hash_table_new(NULL, NULL),
        .explained = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .explanations = g_array_new(FALSE, FALSE, sizeof(struct explanation)),
    };
    json_open_array(&tables->strings, NULL);
    json_open_object(&tables->abbreviations, NULL);
    json_open_array(&tables->layouts, NULL);
    struct encoder encoder = {{.text = text}, tables};
    json_open_object(&encoder.json, NULL);
    return encoder;
}

static void join_part(struct json_writer *json, const char *key, struct json_writer *part)
{
    json_close(part);
    json_write_verbatim(json, key, part->text->str);
    g_string_free(part->text, TRUE);
}

static void write_explanation(struct json_writer *json, const struct explanation *explanation)
{
    json_open_object(json, NULL);
    json_write_text(json, "kind", glossary_kind_name(explanation->kind));
    json_write_text(json, "summary", explanation->entry->summary);
    json_write_text(json, "detail", explanation->entry->detail);
    json_write_text(json, "large_when", explanation->entry->large_when);
    json_write_text(json, "advice", explanation->entry->advice);
    json_open_array(json, "names");
    for (guint i = 0; i < explanation->names->len; i++)
        write_safe_text(json, NULL, g_ptr_array_index(explanation->names, i));
    json_close(json);
    json_close(json);
    g_ptr_array_unref(explanation->names);
}

void encoder_close(struct encoder *encoder)
{
    struct encoder_tables *tables = encoder->tables;
    join_part(&encoder->json, "strings", &tables->strings);
    join_part(&encoder->json, "abbreviations", &tables->abbreviations);
    join_part(&encoder->json, "layouts", &tables->layouts);
    json_open_array(&encoder->json, "glossary");
    FOR_EACH_IN (struct explanation, explanation, tables->explanations)
        write_explanation(&encoder->json, explanation);
    json_close(&encoder->json);
    json_close(&encoder->json);
    g_hash_table_unref(tables->string_index);
    g_hash_table_unref(tables->layout_index);
    g_hash_table_unref(tables->function_index);
    g_hash_table_unref(tables->explained);
    g_array_unref(tables->explanations);
    g_free(tables);
}

void encoder_explain(struct encoder *encoder, enum glossary_kind kind, const char *key,
                     const char *name)
{
    GArray *all = encoder->tables->explanations;
    if (!g_hash_table_add(encoder->tables->explained, g_strdup_printf("%d %s", kind, name)))
        return;
    struct explanation wanted = {glossary_find(kind, key), kind, NULL};
    if (!wanted.entry)
        return;
    guint at = 0;
    while (at < all->len && g_array_index(all, struct explanation, at).entry != wanted.entry)
        at++;
    if (at == all->len) {
        wanted.names = g_ptr_array_new_with_free_func(g_free);
        g_array_append_val(all, wanted);
    }
    g_ptr_array_add(g_array_index(all, struct explanation, at).names, g_strdup(name));
}

static int find_index(GHashTable *index, const void *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(index, key)) - 1;
}

static int add_index(GHashTable *index, const void *key)
{
    int count = (int)g_hash_table_size(index);
    g_hash_table_insert(index, (gpointer)key, GINT_TO_POINTER(count + 1));
    return count;
}

static int index_of_text(struct encoder *encoder, const char *text, enum column_type type)
{
    struct encoder_tables *tables = encoder->tables;
    int index = find_index(tables->string_index, text);
    if (index >= 0)
        return index;
    index = add_index(tables->string_index, g_strdup(text));
    g_autofree char *safe = display_safe(text);
    size_t room = tables->long_name_bytes < BYTES_OF_LONG_NAMES ? LONGEST_NAME : ABBREVIATED_CHARS;
    g_autofree char *shown = type == COLUMN_NAME ? display_fit_name(safe, room) : NULL;
    json_write_text(&tables->strings, NULL, shown ? shown : safe);
    if (shown && display_width(shown) > ABBREVIATED_CHARS) {
        tables->long_name_bytes += strlen(shown);
        g_autofree char *brief = display_fit_name(safe, ABBREVIATED_CHARS);
        json_write_number(&tables->abbreviations, quantity_digits(index).text,
                          index_of_text(encoder, brief, COLUMN_PROSE));
    }
    /* Whichever of these a short text is, the page can then explain it. */
    for (enum glossary_kind kind = 0; type == COLUMN_TEXT && kind <= GLOSSARY_PROBLEM; kind++)
        encoder_explain(encoder, kind, text, text);
    return index;
}

void encode_text(struct encoder *encoder, const char *key, const char *text, enum column_type type)
{
    const char *directory = encoder->tables->directory;
    const char *below =
        text && type == COLUMN_PATH && directory ? path_below(text, directory) : NULL;
    json_write_number(&encoder->json, key,
                      text ? index_of_text(encoder, below ? below : text, type) : ABSENT);
}

void encode_sentences(struct encoder *encoder, const char *key, const GPtrArray *sentences)
{
    json_open_array(&encoder->json, key);
    for (guint i = 0; i < sentences->len; i++)
        encode_text(encoder, NULL, g_ptr_array_index(sentences, i), COLUMN_PROSE);
    json_close(&encoder->json);
}

static void encode_column(struct encoder *encoder, const struct column *column)
{
    struct json_writer *json = &encoder->tables->layouts;
    json_open_object(json, NULL);
    json_write_text(json, "key", column->key);
    json_write_text(json, "heading", column->heading ? column->heading : "");
    json_write_text(json, "type", type_names[column->type]);
    json_write_boolean(json, "share", column->flags & COLUMN_SHARE);
    json_write_boolean(json, "signed", column->flags & COLUMN_SIGNED);
    json_write_boolean(json, "optional", column->flags & COLUMN_OPTIONAL);
    json_close(json);
    if (!column_is_textual(column->type))
        encoder_explain(encoder, GLOSSARY_FIGURE, column->key, column->key);
}

/* SHOWN says which columns people see. */
static int index_of_layout(struct encoder *encoder, const struct table *table, const bool *shown)
{
    const char *shape = table_is_one_object(table)   ? "object"
                        : table->shape == SHAPE_LIST ? "list"
                                                     : "rows";
    g_autoptr(GString) key = g_string_append(g_string_new(table->key), shape);
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (shown[i])
            g_string_append(
                g_string_append_c(g_string_append(key, column->key), (char)(1 + column->type)),
                column->heading ? column->heading : "");
    }
    int index = find_index(encoder->tables->layout_index, key->str);
    if (index >= 0)
        return index;

    struct json_writer *json = &encoder->tables->layouts;
    json_open_object(json, NULL);
    json_write_text(json, "key", table->key ? table->key : "");
    json_write_text(json, "shape", shape);
    json_open_array(json, "columns");
    for (size_t i = 0; i < table->column_count; i++)
        if (shown[i])
            encode_column(encoder, &table->columns[i]);
    json_close(json);
    json_close(json);
    return add_index(encoder->tables->layout_index, g_strdup(key->str));
}

static void encode_cell(struct encoder *encoder, const struct cell *cell,
                        const struct column *column)
{
    struct json_writer *json = &encoder->json;
    bool is_odd = cell->is_set && cell->type != column->type;
    if (is_odd)
        json_open_array(json, NULL);
    if (!cell->is_set || column_is_textual(cell->type))
        encode_text(encoder, NULL, cell->is_set ? cell->text : NULL, cell->type);
    else if (cell->type == COLUMN_RATIO || cell->type == COLUMN_REAL)
        json_write_verbatim(json, NULL,
                            g_ascii_dtostr((char[G_ASCII_DTOSTR_BUF_SIZE]){0},
                                           G_ASCII_DTOSTR_BUF_SIZE, cell->real));
    else
        json_write_number(json, NULL, cell->number);
    if (is_odd) {
        json_write_text(json, NULL, type_names[cell->type]);
        json_close(json);
    }
}

static void encode_table(struct encoder *encoder, const struct table *table)
{
    struct json_writer *json = &encoder->json;
    g_autofree bool *shown = g_new0(bool, table->column_count);
    for (size_t column = 0; column < table->column_count; column++)
        shown[column] = column_is_for_people(table, column);
    /* Two functions can have one name, so their rows end in a number that tells them apart. */
    GHashTable *functions = table_column(table, "symbol") ? encoder->tables->function_index : NULL;

    json_open_array(json, NULL);
    json_write_number(json, NULL, index_of_layout(encoder, table, shown));
    encode_text(encoder, NULL, table->title, COLUMN_PROSE);
    json_write_number(json, NULL, MAX(0, table->whole));
    json_open_array(json, NULL);
    int rests = 0;
    FOR_EACH (const struct row, row, table->rows) {
        json_open_array(json, NULL);
        for (size_t column = 0; column < table->column_count; column++)
            if (shown[column])
                encode_cell(encoder, &row->cells[column], &table->columns[column]);
        if (functions && row->subject) {
            int index = find_index(functions, row->subject);
            json_write_number(json, NULL, index >= 0 ? index : add_index(functions, row->subject));
        }
        json_close(json);
        rests = row->is_rest ? rests + 1 : 0;
    }
    json_close(json);
    json_write_number(json, NULL, rests);
    encode_sentences(encoder, NULL, table->notes);
    json_close(json);
}

void encode_tables(struct encoder *encoder, const char *key, const struct document *document)
{
    json_open_array(&encoder->json, key);
    FOR_EACH (const struct table, table, document->tables) {
        /* Other formats give people the totals in a sentence. */
        if (table_is_for_people(table) || g_strcmp0(table->key, "totals") == 0)
            encode_table(encoder, table);
    }
    json_close(&encoder->json);
}
