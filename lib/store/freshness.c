#include "lib/store/freshness.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/hash.h"
#include "lib/base/names.h"
#include "lib/base/utf8.h"
#include "lib/store/files/embedded.h"
#include "lib/store/files/reading.h"

#define SECOND_NS 1e9
/* Ten times what the assembler and the linker take on an idle machine, or more. */
#define ASSEMBLER_START_NS (2 * SECOND_NS)
#define LINKER_START_NS (30 * SECOND_NS)
#define NS_PER_BYTE 1000.0
/* How long a copy may take to get from a record to its object. */
#define COPY_NS (120 * SECOND_NS)

struct input {
    int64_t mtime_ns;
    char path[];
};

GHashTable *input_times_new(void)
{
    return g_hash_table_new_full(hash_string, g_str_equal, NULL, g_free);
}

static int64_t input_mtime_ns(GHashTable *input_times, const char *path)
{
    struct input *input = g_hash_table_lookup(input_times, path);
    if (!input) {
        struct stat about;
        size_t size = strlen(path) + 1;
        input = g_malloc(sizeof *input + size);
        input->mtime_ns = path[0] == '/' && stat(path, &about) == 0 ? mtime_ns_of(&about) : ABSENT;
        g_hash_table_insert(input_times, memcpy(input->path, path, size), input);
    }
    return input->mtime_ns;
}

size_t mirror_prefix_length(const char *stem, const char *object)
{
    return object[0] == '/' && g_str_has_suffix(stem, object) ? strlen(stem) - strlen(object) : 0;
}

/* A record spells a path's odd bytes out, so those of STEM are compared in that spelling. */
char *locate_artifact(const struct record *record, const char *stem)
{
    const char *object = record->unit.object;
    const char *artifact = record->unit.artifact;
    g_autofree char *spelled = utf8_escape_invalid(stem);
    size_t prefix = mirror_prefix_length(spelled, object);
    bool is_named_apart = strcmp(object, artifact) != 0;

    g_autofree char *beside = g_strdup(is_named_apart ? NULL : stem);
    if (is_named_apart) {
        g_autofree char *old_directory = g_path_get_dirname(object);
        g_autofree char *new_directory = g_path_get_dirname(stem);
        const char *relative = path_below(artifact, old_directory);
        if (relative)
            beside = g_build_filename(new_directory, relative, NULL);
    }
    if (beside && (!prefix || g_file_test(beside, G_FILE_TEST_EXISTS)))
        return g_steal_pointer(&beside);
    if (!is_named_apart && prefix && strncmp(stem, spelled, prefix) == 0)
        return g_strdup(stem + prefix);
    return prefix || strcmp(spelled, object) == 0 ? g_strdup(artifact) : NULL;
}

struct embedded_search {
    char start[24];
    enum freshness result;
};

static void compare_embedded(void *context, const char *member G_GNUC_UNUSED, const char *text,
                             size_t length)
{
    struct embedded_search *search = context;
    if (search->result != OBJECT_FRESH)
        search->result = memmem(text, length, search->start, strlen(search->start)) ? OBJECT_FRESH
                                                                                    : OBJECT_STALE;
}

/* An object that holds a record says for itself which compile made it. */
static enum freshness check_embedded(const struct record *record, const char *object)
{
    struct embedded_search search = {.result = OBJECT_UNKNOWN};
    g_snprintf(search.start, sizeof search.start, "%" PRId64, record->start_unix_ns);
    embedded_visit(object, &(struct embedded_visitor){&search, compare_embedded, NULL});
    return search.result;
}

static bool input_changed_between(const struct record *record, int64_t from_ns, int64_t to_ns,
                                  GHashTable *input_times)
{
    /* A status file names only the source. */
    struct record_strings inputs = record->files;
    if (inputs.count == 0 && record->unit.source)
        inputs = (struct record_strings){1, &record->unit.source};
    for (size_t i = 0; i < inputs.count; i++) {
        int64_t mtime_ns = input_mtime_ns(input_times, inputs.at[i]);
        /* File times move in ticks: an edit just after the object was made has the object's. */
        if (mtime_ns >= from_ns && mtime_ns < to_ns)
            return true;
    }
    return false;
}

static bool is_link(const struct record *record)
{
    return strcmp(record->unit.kind, "link") == 0;
}

/* How much newer than the record an ARTIFACT that the same command made can be. */
static double allowed_lag_ns(const struct record *record, const struct stat *artifact)
{
    /* Archives keep whole seconds, so the record's time may be up to a second early. */
    double start_ns = ASSEMBLER_START_NS + (artifact->st_mtim.tv_nsec == 0 ? SECOND_NS : 0);
    if (record->status != UNIT_OK)
        return start_ns;
    const struct record_totals *totals = &record->totals;
    double work_ns = record->unit.assembly_bytes == ABSENT
                         ? (double)totals->cpu_ns / 2
                         : (double)record->unit.assembly_bytes * NS_PER_BYTE;
    if (is_link(record))
        work_ns += LINKER_START_NS + (double)artifact->st_size * NS_PER_BYTE;
    /* The assembler waits for the processor about as much as the compiler did. */
    double load = (double)totals->wall_ns / (double)MAX(totals->cpu_ns, 1);
    return start_ns * MAX(load / 8, 1) + work_ns * MAX(load, 1);
}

/* A record that bears another time than that of its writing was copied without its times. */
static bool was_copied(const struct record *record, int64_t mtime_ns)
{
    double offset_ns = (double)(mtime_ns - record->start_unix_ns - record->totals.wall_ns);
    return unit_status_is_finished(record->status) &&
           ABS(offset_ns) > 2 * SECOND_NS + (double)record->totals.wall_ns / 10;
}

/* A failed compile makes no object. It counts until its source goes from the machine it ran on. */
static bool should_have_artifact(const struct record *record, GHashTable *input_times)
{
    if (record->status == UNIT_OK)
        return true;
    g_autofree char *directory = g_path_get_dirname(record->unit.object);
    return record->unit.source && input_mtime_ns(input_times, record->unit.source) == ABSENT &&
           g_file_test(directory, G_FILE_TEST_IS_DIR);
}

static enum freshness check_times(const struct record *record, int64_t record_ns,
                                  const struct stat *artifact, GHashTable *input_times)
{
    /* Stores to a mapped status file need not change its time. */
    if (!unit_status_is_finished(record->status))
        record_ns = MAX(record_ns, record->start_unix_ns + record->totals.wall_ns);
    int64_t artifact_ns = mtime_ns_of(artifact);
    double lag_ns = (double)(artifact_ns - record_ns);
    /* One copy gives sources, records and objects new times in any order. */
    if (lag_ns <= 0 || (was_copied(record, record_ns) && lag_ns < COPY_NS))
        return OBJECT_FRESH;
    if (input_changed_between(record, MAX(record_ns, record->start_unix_ns), artifact_ns,
                              input_times))
        return OBJECT_STALE;
    if (lag_ns <= allowed_lag_ns(record, artifact))
        return OBJECT_FRESH;
    return is_link(record) ? OBJECT_LINKED_LATER : OBJECT_STALE;
}

enum freshness check_freshness(const struct record *record, int64_t record_mtime_ns,
                               const char *artifact, GHashTable *input_times)
{
    struct stat about;
    if (!artifact || record->status == UNIT_RUNNING)
        return OBJECT_UNKNOWN;
    if (stat(artifact, &about) != 0)
        return should_have_artifact(record, input_times) ? OBJECT_GONE : OBJECT_UNKNOWN;
    if (record->plugin.embed == 1 && record->status == UNIT_OK && !is_link(record)) {
        enum freshness result = check_embedded(record, artifact);
        if (result != OBJECT_UNKNOWN)
            return result;
    }
    return check_times(record, record_mtime_ns, &about, input_times);
}
