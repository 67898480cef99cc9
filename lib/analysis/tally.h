/* Sums by key. One row type serves every table of a project, so that adding, merging, sorting and
 * cutting are written once. project.h says which members each table uses. */
#ifndef PASSPROF_LIB_TALLY_H
#define PASSPROF_LIB_TALLY_H

#include "lib/store/load.h"

struct figures {
    struct cost cost;
    int64_t count; /* runs of passes, or instantiations */
    int64_t self_cpu_ns;
    int64_t self_ggc_bytes;
};

void figures_add(struct figures *sum, const struct figures *more);

struct tally {
    /* The key. */
    const char *name;
    const char *scope;   /* tells rows of one name apart; may be NULL */
    struct tally *owner; /* the row of which this is a part; may be NULL */
    guint hash;

    /* What the costliest unit said. Ties go to the first object in strcmp() order. */
    bool system;
    bool has_symbol;
    int32_t line; /* 0 if unknown */
    const char *file;
    const char *source_name;
    const struct unit *top_unit;
    int64_t top_cpu_ns; /* this row's cost there */

    struct figures sum;
    int64_t units;

    /* Private. */
    const struct unit *last_unit;
    struct tally *successor; /* the row that was asked for after this one, last time */
    struct tally *related;   /* while adding: a row of another table, which saves looking it up */
    union {
        int64_t last_cpu_ns; /* while adding: the cost in last_unit */
        struct tally *twin;  /* after tallies_merge(): the row that this one went into */
    };
};

struct tallies {
    GPtrArray *rows; /* struct tally, in no set order, but after their owners */
    GHashTable *index;
    GStringChunk *strings;
    GPtrArray *blocks;
    struct tally *latest;
};

void tallies_init(struct tallies *tallies);
void tallies_clear(struct tallies *tallies);

static inline struct tally *tallies_row(const struct tallies *tallies, size_t i)
{
    return g_ptr_array_index(tallies->rows, i);
}

/* The row with this key, or NULL. */
struct tally *tallies_find(const struct tallies *tallies, struct tally *owner, const char *name,
                           const char *scope);

/* The row with this key, made if need be. The strings are copied. */
struct tally *tallies_get(struct tallies *tallies, struct tally *owner, const char *name,
                          const char *scope);

/* A copy of TEXT, which may be NULL, that lasts as long as TALLIES. */
const char *tallies_intern(struct tallies *tallies, const char *text);

/* Adds FIGURES from UNIT. All of a unit's calls must come together. Returns true if UNIT is now
 * the row's top_unit: the caller then sets the members that describe the row. */
bool tally_add(struct tally *row, const struct unit *unit, const struct figures *figures);

/* Adds FROM, which holds other units, to INTO. Merge the owners' table first. */
void tallies_merge(struct tallies *into, struct tallies *from);

/* A total order on keys. */
int tally_compare_keys(const struct tally *a, const struct tally *b);

/* The LIMIT (0 for all) rows with the largest MEASURE, largest first, ties by key. Rows that
 * measure ABSENT are left out. Free the array with g_ptr_array_unref(). */
typedef int64_t tally_measure(const struct tally *row);
GPtrArray *tallies_ranked(const struct tallies *tallies, tally_measure *measure, size_t limit);

int64_t tally_cpu_ns(const struct tally *row);
int64_t tally_self_cpu_ns(const struct tally *row);
int64_t tally_ggc_bytes(const struct tally *row);
/* What all units but the costliest spent on the row, or ABSENT if it is in only one. */
int64_t tally_repeated_cpu_ns(const struct tally *row);

#endif
