/* Hands the texts of records, wherever they are stored, to several threads. The threads take turns
 * at inflating a bundle, and parse its lines side by side. */
#ifndef PASSPROF_LIB_READING_H
#define PASSPROF_LIB_READING_H

#include <stdint.h>
#include <sys/stat.h>

#include "lib/record/json_parser.h"
#include "lib/store/files/scan.h"

/* The `format` of a bundle's lines that hold a problem, not a record. */
#define PROBLEM_FORMAT_NAME "passprof-problem"

struct reader {
    const struct reading *reading;
    struct json_parser *parser;
    void *state;
    GString *buffer;
};

struct record_place {
    const struct source *source;
    size_t index;   /* a bundle's line, or the count of an object's records, from 1 */
    int64_t offset; /* in a bundle, for json_stream_open(); may be ABSENT */
};

struct record_text {
    struct record_place place;
    const char *member; /* of an archive, or NULL */
    int64_t mtime_ns;   /* of a side file */
    const char *bytes;
    size_t length;
};

/* All but `text` may be NULL. Only `begin` and `end` are sure to run on the caller's thread. */
struct reading {
    void *context;
    int threads; /* 0 for one per processor */
    void *(*begin)(void *context);
    void (*end)(void *context, void *state);
    void (*text)(struct reader *reader, const struct record_text *text);
    void (*unmeasured)(struct reader *reader, const struct source *source, const char *member);
    void (*failed)(struct reader *reader, const struct source *source, const char *cause);
    /* After each file, or line of a bundle: one thread at a time, in the order of the input. */
    void (*in_order)(struct reader *reader);
    void (*progress)(size_t records, size_t files_done, size_t files);
};

void read_sources(const GPtrArray *sources, const struct reading *reading);

static inline int64_t mtime_ns_of(const struct stat *about)
{
    return CLAMP(about->st_mtim.tv_sec, 0, INT64_MAX / 2000000000) * (int64_t)1000000000 +
           about->st_mtim.tv_nsec;
}

#endif
