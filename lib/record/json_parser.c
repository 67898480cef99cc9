#include "lib/record/json_parser.h"

#include <json-c/json.h>
#include <locale.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/error.h"
#include "lib/base/limits.h"

#define BLOCK_BYTES (2 * MIB)

struct json_parser {
    char *next, *end;
    char *first_block; /* kept from one document to the next */
    GPtrArray *more_blocks;
    size_t budget; /* what more_blocks may still take */
    jmp_buf out_of_memory;
};

/* Set while this thread is in the tokener. */
static _Thread_local struct json_parser *parsing;

struct json_parser *json_parser_new(void)
{
    struct json_parser *parser = g_new0(struct json_parser, 1);
    parser->first_block = g_malloc(BLOCK_BYTES);
    parser->more_blocks = g_ptr_array_new_with_free_func(g_free);
    return parser;
}

void json_parser_free(struct json_parser *parser)
{
    g_ptr_array_unref(parser->more_blocks);
    g_free(parser->first_block);
    g_free(parser);
}

static G_GNUC_NO_INLINE void add_block(struct json_parser *parser, size_t at_least)
{
    size_t size = MAX(at_least, BLOCK_BYTES);
    char *block = NULL;
    if (!parsing)
        block = g_malloc(size);
    else if (size <= parser->budget && (block = g_try_malloc(size)))
        parser->budget -= size;
    else /* json-c does not survive every failed allocation, and owns nothing outside the arena */
        longjmp(parser->out_of_memory, 1);
    g_ptr_array_add(parser->more_blocks, block);
    parser->next = block;
    parser->end = block + size;
}

/* Each allocation follows its size, which realloc needs. */
static inline void *allocate(struct json_parser *parser, size_t size)
{
    size_t whole = sizeof(size_t) + ((size + 7) & ~(size_t)7);
    if (G_UNLIKELY(whole > (size_t)(parser->end - parser->next)))
        add_block(parser, whole);
    size_t *header = (size_t *)parser->next;
    parser->next += whole;
    *header = size;
    return header + 1;
}

void *json_parser_alloc(struct json_parser *parser, size_t count, size_t size)
{
    return allocate(parser, count * size);
}

void *json_hook_malloc(size_t size)
{
    return parsing ? allocate(parsing, size) : malloc(size);
}

void *json_hook_calloc(size_t count, size_t size)
{
    return parsing ? memset(allocate(parsing, count * size), 0, count * size) : calloc(count, size);
}

void *json_hook_realloc(void *old, size_t size)
{
    if (!parsing)
        return realloc(old, size);
    if (!old)
        return allocate(parsing, size);
    size_t old_size = ((size_t *)old)[-1];
    return size <= old_size ? old : memcpy(allocate(parsing, size), old, old_size);
}

char *json_hook_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    return parsing ? memcpy(allocate(parsing, size), text, size) : strdup(text);
}

void json_hook_free(void *memory)
{
    if (!parsing)
        free(memory);
}

/* The tokener switches to the "C" numeric locale on each call, under a lock that all threads
 * share. The tool never leaves that locale. */
locale_t json_hook_duplocale(locale_t locale)
{
    return locale;
}

locale_t json_hook_newlocale(int mask G_GNUC_UNUSED, const char *name G_GNUC_UNUSED, locale_t base)
{
    return base;
}

locale_t json_hook_uselocale(locale_t locale G_GNUC_UNUSED)
{
    return LC_GLOBAL_LOCALE;
}

void json_hook_freelocale(locale_t locale G_GNUC_UNUSED)
{
}

/* A record is mostly short numbers, on which libc's general routine takes a tenth of all time. */
unsigned long long json_hook_strtoull(const char *text, char **end, int base)
{
    unsigned long long value = 0;
    size_t length = 0;
    for (unsigned digit; (digit = (unsigned char)text[length] - (unsigned)'0') < 10; length++)
        value = value * 10 + digit;
    if (base != 10 || !end || length == 0 || length > 19)
        return strtoull(text, end, base);
    *end = (char *)text + length;
    return value;
}

static struct json_object *tokenise(const char *text, size_t length, GError **error)
{
    struct json_tokener *tokener = json_tokener_new_ex(MAX_JSON_DEPTH);
    struct json_object *json = json_tokener_parse_ex(tokener, text, (int)length);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);

    if (cause == json_tokener_continue && !memchr(text, '{', length) && !memchr(text, '[', length))
        fail(error, "it is not a JSON object");
    else if (cause == json_tokener_continue)
        fail(error, "it is cut short: the JSON breaks off after %zu bytes", length);
    else if (cause == json_tokener_error_depth)
        fail(error, "it is nested deeper than the limit of %d levels", MAX_JSON_DEPTH);
    else if (cause != json_tokener_success)
        fail(error, "it is not JSON: %s at byte %zu", json_tokener_error_desc(cause), end);
    else if (end < length)
        fail(error, "other text follows the JSON at byte %zu", end);
    else if (!json)
        fail(error, "it holds only null");
    else
        return json;
    return NULL;
}

static struct json_object *tokenise_in_arena(struct json_parser *parser, const char *text,
                                             size_t length, GError **error)
{
    g_ptr_array_set_size(parser->more_blocks, 0);
    parser->next = parser->first_block;
    parser->end = parser->first_block + BLOCK_BYTES;
    parser->budget = MIN((uint64_t)length * MAX_PARSED_GROWTH + BLOCK_BYTES, MAX_PARSED_BYTES);

    if (setjmp(parser->out_of_memory)) {
        parsing = NULL;
        g_ptr_array_set_size(parser->more_blocks, 0);
        fail(error, "it needs too much memory to read: the limit is %d times its size, or 4 GiB",
             MAX_PARSED_GROWTH);
        return NULL;
    }
    parsing = parser;
    struct json_object *json = tokenise(text, length, error);
    parsing = NULL;
    return json;
}

struct json_object *json_parser_parse(struct json_parser *parser, const char *text, size_t length,
                                      GError **error)
{
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        length -= 3;
    }
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;

    if (length == 0)
        fail(error, "it is empty");
    else if (length > MAX_RECORD_BYTES)
        fail(error, "it is larger than the limit of %zu MiB", MAX_RECORD_BYTES / MIB);
    else if (length >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2)))
        fail(error, "it is in UTF-16: save it as UTF-8");
    else
        return tokenise_in_arena(parser, text, length, error);
    return NULL;
}

const char *json_text_at(struct json_object *json, const char *key)
{
    struct json_object *value = NULL;
    json_object_object_get_ex(json, key, &value);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}
