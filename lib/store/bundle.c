/* Each line is a gzip member of its own, so that threads compress side by side. Every gzip reader
 * joins members, deflate's window is smaller than a record anyway, and a reader can go straight to
 * a line. */
#include "lib/store/bundle.h"

#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "lib/store/files/gzip_reader.h"
#include "lib/store/loader.h"
#include "passprof/format.h"

/* Level 6 takes over twice as long for a tenth less. */
#define GZIP_LEVEL 2

#define PRINT_FLAGS (JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE)

struct bundling {
    struct revisit plan;
    FILE *out;
    bool gzip;
    gint written;
    int write_error;
};

struct packer {
    z_stream deflater;
    GString *line;
    GString *packed; /* waits for its turn to be written */
};

static void *packer_new(void *context G_GNUC_UNUSED)
{
    struct packer *packer = g_new0(struct packer, 1);
    if (deflateInit2(&packer->deflater, GZIP_LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, 8,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("out of memory");
    packer->line = g_string_new(NULL);
    packer->packed = g_string_new(NULL);
    return packer;
}

static void packer_free(void *context G_GNUC_UNUSED, void *state)
{
    struct packer *packer = state;
    deflateEnd(&packer->deflater);
    g_string_free(packer->line, TRUE);
    g_string_free(packer->packed, TRUE);
    g_free(packer);
}

static void pack_line(const struct bundling *bundling, struct packer *packer)
{
    GString *line = g_string_append_c(packer->line, '\n');
    if (bundling->gzip) {
        z_stream *deflater = &packer->deflater;
        deflateReset(deflater);
        size_t start = packer->packed->len;
        deflater->avail_out = (uInt)deflateBound(deflater, line->len);
        g_string_set_size(packer->packed, start + deflater->avail_out);
        deflater->next_out = (Bytef *)packer->packed->str + start;
        deflater->next_in = (const Bytef *)line->str;
        deflater->avail_in = (uInt)line->len;
        deflate(deflater, Z_FINISH);
        g_string_truncate(packer->packed, start + deflater->total_out);
    } else {
        g_string_append_len(packer->packed, line->str, (gssize)line->len);
    }
    g_string_truncate(line, 0);
}

static void flush_packed(struct bundling *bundling, struct packer *packer)
{
    if (fwrite(packer->packed->str, 1, packer->packed->len, bundling->out) < packer->packed->len)
        bundling->write_error = errno;
    g_string_truncate(packer->packed, 0);
}

static void add_string(struct json_object *json, const char *key, const char *text)
{
    json_object_object_add(json, key, json_object_new_string(text));
}

static void append_and_free(GString *line, struct json_object *json)
{
    g_string_append(line, json_object_to_json_string_ext(json, PRINT_FLAGS));
    json_object_put(json);
}

static struct json_object *bundle_member(const struct unit *unit)
{
    struct json_object *json = json_object_new_object();
    add_string(json, "path", unit->path);
    add_string(json, "verdict", verdict_name(unit->verdict));
    json_object_object_add(json, "counted", json_object_new_boolean(unit_is_counted(unit)));
    return json;
}

static bool holds(const char *text, size_t length, const char *part)
{
    return memmem(text, length, part, strlen(part));
}

/* A record as the plugin wrote it needs no parsing: `bundle` goes in before its last brace. A line
 * of a bundle has it there already. */
static bool splice_record(GString *line, const struct unit *unit, const char *text, size_t length)
{
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    g_autofree char *start = g_strdup_printf("\"start_unix_ns\":%" PRId64, unit->start_unix_ns);
    if (length < 2 || text[0] != '{' || text[length - 1] != '}' || memchr(text, '\n', length) ||
        !holds(text, length, start))
        return false;

    g_autoptr(GString) ending = g_string_new(",\"bundle\":");
    append_and_free(ending, bundle_member(unit));
    g_string_append_c(ending, '}');
    bool has_ending =
        length > ending->len && holds(text + length - ending->len, ending->len, ending->str);
    if (!has_ending && holds(text, length, "\"bundle\""))
        return false;
    g_string_append_len(line, text, (gssize)(length - (has_ending ? ending->len : 1)));
    g_string_append(line, ending->str);
    return true;
}

static bool rewrite_record(GString *line, const struct unit *unit, struct json_parser *parser,
                           const char *text, size_t length)
{
    const struct record *record = record_parse(parser, text, length, NULL);
    if (!record || record->start_unix_ns != unit->start_unix_ns)
        return false;
    const char *start = memchr(text, '{', length);
    g_autofree char *terminated = g_strndup(start, length - (size_t)(start - text));
    struct json_object *json = json_tokener_parse(terminated);
    if (!json)
        return false;
    json_object_object_add(json, "bundle", bundle_member(unit));
    append_and_free(line, json);
    return true;
}

static bool pack_record(const struct bundling *bundling, struct packer *packer,
                        struct json_parser *parser, const struct unit *unit, const char *text,
                        size_t length)
{
    if (!splice_record(packer->line, unit, text, length) &&
        !rewrite_record(packer->line, unit, parser, text, length))
        return false;
    pack_line(bundling, packer);
    return true;
}

static void on_text(struct reader *reader, const struct record_text *text)
{
    struct bundling *bundling = reader->reading->context;
    const struct candidate *candidate = revisit_find(&bundling->plan, text);
    if (candidate && pack_record(bundling, reader->state, reader->parser, &candidate->unit,
                                 text->bytes, text->length))
        g_atomic_int_inc(&bundling->written);
}

static void in_order(struct reader *reader)
{
    flush_packed(reader->reading->context, reader->state);
}

static void pack_problem(const struct bundling *bundling, struct packer *packer,
                         const struct problem *problem)
{
    struct json_object *json = json_object_new_object();
    add_string(json, "format", PROBLEM_FORMAT_NAME);
    json_object_object_add(json, "version", json_object_new_int(PASSPROF_FORMAT_VERSION));
    add_string(json, "kind", verdict_name(problem->kind));
    add_string(json, "path", problem->path);
    add_string(json, "unit_path", problem->unit_path);
    add_string(json, "message", problem->message);
    append_and_free(packer->line, json);
    pack_line(bundling, packer);
}

/* Problems, and the records made from status files, which are in memory. They come first, so that
 * a reader that guesses a schema from the first lines sees their keys. */
static void write_exceptions(struct bundling *bundling, const struct loader *loader)
{
    struct packer *packer = packer_new(NULL);
    struct json_parser *parser = json_parser_new();
    for (guint i = 0; i < loader->problems->len; i++)
        pack_problem(bundling, packer, g_ptr_array_index(loader->problems, i));
    for (guint i = 0; i < loader->winners->len; i++) {
        const struct candidate *candidate = g_ptr_array_index(loader->winners, i);
        if (candidate->status_text)
            bundling->written +=
                pack_record(bundling, packer, parser, &candidate->unit, candidate->status_text,
                            strlen(candidate->status_text));
    }
    flush_packed(bundling, packer);
    json_parser_free(parser);
    packer_free(NULL, packer);
}

bool bundle_write(const struct load *load, FILE *out, bool gzip, GError **error)
{
    const struct loader *loader = load->loader;
    g_autoptr(GPtrArray) on_disk = g_ptr_array_new();
    for (guint i = 0; i < loader->winners->len; i++)
        if (!((const struct candidate *)g_ptr_array_index(loader->winners, i))->status_text)
            g_ptr_array_add(on_disk, g_ptr_array_index(loader->winners, i));

    struct bundling bundling = {revisit_plan(loader, on_disk), out, gzip, 0, 0};
    write_exceptions(&bundling, loader);
    read_sources(bundling.plan.sources, &(struct reading){.context = &bundling,
                                                          .threads = loader->options.threads,
                                                          .begin = packer_new,
                                                          .end = packer_free,
                                                          .text = on_text,
                                                          .in_order = in_order,
                                                          .progress = loader->options.progress});
    revisit_clear(&bundling.plan);
    errno = bundling.write_error;
    return (guint)bundling.written == loader->winners->len || fail(error, RECORD_CHANGED);
}
