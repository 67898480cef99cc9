/* Turns text and tables into the page's JSON, whose shape page/types.d.ts gives. Each string and
 * each list of columns is stored once, and each name that is used brings its explanation along. */
#ifndef PASSPROF_RENDER_HTML_ENCODER_H
#define PASSPROF_RENDER_HTML_ENCODER_H

#include <json-c/json.h>

#include "lib/advice/glossary/glossary.h"
#include "render/document/document.h"

struct encoder;

/* It adds `strings`, `abbreviations`, `layouts` and `glossary` to PAGE, and fills them as it goes.
 * Paths below DIRECTORY, which may be NULL, become relative. */
struct encoder *encoder_new(json_object *page, const char *directory);
void encoder_free(struct encoder *encoder);

/* The index of TEXT, of a textual TYPE, or NULL for NULL. */
json_object *encode_text(struct encoder *encoder, const char *text, enum column_type type);
json_object *encode_sentences(struct encoder *encoder, const GPtrArray *sentences);
/* Those of the document's tables that are for people. */
json_object *encode_tables(struct encoder *encoder, const struct document *document);

void encoder_explain(struct encoder *encoder, enum glossary_kind kind, const char *name);
/* The same for what the glossary calls KEY, and the page NAME. */
void encoder_explain_as(struct encoder *encoder, enum glossary_kind kind, const char *key,
                        const char *name);

/* NULL, which is JSON's null, for ABSENT. */
json_object *encode_number(int64_t number);

/* An array of COUNT values. */
json_object *encode_tuple(json_object *const *values, size_t count);
#define TUPLE(...)                                                                                 \
    encode_tuple((json_object *const[]){__VA_ARGS__},                                              \
                 sizeof((json_object *const[]){__VA_ARGS__}) / sizeof(json_object *))

/* Adds an empty array to OBJECT and returns it. */
json_object *add_array(json_object *object, const char *key);
/* TEXT may be NULL. */
void add_string(json_object *object, const char *key, const char *text);

#endif
