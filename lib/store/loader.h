/* What the files behind load.h share. Not for their callers. */
#ifndef PASSPROF_LIB_LOADER_H
#define PASSPROF_LIB_LOADER_H

#include <pthread.h>

#include "lib/store/files/reading.h"
#include "lib/store/freshness.h"
#include "lib/store/load.h"

/* A record that was found. Of several for one unit, resolve_units() picks one. */
struct candidate {
    struct unit unit; /* first, so that a unit leads to its candidate */
    struct record_place place;
    enum freshness freshness;

    bool folded;
    const char *status_text;       /* a status file changes, so it is read only once */
    const struct source *fallback; /* of a stale record: its object, which may hold the right one */
};

struct loader {
    struct load_options options;
    struct scan *scan;
    GDestroyNotify free_data;

    pthread_mutex_t lock; /* while threads read, guards all that follows */
    GStringChunk *strings;
    GPtrArray *candidates;
    GPtrArray *problems;   /* those that are about no candidate */
    GPtrArray *fallbacks;  /* struct source */
    GHashTable *damage;    /* from a source to its struct damage */
    GHashTable *embedding; /* the sources that held an embedded record */
    GHashTable *latest;    /* so far, the best candidate of each unit */

    GPtrArray *winners;       /* the best candidate of each unit, whatever its verdict */
    GPtrArray *unit_problems; /* those that follow from the winners' verdicts */
};

/* A copy of BYTES, which may be NULL, as UTF-8 that lasts as long as the load. Needs the lock. */
const char *loader_keep(struct loader *loader, const char *bytes);
struct problem *problem_new(struct loader *loader, enum verdict kind, const char *path,
                            const char *unit_path, const char *message);
/* For a unit that is stale or orphaned. */
void add_unit_problem(struct loader *loader, const struct unit *unit);
/* Fills in load->problems. */
void list_problems(struct load *load);

/* Whether the options' patterns match. PATH and SOURCE may be NULL. */
bool loader_wants(const struct loader *loader, const char *path, const char *object,
                  const char *source);
bool loader_wants_unit(const struct loader *loader, const struct unit *unit);

/* Reads SOURCES into candidates and problems, and folds what seems to count. Adds the fold's
 * states to STATES. */
void discover(struct loader *loader, const GPtrArray *sources, const struct fold *fold,
              GPtrArray *states);
/* Turns what discover() noted about damaged files into problems. */
void list_damage(struct loader *loader);

/* Settles paths, verdicts and duplicates, and fills in LOAD. */
void resolve_units(struct load *load);
/* A set of candidates in which those of one unit are equal. */
GHashTable *unit_set_new(void);

#define RECORD_CHANGED "a record changed while it was being read: is a build running?"

/* Finds candidates again by where their text is. */
struct revisit {
    GPtrArray *sources;
    GPtrArray *lines;       /* the sources that the plan made */
    GHashTable *candidates; /* by place */
};
struct revisit revisit_plan(const struct loader *loader, const GPtrArray *candidates);
struct candidate *revisit_find(const struct revisit *plan, const struct record_text *text);
void revisit_clear(struct revisit *plan);

#endif
