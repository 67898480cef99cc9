/* From json-c's tree to a struct record, by the descriptions in record_fields.h. */
#include <json-c/json.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/utf8.h"
#include "lib/record/record.h"
#include "passprof/format.h"

enum field_kind {
    KIND_TEXT,
    KIND_AMOUNT,
    KIND_SIGNED,
    KIND_INSTANT,
    KIND_FLAG,
    KIND_PHASE,
    KIND_PASS,
    KIND_FUNCTION,
    KIND_PATH,
    KIND_CELL,
    KIND_INCLUDE,
    KIND_TEMPLATE,
    KIND_INSTANTIATION,
};

enum presence { REQUIRED, NULLABLE };

struct field {
    const char *key; /* NULL ends a list */
    enum field_kind kind;
    enum presence presence;
    size_t offset;
};

#define DESCRIBE_FIELD(S, kind, key, presence) {#key, KIND_##kind, presence, offsetof(S, key)},
#define DESCRIBE(name)                                                                             \
    static const struct field name##_fields[] = {                                                  \
        FIELDS_##name(DESCRIBE_FIELD, struct record_##name){0}};
#define DESCRIBE_OBJECT(name, presence) DESCRIBE(name)

RECORD_OBJECTS(DESCRIBE_OBJECT)
RECORD_TABLES(DESCRIBE)
DESCRIBE(peak)
DESCRIBE(period)
DESCRIBE(phase)
DESCRIBE(snapshot)
DESCRIBE(top_functions)
DESCRIBE(unavailable)

/* After the first error the rest of the decoding goes on harmlessly, and the record is dropped. */
struct decoder {
    struct json_parser *parser;
    struct record *record;
    GError *error;
};

struct range {
    int64_t low, high;
};

static struct range range_of(const struct record *record, enum field_kind kind)
{
    const int64_t ends[] = {
        [KIND_AMOUNT] = MAX_FIGURE,
        [KIND_SIGNED] = MAX_FIGURE,
        [KIND_INSTANT] = INT64_MAX / 2,
        [KIND_FLAG] = 2,
        [KIND_PHASE] = (int64_t)record->phase_count,
        [KIND_PASS] = (int64_t)record->passes.rows,
        [KIND_FUNCTION] = (int64_t)record->functions.rows,
        [KIND_PATH] = (int64_t)record->files.count,
        [KIND_CELL] = (int64_t)record->cells.rows,
        [KIND_INCLUDE] = (int64_t)record->includes.rows,
        [KIND_TEMPLATE] = (int64_t)record->templates.rows,
        [KIND_INSTANTIATION] = (int64_t)record->instantiations.rows,
    };
    return (struct range){kind == KIND_SIGNED ? -MAX_FIGURE : 0, ends[kind] - 1};
}

static void reject(struct decoder *decoder, const char *parent, const char *key,
                   const char *expected, struct json_object *found)
{
    if (decoder->error)
        return;
    g_autofree char *what =
        !found ? g_strdup("null or missing")
        : json_object_is_type(found, json_type_int)
            ? g_strdup_printf("%" PRId64, json_object_get_int64(found))
            : g_strdup_printf("of type %s", json_type_to_name(json_object_get_type(found)));
    fail(&decoder->error, "`%s%s%s` should be %s, but is %s", parent, *parent && *key ? "." : "",
         key, expected, what);
}

/* NULL if the key is null, missing or wrong. */
static struct json_object *member(struct decoder *decoder, struct json_object *json,
                                  const char *parent, const char *key, enum json_type type,
                                  enum presence presence)
{
    struct json_object *value = NULL;
    json_object_object_get_ex(json, key, &value);
    if (json_object_is_type(value, type))
        return value;
    if (value || presence == REQUIRED)
        reject(decoder, parent, key, type == json_type_array ? "an array" : "an object", value);
    return NULL;
}

static const char *decode_text(struct decoder *decoder, const char *parent,
                               const struct field *field, struct json_object *json)
{
    if (!json_object_is_type(json, json_type_string)) {
        if (json || field->presence == REQUIRED)
            reject(decoder, parent, field->key, "a string", json);
        return NULL;
    }
    const char *text = json_object_get_string(json);
    if (utf8_is_valid(text, (size_t)json_object_get_string_len(json)))
        return text;
    g_autofree char *escaped = utf8_escape_invalid(text);
    size_t size = strlen(escaped) + 1;
    return memcpy(json_parser_alloc(decoder->parser, size, 1), escaped, size);
}

static G_GNUC_NO_INLINE int64_t decode_unusual_number(struct decoder *decoder, const char *parent,
                                                      const struct field *field, struct range range,
                                                      struct json_object *json)
{
    if (!json && field->presence == NULLABLE)
        return ABSENT;
    if (field->kind == KIND_FLAG && json_object_is_type(json, json_type_boolean))
        return json_object_get_boolean(json);
    /* Tools that hold numbers as doubles, such as jq, may write 1e+18. */
    if (json_object_is_type(json, json_type_double)) {
        double value = json_object_get_double(json);
        if (value >= (double)range.low && value <= (double)range.high &&
            value == (double)(int64_t)value)
            return (int64_t)value;
    }
    g_autofree char *expected =
        field->kind == KIND_FLAG ? g_strdup("true or false")
        : field->kind >= KIND_PHASE
            ? g_strdup_printf("the index of one of %" PRId64 " rows", range.high + 1)
            : g_strdup_printf("a whole number from %" PRId64 " to %" PRId64, range.low, range.high);
    reject(decoder, parent, field->key, expected, json);
    return ABSENT;
}

static inline int64_t decode_number(struct decoder *decoder, const char *parent,
                                    const struct field *field, struct range range,
                                    struct json_object *json)
{
    if (json_object_is_type(json, json_type_int)) {
        int64_t value = json_object_get_int64(json);
        if (value >= range.low && value <= range.high)
            return value;
    }
    return decode_unusual_number(decoder, parent, field, range, json);
}

/* If JSON is NULL, every member is null. */
static void decode_object(struct decoder *decoder, const char *name, struct json_object *json,
                          const struct field *fields, void *object)
{
    for (const struct field *field = fields; field->key; field++) {
        void *slot = (char *)object + field->offset;
        struct json_object *value = NULL;
        json_object_object_get_ex(json, field->key, &value);
        if (field->kind == KIND_TEXT)
            *(const char **)slot = json ? decode_text(decoder, name, field, value) : NULL;
        else
            *(int64_t *)slot = json ? decode_number(decoder, name, field,
                                                    range_of(decoder->record, field->kind), value)
                                    : ABSENT;
    }
}

static void decode_member(struct decoder *decoder, struct json_object *json, const char *key,
                          enum presence presence, const struct field *fields, void *object)
{
    decode_object(decoder, key, member(decoder, json, "", key, json_type_object, presence), fields,
                  object);
}

static size_t length_of(struct json_object *array)
{
    return array ? json_object_array_length(array) : 0;
}

/* If ARRAY is NULL, every row is null. */
static const void *decode_column(struct decoder *decoder, const char *table,
                                 const struct field *field, struct json_object *array, size_t rows)
{
    void **items = array ? json_object_get_array(array)->array : NULL;
    if (field->kind == KIND_TEXT) {
        const char **texts = json_parser_alloc(decoder->parser, rows, sizeof *texts);
        for (size_t i = 0; i < rows; i++)
            texts[i] = items ? decode_text(decoder, table, field, items[i]) : NULL;
        return texts;
    }
    struct range range = range_of(decoder->record, field->kind);
    int64_t *numbers = json_parser_alloc(decoder->parser, rows, sizeof *numbers);
    for (size_t i = 0; i < rows && !decoder->error; i++)
        numbers[i] = items ? decode_number(decoder, table, field, range, items[i]) : ABSENT;
    return numbers;
}

/* TABLE is a zeroed struct from DECLARE_TABLE, which begins with its number of rows. */
static void decode_table(struct decoder *decoder, struct json_object *parent, const char *name,
                         const struct field *fields, void *table)
{
    struct json_object *json = member(decoder, parent, "", name, json_type_object, NULLABLE);
    if (!json)
        return;
    size_t *rows = table;
    *rows = length_of(member(decoder, json, name, fields->key, json_type_array, REQUIRED));
    for (const struct field *field = fields; field->key && !decoder->error; field++) {
        struct json_object *array =
            member(decoder, json, name, field->key, json_type_array, field->presence);
        if (array && length_of(array) != *rows)
            fail(&decoder->error, "`%s.%s` has %zu rows, but `%s.%s` has %zu", name, field->key,
                 length_of(array), name, fields->key, *rows);
        else
            *(const void **)((char *)table + field->offset) =
                decode_column(decoder, name, field, array, *rows);
    }
}

static struct record_strings decode_strings(struct decoder *decoder, struct json_object *json,
                                            const char *key)
{
    struct json_object *array = member(decoder, json, "", key, json_type_array, NULLABLE);
    struct field item = {"", KIND_TEXT, REQUIRED, 0};
    size_t count = length_of(array);
    return (struct record_strings){count, decode_column(decoder, key, &item, array, count)};
}

static void *decode_list(struct decoder *decoder, struct json_object *json, const char *key,
                         const struct field *fields, size_t item_size, size_t *count)
{
    struct json_object *array = member(decoder, json, "", key, json_type_array, NULLABLE);
    *count = length_of(array);
    for (size_t i = 0; i < *count; i++) {
        struct json_object *item = json_object_array_get_idx(array, i);
        if (!json_object_is_type(item, json_type_object)) {
            reject(decoder, key, "", "a list of objects", item);
            *count = 0;
        }
    }
    char *items = json_parser_alloc(decoder->parser, *count, item_size);
    memset(items, 0, *count * item_size);
    for (size_t i = 0; i < *count; i++)
        decode_object(decoder, key, json_object_array_get_idx(array, i), fields,
                      items + i * item_size);
    return items;
}

static void decode_snapshots(struct decoder *decoder, struct json_object *json)
{
    struct record *record = decoder->record;
    struct record_snapshot *snapshots = decode_list(decoder, json, "snapshots", snapshot_fields,
                                                    sizeof *snapshots, &record->snapshot_count);
    for (size_t i = 0; i < record->snapshot_count; i++) {
        struct json_object *item =
            json_object_array_get_idx(json_object_object_get(json, "snapshots"), i);
        decode_member(decoder, item, "so_far", NULLABLE, period_fields, &snapshots[i].so_far);
        decode_member(decoder, item, "period", NULLABLE, period_fields, &snapshots[i].period);
        decode_table(decoder, item, "top_functions", top_functions_fields,
                     &snapshots[i].top_functions);
    }
    record->snapshots = snapshots;
}

static void decode_head(struct decoder *decoder, struct json_object *json)
{
    static const struct field version_field = {"version", KIND_AMOUNT, REQUIRED, 0};
    static const struct field start_field[] = {
        {"start_unix_ns", KIND_INSTANT, REQUIRED, offsetof(struct record, start_unix_ns)}, {0}};

    int64_t version = decode_number(decoder, "", &version_field, (struct range){1, INT32_MAX},
                                    json_object_object_get(json, "version"));
    if (version > PASSPROF_FORMAT_VERSION)
        fail(&decoder->error,
             "its format is version %" PRId64 ", and this passprof reads up to version %d: "
             "update passprof",
             version, PASSPROF_FORMAT_VERSION);
    decode_object(decoder, "", json, start_field, decoder->record);

    const char *status = json_text_at(json, "status");
    for (enum unit_status known = UNIT_OK; known <= UNIT_RUNNING; known++) {
        decoder->record->status = known;
        if (g_strcmp0(status, unit_status_name(known)) == 0)
            return;
    }
    if (!decoder->error)
        fail(&decoder->error, "`status` should be ok, error, crashed, killed or running");
}

static void decode_body(struct decoder *decoder, struct json_object *json)
{
    struct record *record = decoder->record;
#define DECODE_OBJECT(name, presence)                                                              \
    decode_member(decoder, json, #name, presence, name##_fields, &record->name);
#define DECODE_TABLE(name) decode_table(decoder, json, #name, name##_fields, &record->name);

    RECORD_OBJECTS(DECODE_OBJECT)
    if (unit_status_is_finished(record->status)) {
        member(decoder, json, "", "phases", json_type_array, REQUIRED);
        member(decoder, json, "", "passes", json_type_object, REQUIRED);
    }
    decode_member(decoder, json_object_object_get(json, "memory"), "peak", NULLABLE, peak_fields,
                  &record->peak);
    record->flags = decode_strings(decoder, json, "flags");
    record->files = decode_strings(decoder, json, "files");
    record->phases = decode_list(decoder, json, "phases", phase_fields, sizeof *record->phases,
                                 &record->phase_count);
    record->unavailable = decode_list(decoder, json, "unavailable", unavailable_fields,
                                      sizeof *record->unavailable, &record->unavailable_count);
    RECORD_TABLES(DECODE_TABLE)
    decode_snapshots(decoder, json);
}

static bool check_include_tree(struct json_parser *parser, const struct record_includes *includes,
                               GError **error)
{
    int *depths = json_parser_alloc(parser, includes->rows, sizeof *depths);
    for (size_t i = 0; i < includes->rows; i++) {
        int64_t parent = includes->parent[i];
        if (parent >= (int64_t)i)
            return fail(error, "row %zu of `includes` comes before its parent", i);
        depths[i] = parent == ABSENT ? 0 : depths[parent] + 1;
        if (depths[i] > MAX_INCLUDE_DEPTH)
            return fail(error, "`includes` is nested deeper than the limit of %d",
                        MAX_INCLUDE_DEPTH);
    }
    return true;
}

static const struct cost *join_costs(struct json_parser *parser, size_t rows, const int64_t *cpu_ns,
                                     const int64_t *ggc_bytes, size_t extra_rows,
                                     const int64_t *row, const int64_t *wait_ns,
                                     const int64_t *collections)
{
    struct cost *costs = json_parser_alloc(parser, rows, sizeof *costs);
    for (size_t i = 0; i < rows; i++)
        costs[i] = (struct cost){cpu_ns[i], cpu_ns[i], ggc_bytes[i], 0};
    for (size_t i = 0; i < extra_rows; i++) {
        costs[row[i]].wall_ns += wait_ns[i];
        costs[row[i]].collections += collections[i];
    }
    return costs;
}

#define JOIN_COSTS(parser, table, extras)                                                          \
    join_costs(parser, (table).rows, (table).cpu_ns, (table).ggc_bytes, (extras).rows,             \
               (extras).row, (extras).wait_ns, (extras).collections)

static void join_sparse_tables(struct json_parser *parser, struct record *record)
{
    record->pass_costs = JOIN_COSTS(parser, record->passes, record->pass_extras);
    record->function_costs = JOIN_COSTS(parser, record->functions, record->function_extras);
    record->cell_costs = JOIN_COSTS(parser, record->cells, record->cell_extras);

    const char **names = json_parser_alloc(parser, record->functions.rows, sizeof *names);
    memset((void *)names, 0, record->functions.rows * sizeof *names);
    for (size_t i = 0; i < record->function_names.rows; i++)
        names[record->function_names.function[i]] = record->function_names.name[i];
    record->source_names = names;
}

static bool claims_to_be_record(struct json_object *json)
{
    return g_strcmp0(json_text_at(json, "format"), PASSPROF_FORMAT_NAME) == 0;
}

const struct record *record_decode(struct json_parser *parser, struct json_object *json,
                                   GError **error)
{
    if (json_object_is_type(json, json_type_array) &&
        claims_to_be_record(json_object_array_get_idx(json, 0))) {
        fail(error, "it is an array of records: `jq -c '.[]'` makes a bundle of it");
        return NULL;
    }
    if (!claims_to_be_record(json)) {
        g_set_error_literal(error, PASSPROF_ERROR, ERROR_FOREIGN,
                            "it is JSON, but its `format` is not \"" PASSPROF_FORMAT_NAME "\"");
        return NULL;
    }
    struct record *record = json_parser_alloc(parser, 1, sizeof *record);
    *record = (struct record){0};
    struct decoder decoder = {parser, record, NULL};

    decode_head(&decoder, json);
    if (!decoder.error)
        decode_body(&decoder, json);
    if (decoder.error || !check_include_tree(parser, &record->includes, &decoder.error)) {
        g_propagate_error(error, decoder.error);
        return NULL;
    }
    join_sparse_tables(parser, record);
    return record;
}
