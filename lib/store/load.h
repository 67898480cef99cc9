/* From PATHs to units: finds records, bundles, embedded records and status files, reads them in
 * parallel, settles duplicates and verdicts, and folds each counted record into your result.
 *
 * One record per thread is in memory at a time, and each is parsed once as a rule. For that, a
 * record is folded as soon as it looks as if it counts. If a later one proves that wrong, all fold
 * states are discarded, and the records that do count are read again. */
#ifndef PASSPROF_LIB_LOAD_H
#define PASSPROF_LIB_LOAD_H

#include "lib/record/record.h"
#include "lib/record/unit_settings.h"

/* A unit's verdict is VERDICT_CURRENT, VERDICT_STALE or VERDICT_ORPHANED. A problem's kind is any
 * but VERDICT_CURRENT. */
enum verdict {
    VERDICT_CURRENT,
    VERDICT_STALE,
    VERDICT_ORPHANED,
    VERDICT_UNMEASURED,
    VERDICT_DAMAGED,
    VERDICT_UNREADABLE, /* a directory or object that could not be opened, and may hide records */
};

const char *verdict_name(enum verdict verdict);

/* What is kept of each record. The strings belong to the load. */
struct unit {
    /* Relative to the build root, and kept by bundles: what `compare` matches on. Two PATHs can
     * hold the same one. NULL or provisional while the load is folding. */
    const char *path;
    /* What to call the unit: `path`, or `object` if another unit has the same path. NULL while the
     * load is folding. */
    const char *label;
    const char *object, *artifact, *kind;
    const char *lto_stage, *source; /* may be NULL */
    enum unit_status status;
    enum verdict verdict;
    int64_t start_unix_ns;
    struct cost cost;
    struct unit_settings settings;
    int64_t peak_rss_bytes;         /* may be ABSENT */
    const struct record_last *last; /* NULL if the compile finished */
    void *data;                     /* yours: see struct fold */
};

/* Whether the unit is folded and belongs in totals. */
static inline bool unit_is_counted(const struct unit *unit)
{
    return unit->verdict == VERDICT_CURRENT && unit_status_is_finished(unit->status);
}

struct problem {
    enum verdict kind;
    const char *path;      /* absolute */
    const char *unit_path; /* as a unit's `path` would be */
    const char *message;   /* the cause, and the remedy if there is one */
};

/* How records become a result. Every member may be NULL. So that the result does not depend on the
 * number of threads, it must not depend on the order of the records or how states share them. */
struct fold {
    void *context;
    /* Makes a state for one thread. Without it, `add` gets the context. */
    void *(*begin)(void *context);
    /* Called on any thread, once for each counted unit. RECORD is valid only during the call; UNIT
     * is valid as long as the load. It may set unit->data. */
    void (*add)(void *state, struct unit *unit, const struct record *record);
    /* Called on the caller's thread for each state, which it frees. With KEEP, it first adds the
     * state to the result. Without, the fold is about to start again. */
    void (*end)(void *context, void *state, bool keep);
    /* Frees a unit->data that `add` set: before the fold starts again, and with the load. */
    GDestroyNotify free_data;
};

struct load_options {
    int threads; /* 0 for one per processor */
    /* If not NULL, only units and problems that match one of these (see pattern.h) are kept. */
    const char *const *unit_patterns;
    const char *ignored_file; /* not read if a directory holds it: the command's own output */
    /* Called now and then, on one thread at a time, with the number of records read. FILES_DONE of
     * FILES says how far that is. */
    void (*progress)(size_t records, size_t files_done, size_t files);
};

struct load {
    GPtrArray *units;    /* struct unit: the current ones, finished or not, by path and object */
    GPtrArray *problems; /* struct problem, by kind and path */
    size_t counted;      /* how many of `units` are counted */
    size_t copies; /* side files left out, because another directory has one for the same unit */
    size_t filtered_out;   /* units that `unit_patterns` left out */
    bool damaged;          /* some problem is VERDICT_DAMAGED, so the command must exit with 2 */
    bool lto_link_missing; /* objects hold only LTO bytecode, and no link was recorded */
    struct loader *loader;
};

/* PATHS ends in NULL. Fails only if one of them does not exist: all else is a problem. OPTIONS
 * and FOLD may be NULL. */
struct load *load_paths(const char *const *paths, const struct load_options *options,
                        const struct fold *fold, GError **error);

/* Reads the records of UNITS, some of load->units, again and folds them. Ask for all that you need
 * in one call, which reads them in parallel. It leaves unit->data alone, and fails if a record
 * has changed or gone meanwhile; the others are folded all the same. */
bool load_revisit(struct load *load, const GPtrArray *units, const struct fold *fold,
                  GError **error);

void load_free(struct load *load);
typedef struct load Load;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_free)

/* Where an unfinished compile was, such as "in tree-pre, in function f() (a.c:3)". It never blames
 * a function that had already ended. Free it with g_free(). */
char *describe_last_seen(const struct record_last *last);

/* The function or template that it was in, or "after NAME", or NULL. Free it with g_free(). */
char *describe_last_subject(const struct record_last *last);

#endif
