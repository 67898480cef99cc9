/* The binding to simdjson, which is the tool's only parser. It hands values over and decides
 * nothing. json_reader.cc is the tool's only C++. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum json_kind {
    JSON_NULL, /* or missing */
    JSON_BOOLEAN,
    JSON_INTEGER,
    JSON_REAL,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
};

/* It lasts until its reader is used again. */
struct json_value {
    enum json_kind kind;
    union {
        int64_t integer; /* also of a boolean */
        double real;
        const char *string;
        void *place[2]; /* of an array or object */
    };
};

enum json_result { JSON_READ, JSON_NOT_UTF8, JSON_TOO_DEEP, JSON_NO_MEMORY, JSON_MALFORMED };

/* A text must be followed by this many bytes that may be read. */
enum { JSON_PADDING = 64 };

struct json_reader;
struct json_reader *json_reader_new(void);
void json_reader_free(struct json_reader *reader);

enum json_result json_read(struct json_reader *reader, const char *text, size_t length,
                           size_t max_depth, struct json_value *root);

/* What is no object has no members, and what is no array no elements. */
struct json_value json_member(struct json_value object, const char *key);
size_t json_length(struct json_value array);

/* Each stores the first elements of ARRAY, for as long as they are of its kind or null, and returns
 * how many there were. Null is stored as INT64_MIN or NULL. */
size_t json_integers(struct json_value array, int64_t *integers);
size_t json_strings(struct json_value array, const char **strings);

/* Calls VISIT for each element, until it returns false. */
void json_each(struct json_value array, bool (*visit)(void *context, struct json_value element),
               void *context);

/* OBJECT on one line, without its member KEY. It lasts until the next call. */
const char *json_print_without(struct json_reader *reader, struct json_value object,
                               const char *key);

#ifdef __cplusplus
}
#endif
