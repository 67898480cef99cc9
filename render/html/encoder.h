/* Turns text and tables into the page's JSON, whose shape page/types.d.ts gives. Each string and
 * each list of columns is stored once, and each name that is used brings its explanation along. */
#pragma once

#include "lib/advice/glossary/glossary.h"
#include "lib/base/json_writer.h"
#include "render/document/document.h"

struct encoder {
    struct json_writer json; /* in the page's object, or in what the caller has opened there */
    struct encoder_tables *tables;
};

/* The rows of a table in the page, unless --top says otherwise. */
enum { PAGE_ROWS = 2000 };

/* Opens the page in TEXT. Paths below DIRECTORY, which may be NULL, become relative. */
struct encoder encoder_open(GString *text, const char *directory);
/* Adds `strings`, `abbreviations`, `layouts` and `glossary`, and closes the page. */
void encoder_close(struct encoder *encoder);

/* Each writes a value as the json_write functions do. TEXT, of a textual TYPE, becomes its index.
 */
void encode_text(struct encoder *encoder, const char *key, const char *text, enum column_type type);
void encode_sentences(struct encoder *encoder, const char *key, const GPtrArray *sentences);
/* Those of the document's tables that are for people. */
void encode_tables(struct encoder *encoder, const char *key, const struct document *document);

/* TEXT itself, made safe. It may be NULL. */
void write_safe_text(struct json_writer *json, const char *key, const char *text);

/* Brings along the explanation of what the glossary calls KEY, and the page NAME. */
void encoder_explain(struct encoder *encoder, enum glossary_kind kind, const char *key,
                     const char *name);
