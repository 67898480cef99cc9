#include "lib/store/files/status_file.h"

#include <errno.h>
#include <fcntl.h>
#include <json-c/json.h>
#include <sys/file.h>
#include <unistd.h>

#include "lib/base/limits.h"
#include "lib/base/utf8.h"
#include "lib/record/record.h"
#include "passprof/format.h"
#include "passprof/phases.h"
#include "passprof/status.h"

struct status_file {
    struct status_page page;
    char paths[3 * 4 * 4096]; /* each byte of a path may be spelled in four */
};

/* BYTES need not end within SIZE. An empty text is null. */
static void add_text(struct json_object *json, const char *key, const char *bytes, size_t size)
{
    g_autofree char *terminated = g_strndup(bytes ? bytes : "", size);
    g_autofree char *text = utf8_escape_invalid(terminated);
    json_object_object_add(json, key, *text ? json_object_new_string(text) : NULL);
}

static void add_string(struct json_object *json, const char *key, const char *text)
{
    add_text(json, key, text, text ? strlen(text) : 0);
}

static void add_figure(struct json_object *json, const char *key, int64_t figure)
{
    json_object_object_add(json, key, json_object_new_int64(CLAMP(figure, 0, MAX_FIGURE - 1)));
}

static struct json_object *add_object(struct json_object *json, const char *key)
{
    struct json_object *value = json_object_new_object();
    json_object_object_add(json, key, value);
    return value;
}

static void add_last(struct json_object *last, const struct status_page *page)
{
    static const char *const subjects[] = {[STATUS_IN_FUNCTION] = "function",
                                           [STATUS_IN_TEMPLATE] = "template",
                                           [STATUS_AFTER] = "after"};
    const char *subject =
        page->subject < G_N_ELEMENTS(subjects) && page->name[0] ? subjects[page->subject] : NULL;

    add_string(last, "phase", page->phase < PHASE_COUNT ? phase_name(page->phase) : NULL);
    add_text(last, "pass", page->pass, sizeof page->pass);
    add_string(last, "subject", subject);
    add_text(last, "name", page->name, subject ? sizeof page->name : 0);
    add_text(last, "file", page->file, sizeof page->file);
    json_object_object_add(last, "line", page->line ? json_object_new_int64(page->line) : NULL);
    add_figure(last, "since_ns", page->wall_ns);
}

static char *as_record(const struct status_page *page, enum unit_status status,
                       const char *const paths[3])
{
    struct json_object *json = json_object_new_object();
    add_string(json, "format", PASSPROF_FORMAT_NAME);
    add_figure(json, "version", PASSPROF_FORMAT_VERSION);
    add_string(json, "status", unit_status_name(status));
    json_object_object_add(json, "start_unix_ns", json_object_new_int64(page->start_unix_ns));

    struct json_object *unit = add_object(json, "unit");
    add_string(unit, "object", paths[0]);
    add_string(unit, "artifact", paths[2]);
    add_text(unit, "kind", page->unit_kind, sizeof page->unit_kind);
    add_text(unit, "lto_stage", page->lto_stage, sizeof page->lto_stage);
    add_string(unit, "source", paths[1]);

    struct json_object *totals = add_object(json, "totals");
    add_figure(totals, "cpu_ns", page->cpu_ns);
    add_figure(totals, "wall_ns", page->wall_ns);
    add_figure(totals, "ggc_bytes", page->ggc_bytes);
    add_figure(totals, "collections", page->collections);
    add_figure(totals, "peak_rss_bytes", page->peak_rss_bytes);
    add_last(add_object(json, "last"), page);

    char *text = g_strdup(json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(json);
    return text;
}

static bool split_paths(const char *text, const char *end, const char *paths[3])
{
    for (int i = 0; i < 3; i++) {
        const char *terminator = memchr(text, '\0', (size_t)(end - text));
        if (!terminator)
            return false;
        paths[i] = text;
        text = terminator + 1;
    }
    return *paths[0] && *paths[2];
}

char *status_file_read(const char *path, int64_t *pid)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    g_autofree struct status_file *file = g_malloc(sizeof *file);
    ssize_t size = read(descriptor, file, sizeof *file);
    const struct status_page *page = &file->page;
    const char *paths[3];
    bool is_ours = size > (ssize_t)sizeof *page &&
                   memcmp(page->magic, PASSPROF_STATUS_MAGIC, sizeof page->magic) == 0 &&
                   page->version == PASSPROF_STATUS_VERSION && page->unit_kind[0] &&
                   page->start_unix_ns >= 0 && page->start_unix_ns < INT64_MAX / 2 &&
                   split_paths(file->paths, (const char *)file + size, paths);
    bool is_locked = is_ours && flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    /* A compile that ends normally removes the file, and only then drops the lock. */
    if (!is_ours || access(path, F_OK) != 0)
        return NULL;

    if (pid)
        *pid = page->pid;
    if (page->state == STATUS_CRASHED)
        return as_record(page, UNIT_CRASHED, paths);
    return as_record(page, is_locked ? UNIT_RUNNING : UNIT_KILLED, paths);
}
