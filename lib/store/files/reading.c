#include "lib/store/files/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/limits.h"
#include "lib/store/files/embedded.h"
#include "lib/store/files/json_stream.h"
#include "lib/store/files/status_file.h"
#include "passprof/format.h"

/* Each thread has sums of its own, and more than this gain too little to pay for them. */
#define MAX_DEFAULT_THREADS 16
/* For the demangler, which filters run. */
#define STACK_BYTES (8 * MIB)

/* Threads and locks are POSIX's, which ThreadSanitizer understands. */
struct queue {
    const GPtrArray *sources;
    pthread_mutex_t lock; /* guards the next five */
    guint next_source;
    const struct source *bundle;
    struct json_stream *stream;
    bool stream_had_text;
    size_t tickets;

    pthread_mutex_t turn_lock;
    pthread_cond_t turn_passed;
    size_t turn;
};

struct worker {
    struct reader reader;
    struct queue *queue;
    pthread_t thread;
    bool started;
    struct record_text text;
    size_t ticket;
};

static void report_failure(struct worker *worker, const struct source *source, const char *cause)
{
    if (worker->reader.reading->failed)
        worker->reader.reading->failed(&worker->reader, source, cause);
}

static void deliver(struct worker *worker, const char *bytes, size_t length)
{
    worker->text.bytes = bytes;
    worker->text.length = length;
    worker->reader.reading->text(&worker->reader, &worker->text);
}

/* Returns NULL, or the cause of failure. */
static const char *read_whole(int descriptor, GString *buffer, int64_t *mtime_ns)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return g_strerror(errno);
    G_STATIC_ASSERT(MAX_RECORD_BYTES == 256 * MIB);
    if ((uint64_t)about.st_size > MAX_RECORD_BYTES)
        return "it is larger than the limit of 256 MiB";
    *mtime_ns = mtime_ns_of(&about);
    g_string_set_size(buffer, (size_t)about.st_size);
    for (size_t done = 0; done < buffer->len;) {
        ssize_t size = read(descriptor, buffer->str + done, buffer->len - done);
        if (size < 0)
            return g_strerror(errno);
        if (size == 0)
            g_string_truncate(buffer, done);
        done += (size_t)size;
    }
    return NULL;
}

static void read_record_file(struct worker *worker, const struct source *source)
{
    int descriptor = open(source->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        if (errno != ENOENT) /* a running build may remove it */
            report_failure(worker, source, g_strerror(errno));
        return;
    }
    GString *buffer = worker->reader.buffer;
    const char *cause = read_whole(descriptor, buffer, &worker->text.mtime_ns);
    close(descriptor);
    if (cause)
        report_failure(worker, source, cause);
    else
        deliver(worker, buffer->str, buffer->len);
}

static void read_status_file(struct worker *worker, const struct source *source)
{
    struct stat about;
    g_autofree char *text = status_file_read(source->path, NULL);
    if (text && stat(source->path, &about) == 0) {
        worker->text.mtime_ns = mtime_ns_of(&about);
        deliver(worker, text, strlen(text));
    }
}

static void deliver_embedded(void *context, const char *member, const char *text, size_t length)
{
    struct worker *worker = context;
    worker->text.place.index++;
    worker->text.member = member;
    deliver(worker, text, length);
}

static void deliver_unmeasured(void *context, const char *member)
{
    struct worker *worker = context;
    worker->reader.reading->unmeasured(&worker->reader, worker->text.place.source, member);
}

static void read_object(struct worker *worker, const struct source *source)
{
    struct embedded_visitor visitor = {
        worker, deliver_embedded, worker->reader.reading->unmeasured ? deliver_unmeasured : NULL};
    if (!embedded_visit(source->path, &visitor) && errno != ENOENT)
        report_failure(worker, source, g_strerror(errno));
}

static void read_line_again(struct worker *worker, const struct record_place *place)
{
    struct json_stream *stream = json_stream_open(place->source->path, place->offset, NULL);
    if (!stream)
        return;
    GString *buffer = worker->reader.buffer;
    struct record_place found;
    worker->text.place = *place;
    if (json_stream_next(stream, buffer, &found.index, &found.offset, NULL))
        deliver(worker, buffer->str, buffer->len);
    json_stream_close(stream);
}

static void open_bundle(struct worker *worker, const struct source *source)
{
    struct queue *queue = worker->queue;
    g_autoptr(GError) error = NULL;
    queue->bundle = source;
    queue->stream_had_text = false;
    queue->stream = json_stream_open(source->path, 0, &error);
    bool was_named = !source->tree->root;
    if (error && was_named)
        report_failure(worker, source, error->message);
    /* A directory may hold anyone's JSON Lines. */
    if (queue->stream && !was_named &&
        !json_stream_mentions(queue->stream, "\"" PASSPROF_FORMAT_NAME "\"") &&
        !json_stream_mentions(queue->stream, "\"" PROBLEM_FORMAT_NAME "\""))
        g_clear_pointer(&queue->stream, json_stream_close);
}

static bool take_line(struct worker *worker)
{
    struct queue *queue = worker->queue;
    g_autoptr(GError) error = NULL;
    worker->text = (struct record_text){.place.source = queue->bundle};
    if (json_stream_next(queue->stream, worker->reader.buffer, &worker->text.place.index,
                         &worker->text.place.offset, &error)) {
        queue->stream_had_text = true;
        return true;
    }
    if (error || !queue->stream_had_text)
        report_failure(worker, queue->bundle, error ? error->message : "it is empty");
    g_clear_pointer(&queue->stream, json_stream_close);
    return false;
}

/* A job is a file, or a line of a bundle, which is then in the worker's buffer. */
static bool take_job(struct worker *worker)
{
    struct queue *queue = worker->queue;
    bool taken = false;
    pthread_mutex_lock(&queue->lock);
    while (!taken && (queue->stream || queue->next_source < queue->sources->len)) {
        if (queue->stream) {
            taken = take_line(worker);
            continue;
        }
        const struct source *source = g_ptr_array_index(queue->sources, queue->next_source++);
        worker->text = (struct record_text){.place.source = source};
        taken = source->kind != SOURCE_BUNDLE;
        if (!taken)
            open_bundle(worker, source);
    }
    if (taken) {
        worker->ticket = queue->tickets++;
        if (worker->reader.reading->progress)
            worker->reader.reading->progress(worker->ticket, queue->next_source - 1,
                                             queue->sources->len);
    }
    pthread_mutex_unlock(&queue->lock);
    return taken;
}

static void take_turn(struct worker *worker)
{
    struct queue *queue = worker->queue;
    pthread_mutex_lock(&queue->turn_lock);
    while (queue->turn != worker->ticket)
        pthread_cond_wait(&queue->turn_passed, &queue->turn_lock);
    worker->reader.reading->in_order(&worker->reader);
    queue->turn++;
    pthread_cond_broadcast(&queue->turn_passed);
    pthread_mutex_unlock(&queue->turn_lock);
}

static void *work(void *data)
{
    struct worker *worker = data;
    while (take_job(worker)) {
        const struct source *source = worker->text.place.source;
        if (source->kind == SOURCE_BUNDLE)
            deliver(worker, worker->reader.buffer->str, worker->reader.buffer->len);
        else if (source->kind == SOURCE_LINE)
            read_line_again(worker, source->line);
        else if (source->kind == SOURCE_RECORD)
            read_record_file(worker, source);
        else if (source->kind == SOURCE_STATUS)
            read_status_file(worker, source);
        else if (source->kind == SOURCE_OBJECT)
            read_object(worker, source);
        else if (source->kind == SOURCE_UNREADABLE)
            report_failure(worker, source, g_strerror(source->error_number));
        if (worker->reader.reading->in_order)
            take_turn(worker);
    }
    return NULL;
}

static guint count_workers(const GPtrArray *sources, int threads)
{
    guint wanted = threads > 0 ? (guint)threads : MIN(g_get_num_processors(), MAX_DEFAULT_THREADS);
    for (guint i = 0; i < sources->len; i++)
        if (((const struct source *)g_ptr_array_index(sources, i))->kind == SOURCE_BUNDLE)
            return wanted;
    return MIN(wanted, sources->len);
}

void read_sources(const GPtrArray *sources, const struct reading *reading)
{
    guint count = count_workers(sources, reading->threads);
    if (count == 0)
        return;
    struct queue queue = {.sources = sources,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .turn_lock = PTHREAD_MUTEX_INITIALIZER,
                          .turn_passed = PTHREAD_COND_INITIALIZER};
    g_autofree struct worker *workers = g_new0(struct worker, count);
    for (guint i = 0; i < count; i++) {
        void *state = reading->begin ? reading->begin(reading->context) : NULL;
        workers[i].reader = (struct reader){reading, json_parser_new(), state, g_string_new(NULL)};
        workers[i].queue = &queue;
    }

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (guint i = 1; i < count; i++) /* if one cannot start, the others do its share */
        workers[i].started =
            pthread_create(&workers[i].thread, &attributes, work, &workers[i]) == 0;
    pthread_attr_destroy(&attributes);
    work(&workers[0]);

    for (guint i = 0; i < count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        json_parser_free(workers[i].reader.parser);
        g_string_free(workers[i].reader.buffer, TRUE);
    }
    for (guint i = 0; i < count && reading->end; i++)
        reading->end(reading->context, workers[i].reader.state);
}
