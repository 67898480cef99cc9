/* From a text as people really save it to JSON values, or to a message that says what is wrong
 * with it. Use one parser per thread. */
#pragma once

#include "lib/base/error.h"
#include "lib/record/json_reader.h"

typedef struct json_parser {
    struct json_reader *reader;
    GPtrArray *blocks;
} JsonParser;

struct json_parser *json_parser_new(void);
void json_parser_free(struct json_parser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonParser, json_parser_free)

/* TEXT is one object or array, within the limits of limits.h. It loses its byte order mark and
 * the white space at its end, and bytes that are not UTF-8 are spelled out in it. ROOT does not
 * point into it. */
bool json_parser_parse(struct json_parser *parser, GString *text, struct json_value *root,
                       GError **error);

/* Uninitialised memory that lasts as long as the document. */
void *json_parser_alloc(struct json_parser *parser, size_t count, size_t size);

/* The string at KEY, or NULL if JSON is no object or has no string there. */
const char *json_text_at(struct json_value json, const char *key);
