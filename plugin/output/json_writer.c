#include "plugin/output/json_writer.h"

#include "plugin/base/utf8.h"

#include <json-c/json.h>
#include <libiberty.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 24 }; /* with its sign and what surrounds it */

static void *allocated(void *memory)
{
    if (!memory)
        xmalloc_failed(1);
    return memory;
}

static json_object *put(json_object *parent, const char *key, json_object *value)
{
    const unsigned options = JSON_C_OBJECT_ADD_KEY_IS_NEW | JSON_C_OBJECT_KEY_IS_CONSTANT;
    if (key ? json_object_object_add_ex(parent, key, value, options)
            : json_object_array_add(parent, value))
        xmalloc_failed(1);
    return value;
}

json_object *put_root(void)
{
    return allocated(json_object_new_object());
}

json_object *put_object(json_object *parent, const char *key)
{
    return put(parent, key, put_root());
}

json_object *put_array(json_object *parent, const char *key)
{
    return put(parent, key, allocated(json_object_new_array()));
}

void put_text(json_object *parent, const char *key, const char *text)
{
    char *escaped = text && !utf8_is_ascii(text) ? utf8_escaped(text) : NULL;
    put(parent, key, text ? allocated(json_object_new_string(escaped ? escaped : text)) : NULL);
    free(escaped);
}

void replace_text(json_object *parent, const char *key, const char *ascii)
{
    if (!json_object_set_string(json_object_object_get(parent, key), ascii))
        xmalloc_failed(1);
}

void put_integer(json_object *parent, const char *key, int64_t value)
{
    put(parent, key, value == UNKNOWN ? NULL : allocated(json_object_new_int64(value)));
}

void put_boolean(json_object *parent, const char *key, bool value)
{
    put(parent, key, allocated(json_object_new_boolean(value)));
}

void put_cost(json_object *parent, const struct cost *cost)
{
    put_integer(parent, "cpu_ns", cost->cpu_ns);
    put_integer(parent, "wall_ns", cost_wall_ns(cost));
    put_integer(parent, "ggc_bytes", cost->ggc_bytes);
    put_integer(parent, "collections", cost->collections);
}

static json_object *add_column(struct table *table, size_t column)
{
    if (!table->object)
        table->object = put_object(table->parent, table->key);
    return table->columns[column] = put_array(table->object, table->names[column]);
}

static inline size_t take_column(struct table *table)
{
    size_t column = table->next_column;
    table->next_column = table->names[column + 1] ? column + 1 : 0;
    return column;
}

void table_text(struct table *table, const char *text)
{
    size_t column = take_column(table);
    put_text(table->columns[column] ? table->columns[column] : add_column(table, column), NULL,
             text);
}

/* An object and an snprintf() for each number would be most of the cost of a record. So a column
 * of integers is kept as its text, which json-c copies out as it is. */
static __attribute__((noinline)) void make_room(struct table *table, size_t column)
{
    struct digits *digits = &table->digits[column];
    json_object *array =
        table->columns[column] ? table->columns[column] : add_column(table, column);
    digits->capacity = 2 * digits->capacity + 4 * LONGEST_NUMBER;
    digits->text = xrealloc(digits->text, digits->capacity);
    json_object_set_serializer(array, json_object_userdata_to_json_string, digits->text, NULL);
}

/* Returns the end. */
static inline char *put_decimal(char *start, uint64_t number)
{
    char *end = start + 1;
    for (uint64_t limit = 10; number >= limit; limit *= 10)
        end++;
    for (char *at = end; at > start; number /= 10)
        *--at = (char)('0' + number % 10);
    return end;
}

void table_integer(struct table *table, int64_t value)
{
    size_t column = take_column(table);
    struct digits *digits = &table->digits[column];
    if (digits->capacity - digits->length < LONGEST_NUMBER)
        make_room(table, column);

    char *at = digits->text + digits->length;
    *at++ = digits->length ? ',' : '[';
    if (value == UNKNOWN) {
        at = stpcpy(at, "null");
    } else {
        if (value < 0)
            *at++ = '-';
        at = put_decimal(at, (uint64_t)llabs(value));
    }
    digits->length = (size_t)(at - digits->text);
    memcpy(at, "]", sizeof "]");
}

void table_integers(struct table *table, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        table_integer(table, values[i]);
}

const char *json_writer_text(json_object *root)
{
    return json_object_to_json_string_ext(root,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}
