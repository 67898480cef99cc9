#include "lib/base/json_writer.h"

#include <json-c/json.h>
#include <string.h>

#include "lib/base/quantity.h"
#include "lib/base/utf8.h"

/* Makes room for SIZE more bytes. GLib's own appending would be most of the time. */
static char *extend(GString *text, size_t size)
{
    size_t length = text->len;
    if (length + size >= text->allocated_len)
        g_string_set_size(text, length + size);
    text->len = length + size;
    text->str[text->len] = '\0';
    return text->str + length;
}

static void append(GString *text, const char *bytes, size_t size)
{
    memcpy(extend(text, size), bytes, size);
}

static void append_string(GString *text, const char *string)
{
    size_t length = strlen(string);
    if (ascii_is_printable(string) && !memchr(string, '"', length) &&
        !memchr(string, '\\', length)) {
        char *quoted = extend(text, length + 2);
        memcpy(quoted + 1, string, length + 1);
        quoted[0] = quoted[length + 1] = '"';
        return;
    }
    g_autofree char *valid = utf8_escape_invalid(string);
    struct json_object *json = json_object_new_string(valid);
    g_string_append(text, json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(json);
}

static void start_line(struct json_writer *json)
{
    size_t indent = json->is_spaced ? 2 * (size_t)json->depth : 0;
    append(json->text, "\n", 1);
    memset(extend(json->text, indent), ' ', indent);
}

static void start_value(struct json_writer *json, const char *key)
{
    struct json_level *level = &json->levels[json->depth];
    if (level->has_members)
        append(json->text, ", ", 1 + (json->is_spaced && !level->is_in_lines));
    if (level->is_in_lines)
        start_line(json);
    level->has_members = json->depth > 0;
    if (key) {
        append_string(json->text, key);
        append(json->text, ": ", 1 + json->is_spaced);
    }
}

void json_write_verbatim(struct json_writer *json, const char *key, const char *value)
{
    start_value(json, key);
    append(json->text, value, strlen(value));
}

static void open_level(struct json_writer *json, const char *key, const char *opener, char closer)
{
    json_write_verbatim(json, key, opener);
    g_assert(json->depth + 1 < (int)G_N_ELEMENTS(json->levels));
    json->levels[++json->depth] = (struct json_level){.closer = closer};
}

void json_open_object(struct json_writer *json, const char *key)
{
    open_level(json, key, "{", '}');
}

void json_open_array(struct json_writer *json, const char *key)
{
    open_level(json, key, "[", ']');
}

void json_use_lines(struct json_writer *json)
{
    json->levels[json->depth].is_in_lines = true;
}

void json_close(struct json_writer *json)
{
    struct json_level level = json->levels[json->depth--];
    if (level.is_in_lines && level.has_members)
        start_line(json);
    append(json->text, &level.closer, 1);
}

void json_write_text(struct json_writer *json, const char *key, const char *text)
{
    json_write_verbatim(json, key, text ? "" : "null");
    if (text)
        append_string(json->text, text);
}

void json_write_number(struct json_writer *json, const char *key, int64_t number)
{
    json_write_verbatim(json, key, number == ABSENT ? "null" : quantity_digits(number).text);
}

void json_write_boolean(struct json_writer *json, const char *key, bool value)
{
    json_write_verbatim(json, key, value ? "true" : "false");
}

struct json_writer json_continue(const struct json_writer *json, GString *text)
{
    struct json_writer part = *json;
    part.text = text;
    part.levels[part.depth].has_members = true;
    return part;
}

void json_flush(struct json_writer *json, FILE *out)
{
    if (json->depth == 0)
        append(json->text, "\n", 1);
    fwrite_unlocked(json->text->str, 1, json->text->len, out);
    g_string_truncate(json->text, 0);
}
