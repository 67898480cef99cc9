/* The state of a load, which its steps share: discover.h, then resolve.h, then problems.h. */
#pragma once

#include <pthread.h>

#include "lib/store/files/scan.h"
#include "lib/store/files/spool.h"
#include "lib/store/freshness.h"
#include "lib/store/request.h"
#include "lib/store/units.h"

/* A record that was found. Of several for one unit, resolve_units() picks one. */
struct candidate {
    struct unit unit; /* first, so that a unit leads to its candidate */
    const struct source *source;
    size_t index, order; /* as in struct record_text */
    enum freshness freshness;
    const char *artifact_now; /* where it lies, which a move of the tree changes; may be NULL */
    const struct source *fallback; /* of a stale record: its object, which may hold the right one */
    const struct candidate *original; /* whose digest it uses: a copy of it, or itself */
    struct spooled digest;
};

struct loader {
    struct scan *scan;
    const char *const *unit_patterns, *const *excluded_patterns;
    struct spool *spool;

    pthread_mutex_t lock; /* while threads read, guards the next group */
    GStringChunk *strings;
    GPtrArray *candidates;
    GPtrArray *problems;   /* those that are about no candidate */
    GPtrArray *fallbacks;  /* struct source */
    GPtrArray *baselines;  /* see struct load */
    GHashTable *damage;    /* from a source to its struct damage */
    GHashTable *unread;    /* from a bundle to the lines that it announced, less those read */
    GHashTable *originals; /* candidates, by their compile */
    GHashTable *embedding; /* the sources that held an embedded record */

    GPtrArray *winners;       /* the best candidate of each unit, whatever its verdict */
    GPtrArray *unit_problems; /* those that follow from the winners' verdicts */
};

/* For sets of the units of one load. */
guint unit_hash(gconstpointer unit);
gboolean unit_equal(gconstpointer first, gconstpointer second);

/* Takes SCAN. */
struct loader *loader_new(struct scan *scan, const struct load_options *options);
void loader_free(struct loader *loader);

/* A copy of BYTES, which may be NULL, as UTF-8 that lasts as long as the load. Equal strings get
 * equal pointers. These two need the lock. */
const char *loader_keep(struct loader *loader, const char *bytes);
struct problem *problem_new(struct loader *loader, enum verdict kind, const char *path,
                            const char *unit_path, const char *message);

/* Whether the patterns match. PATH and SOURCE may be NULL. */
bool loader_wants(const struct loader *loader, const char *path, const char *object,
                  const char *source);
