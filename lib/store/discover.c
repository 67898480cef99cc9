/* The first reading: from texts to candidates and problems. */
#include <fnmatch.h>
#include <string.h>

#include "lib/base/names.h"
#include "lib/base/utf8.h"
#include "lib/store/loader.h"
#include "passprof/probes.h"

struct discovery {
    struct loader *loader;
    const struct fold *fold;
    GPtrArray *states;
};

struct thread_state {
    void *fold_state;
    GHashTable *input_times;
};

/* A file gets one problem, for the first of its records that is damaged. */
struct damage {
    size_t index, count;
    const char *cause;
};

static struct loader *loader_of(const struct reader *reader)
{
    return ((struct discovery *)reader->reading->context)->loader;
}

static const char *relative_path(const struct source *source, const char *path)
{
    const char *relative = source->tree->root ? path_below(path, source->tree->root) : NULL;
    return relative ? relative : strrchr(path, '/') + 1;
}

static void note_damage(struct loader *loader, const struct source *source, size_t index,
                        const char *cause)
{
    pthread_mutex_lock(&loader->lock);
    struct damage *damage = g_hash_table_lookup(loader->damage, source);
    if (!damage) {
        damage = g_new0(struct damage, 1);
        g_hash_table_insert(loader->damage, (gpointer)source, damage);
    }
    if (damage->count++ == 0 || index < damage->index) {
        damage->index = index;
        damage->cause = loader_keep(loader, cause);
    }
    pthread_mutex_unlock(&loader->lock);
}

void list_damage(struct loader *loader)
{
    GHashTableIter iterator;
    gpointer key = NULL;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&iterator, loader->damage);
         g_hash_table_iter_next(&iterator, &key, &value);) {
        const struct source *source = key;
        const struct damage *damage = value;
        g_autoptr(GString) message = g_string_new(NULL);
        if (damage->index)
            g_string_printf(message,
                            "%s %zu: ", source->kind == SOURCE_BUNDLE ? "line" : "embedded record",
                            damage->index);
        g_string_append(message, damage->cause);
        if (damage->count > 1)
            g_string_append_printf(message, " (and %zu more in this file)", damage->count - 1);
        g_autofree char *stem =
            source->kind == SOURCE_RECORD ? source_stem(source) : g_strdup(source->path);
        g_ptr_array_add(loader->problems, problem_new(loader, VERDICT_DAMAGED, source->path,
                                                      relative_path(source, stem), message->str));
    }
}

static void add_problem(struct loader *loader, enum verdict kind, const char *path,
                        const char *unit_path, const char *message)
{
    pthread_mutex_lock(&loader->lock);
    g_ptr_array_add(loader->problems, problem_new(loader, kind, path, unit_path, message));
    pthread_mutex_unlock(&loader->lock);
}

static void on_failure(struct reader *reader, const struct source *source, const char *cause)
{
    if (source->kind == SOURCE_RECORD || source->kind == SOURCE_BUNDLE)
        note_damage(loader_of(reader), source, 0, cause);
    else
        add_problem(loader_of(reader), VERDICT_UNREADABLE, source->path,
                    relative_path(source, source->path), cause);
}

/* What an LTO link leaves with -save-temps. Its records have other names. */
static bool is_link_temporary(const char *path)
{
    static const char *const patterns[] = {"*.ltrans[0-9]*.o", "*.lto.o", "*.debug.temp.o"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (fnmatch(patterns[i], strrchr(path, '/'), 0) == 0)
            return true;
    return false;
}

static void on_unmeasured(struct reader *reader, const struct source *source, const char *member)
{
    /* An archive in a tree repeats objects that are there too, or is someone else's library. */
    if (is_build_system_probe(source->path) || is_link_temporary(source->path) ||
        (member && source->tree->root))
        return;
    g_autofree char *path =
        member ? g_strdup_printf("%s(%s)", source->path, member) : g_strdup(source->path);
    add_problem(loader_of(reader), VERDICT_UNMEASURED, path, relative_path(source, path),
                "it has no record: compile it again with the plugin, and if a compiler cache "
                "supplied it, add -fplugin-arg-passprof-embed");
}

static bool verdict_from_name(const char *name, enum verdict first, enum verdict last,
                              enum verdict *verdict)
{
    for (*verdict = first; *verdict <= last; ++*verdict)
        if (g_strcmp0(name, verdict_name(*verdict)) == 0)
            return true;
    return false;
}

static bool read_problem_line(struct loader *loader, struct json_object *json, GError **error)
{
    const char *path = json_text_at(json, "path");
    const char *unit_path = json_text_at(json, "unit_path");
    const char *message = json_text_at(json, "message");
    enum verdict kind = VERDICT_DAMAGED;
    if (!path || !unit_path || !message ||
        !verdict_from_name(json_text_at(json, "kind"), VERDICT_STALE, VERDICT_UNREADABLE, &kind))
        return fail(error, "a problem needs `path`, `unit_path`, `message` and a known `kind`");
    add_problem(loader, kind, path, unit_path, message);
    return true;
}

/* NULL if it has to wait until the units' common directory is known. */
static const char *path_in_tree(const struct record_text *text, const struct record *record,
                                const char *stem)
{
    const char *root = text->place.source->tree->root;
    if (record->bundle.path || !root)
        return record->bundle.path;
    g_autofree char *spelled = stem ? utf8_escape_invalid(stem) : NULL;
    if (stem && mirror_prefix_length(spelled, record->unit.object) < strlen(root))
        return path_below(stem, root);
    const char *in_place = path_below(record->unit.object, root);
    if (!in_place && text->place.source->kind == SOURCE_OBJECT && !text->member &&
        text->place.index == 1)
        return path_below(text->place.source->path, root);
    return in_place;
}

static const struct record_last *keep_last(struct loader *loader, const struct record_last *last)
{
    struct record_last *copy = g_memdup2(last, sizeof *last);
    const char **texts[] = {&copy->phase, &copy->pass, &copy->subject, &copy->name, &copy->file};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = loader_keep(loader, *texts[i]);
    return copy;
}

static void describe_unit(struct loader *loader, struct unit *unit, const struct record *record)
{
    unit->object = loader_keep(loader, record->unit.object);
    unit->artifact = loader_keep(loader, record->unit.artifact);
    unit->kind = loader_keep(loader, record->unit.kind);
    unit->lto_stage = loader_keep(loader, record->unit.lto_stage);
    unit->source = loader_keep(loader, record->unit.source);
    unit->status = record->status;
    unit->start_unix_ns = record->start_unix_ns;
    unit->cost = COST_OF(record->totals);
    unit->settings = unit_settings_read(record);
    unit->peak_rss_bytes = record->totals.peak_rss_bytes;
    unit->last = unit_status_is_finished(record->status) ? NULL : keep_last(loader, &record->last);
}

/* Whether CANDIDATE is the best of its unit so far, and not just a copy of the one that was. */
static bool claim(struct loader *loader, struct candidate *candidate)
{
    const struct candidate *rival = g_hash_table_lookup(loader->latest, candidate);
    if (rival && rival->unit.start_unix_ns >= candidate->unit.start_unix_ns)
        return false;
    g_hash_table_add(loader->latest, candidate);
    return true;
}

static void add_candidate(struct reader *reader, const struct record_text *text,
                          const struct record *record, enum verdict verdict)
{
    const struct discovery *discovery = reader->reading->context;
    struct loader *loader = discovery->loader;
    struct thread_state *thread = reader->state;
    const struct source *source = text->place.source;

    struct candidate *candidate = g_new0(struct candidate, 1);
    struct unit *unit = &candidate->unit;
    candidate->place = text->place;
    candidate->freshness = OBJECT_UNKNOWN;
    unit->verdict = verdict;

    g_autofree char *stem = NULL;
    g_autofree char *artifact = NULL;
    if (source->kind == SOURCE_RECORD || source->kind == SOURCE_STATUS) {
        stem = source_stem(source);
        artifact = locate_artifact(record, stem);
        candidate->freshness =
            check_freshness(record, text->mtime_ns, artifact, thread->input_times);
    }
    if (candidate->freshness == OBJECT_STALE)
        unit->verdict = VERDICT_STALE;
    else if (candidate->freshness == OBJECT_GONE && source->tree->has_objects)
        unit->verdict = VERDICT_ORPHANED;

    pthread_mutex_lock(&loader->lock);
    describe_unit(loader, unit, record);
    unit->path = loader_keep(loader, path_in_tree(text, record, stem));
    g_ptr_array_add(loader->candidates, candidate);
    if (source->kind == SOURCE_STATUS)
        candidate->status_text = loader_keep(loader, text->bytes);
    if (source->kind == SOURCE_OBJECT)
        g_hash_table_add(loader->embedding, (gpointer)source);
    if (candidate->freshness == OBJECT_STALE) {
        candidate->fallback = source_new(SOURCE_OBJECT, source->tree, artifact);
        g_ptr_array_add(loader->fallbacks, (gpointer)candidate->fallback);
    }
    bool is_best = !candidate->fallback && claim(loader, candidate);
    pthread_mutex_unlock(&loader->lock);

    if (is_best && unit_is_counted(unit) && loader_wants_unit(loader, unit)) {
        candidate->folded = true;
        if (discovery->fold->add)
            discovery->fold->add(thread->fold_state, unit, record);
    }
}

static bool read_text(struct reader *reader, const struct record_text *text, GError **error)
{
    struct json_object *json = json_parser_parse(reader->parser, text->bytes, text->length, error);
    if (!json)
        return false;
    if (g_strcmp0(json_text_at(json, "format"), PROBLEM_FORMAT_NAME) == 0)
        return read_problem_line(loader_of(reader), json, error);
    const struct record *record = record_decode(reader->parser, json, error);
    if (!record)
        return false;
    enum verdict verdict = VERDICT_CURRENT;
    if (record->bundle.verdict &&
        !verdict_from_name(record->bundle.verdict, VERDICT_CURRENT, VERDICT_ORPHANED, &verdict))
        return fail(error, "`bundle.verdict` should be current, stale or orphaned");
    add_candidate(reader, text, record, verdict);
    return true;
}

static void on_text(struct reader *reader, const struct record_text *text)
{
    g_autoptr(GError) error = NULL;
    if (!read_text(reader, text, &error) &&
        (error->code != ERROR_FOREIGN || text->place.source->kind != SOURCE_BUNDLE))
        note_damage(loader_of(reader), text->place.source, text->place.index, error->message);
}

static void *begin_thread(void *context)
{
    const struct fold *fold = ((struct discovery *)context)->fold;
    struct thread_state *thread = g_new(struct thread_state, 1);
    thread->fold_state = fold->begin ? fold->begin(fold->context) : fold->context;
    thread->input_times = input_times_new();
    return thread;
}

static void end_thread(void *context, void *state)
{
    struct thread_state *thread = state;
    g_ptr_array_add(((struct discovery *)context)->states, thread->fold_state);
    g_hash_table_unref(thread->input_times);
    g_free(thread);
}

void discover(struct loader *loader, const GPtrArray *sources, const struct fold *fold,
              GPtrArray *states)
{
    struct discovery discovery = {loader, fold, states};
    read_sources(sources, &(struct reading){.context = &discovery,
                                            .threads = loader->options.threads,
                                            .begin = begin_thread,
                                            .end = end_thread,
                                            .text = on_text,
                                            .unmeasured = on_unmeasured,
                                            .failed = on_failure,
                                            .progress = loader->options.progress});
}
