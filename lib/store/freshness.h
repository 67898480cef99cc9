/* Whether a side file still describes its object. After a hit in a compiler cache the plugin never
 * ran, so the record beside the object may belong to another version of it. docs/bundles.md gives
 * the rules. */
#pragma once

#include "lib/record/record.h"

enum freshness {
    OBJECT_FRESH,
    OBJECT_STALE,
    OBJECT_LINKED_LATER, /* stale, unless a later record of the same link is fresh */
    OBJECT_GONE,
    OBJECT_UNKNOWN, /* none is due, or there is no telling where it would be */
};

/* Remembers when inputs were modified, for one thread. Free it with g_hash_table_unref(). */
GHashTable *input_times_new(void);

/* Where the artifact of a record whose side file is STEM plus a suffix should be now, or NULL.
 * Free it with g_free(). */
char *locate_artifact(const struct record *record, const char *stem);

/* With `dir=DIR`, STEM is DIR followed by the object's path. This gives DIR's length, or 0. */
size_t mirror_prefix_length(const char *stem, const char *object);

enum freshness check_freshness(const struct record *record, int64_t record_mtime_ns,
                               const char *artifact, GHashTable *input_times);
