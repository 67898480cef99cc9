/* The one way in which the tool writes JSON. It appends as it goes, so that a table of millions of
 * rows needs no second copy in memory, and json-c escapes the strings.
 *
 *   struct json_writer json = {.text = text};
 *   json_open_object(&json, NULL);
 *   json_write_text(&json, "name", name);
 *   json_close(&json);
 *
 * KEY is NULL for an element of an array. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#include "lib/base/cost.h"

struct json_writer {
    GString *text;
    bool is_spaced; /* a space follows each comma and colon, and lines are indented */
    int depth;
    struct json_level {
        char closer;
        bool has_members, is_in_lines;
    } levels[12];
};

void json_open_object(struct json_writer *json, const char *key);
void json_open_array(struct json_writer *json, const char *key);
/* Gives each member of what has just been opened a line of its own. */
void json_use_lines(struct json_writer *json);
void json_close(struct json_writer *json);

/* NULL and ABSENT become null. Bytes that are not UTF-8 are spelled out. */
void json_write_text(struct json_writer *json, const char *key, const char *text);
void json_write_number(struct json_writer *json, const char *key, int64_t number);
void json_write_boolean(struct json_writer *json, const char *key, bool value);
/* VALUE is JSON already. */
void json_write_verbatim(struct json_writer *json, const char *key, const char *value);

/* A writer of further members for what JSON has open. Its TEXT is to be joined on after some. */
struct json_writer json_continue(const struct json_writer *json, GString *text);

/* Moves the text so far to OUT, with a newline if the document is complete. */
void json_flush(struct json_writer *json, FILE *out);
