/* json-c's tokener on an arena. Nearly all of the tool's time is json-c's, and much of that would
 * be malloc() and free(). So the build renames those calls in its copy of libjson-c.a (see
 * json-c.syms), and a document is dropped whole when the next one is parsed.
 *
 * A parsed document is read-only: never change it, print it or json_object_put() it. Outside
 * json_parser_parse() json-c works as usual. Use one parser per thread. */
#ifndef PASSPROF_LIB_JSON_PARSER_H
#define PASSPROF_LIB_JSON_PARSER_H

#include <glib.h>

struct json_object;
struct json_parser;

struct json_parser *json_parser_new(void);
void json_parser_free(struct json_parser *parser);

/* TEXT is one JSON value in UTF-8, within the limits of limits.h. A byte order mark and white
 * space around it are allowed. The result does not point into TEXT. */
struct json_object *json_parser_parse(struct json_parser *parser, const char *text, size_t length,
                                      GError **error);

/* Uninitialised memory that lasts as long as the document. */
void *json_parser_alloc(struct json_parser *parser, size_t count, size_t size);

/* The string at KEY, or NULL if JSON is no object or has no string there. */
const char *json_text_at(struct json_object *json, const char *key);

#endif
