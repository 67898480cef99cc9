/* The costly rows of one summary, in a few kilobytes, so that both builds fit in memory. They are
 * sorted by the keys of identity.h, so that those of two builds can be walked side by side. */
#pragma once

#include "lib/summary/identity.h"

enum list_kind {
    LIST_FILES,     /* self cost; `parent` is the file that first included it, or 0 */
    LIST_TEMPLATES, /* inclusive cost; `parent` is LIBRARY_KEY for the standard library's */
    LIST_FUNCTIONS, /* with their clones; `parent` is their file */
    LIST_PASSES,    /* by family, as each GCC numbers them in its own way */
    /* In these two, FIGURE_BYTES is what they added to peak RSS. */
    LIST_RSS_FUNCTIONS,
    LIST_RSS_PASSES,
    LIST_COUNT
};

enum figure { FIGURE_CPU, FIGURE_BYTES, FIGURE_COUNT };

/* No key has this value. */
#define LIBRARY_KEY 4U

/* What a row is about. All units that have it share one. */
struct profile_part {
    uint64_t key, parent;
    const char *name; /* a path, template or pass; of a function, its source name or NULL */
    const struct function *function;
    const char *includer; /* of a header, unless that is the source */
    int32_t line;
    bool system, includer_is_system;
};

struct profile_parts *profile_parts_new(void);
void profile_parts_free(struct profile_parts *parts);

struct profile_row {
    const struct profile_part *part;
    float of[FIGURE_COUNT];
};

struct profile_list {
    struct profile_row *rows; /* by key */
    size_t count;
    float unlisted[FIGURE_COUNT]; /* the most that a row which is not listed can have */
};

struct profile {
    struct profile_list lists[LIST_COUNT];
};

/* Any thread may call it. */
void profile_read(struct profile *profile, const struct summary *summary,
                  struct profile_parts *parts);
void profile_clear(struct profile *profile);

/* Adds another process of the same unit. */
void profile_add(struct profile *profile, const struct profile *more);

/* Lowers each time to that in another run of the same unit. */
void profile_keep_fastest(struct profile *profile, const struct profile *other);

/* NULL if there is none. */
struct profile_row *profile_find(const struct profile_list *list, uint64_t key);

/* Walks two lists side by side. */
struct row_walk {
    const struct profile_list *from, *to;
    size_t next_from, next_to;
    const struct profile_row *row; /* that of `to`, or else of `from` */
    bool in_from, in_to;
};

bool row_walk_next(struct row_walk *walk);

/* The current row's figure on each side, that of `to` divided by SCALE. A side that does not list
 * the row gets the value that makes the change smallest. */
void row_walk_values(const struct row_walk *walk, enum figure figure, double scale, double *from,
                     double *to);
