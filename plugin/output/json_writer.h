/* Builds the record's objects and tables with json-c. UNKNOWN and NULL become null, and text that
 * is not UTF-8 is escaped. Keys must be string constants. */
#pragma once

#include "plugin/account/cost.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct json_object json_object;

json_object *put_root(void);

/* Each adds a member to an object or, with a NULL key, an element to an array. */
json_object *put_object(json_object *parent, const char *key);
json_object *put_array(json_object *parent, const char *key);
void put_text(json_object *parent, const char *key, const char *text);
void replace_text(json_object *parent, const char *key, const char *ascii);
void put_integer(json_object *parent, const char *key, int64_t value);
void put_boolean(json_object *parent, const char *key, bool value);

/* The four members that the format calls COST. */
void put_cost(json_object *parent, const struct cost *cost);

enum { TABLE_MOST_COLUMNS = 8 };

/* A table is filled cell by cell, row after row, and only appears once it has a cell. */
struct table {
    json_object *parent;
    const char *key;
    const char *names[TABLE_MOST_COLUMNS + 1];
    json_object *object;
    json_object *columns[TABLE_MOST_COLUMNS];
    struct digits {
        char *text;
        size_t length; /* without the closing bracket */
        size_t capacity;
    } digits[TABLE_MOST_COLUMNS];
    size_t next_column;
};

#define TABLE(parent_object, table_key, ...)                                                       \
    ((struct table){.parent = (parent_object), .key = (table_key), .names = {__VA_ARGS__}})

void table_text(struct table *table, const char *text);
void table_integer(struct table *table, int64_t value);

void table_integers(struct table *table, const int64_t *values, size_t count);

/* Several cells at once. */
#define TABLE_INTEGERS(table, ...)                                                                 \
    table_integers(table, (const int64_t[]){__VA_ARGS__},                                          \
                   sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* The document on one line. It belongs to ROOT. NULL if memory ran out. */
const char *json_writer_text(json_object *root);
