/* The GGC heap's books: the log of collections, the snapshots, and the balance
 *
 *     allocated + loaded from a PCH = garbage + freed + in the heap.
 *
 * A figure that rests on an UNKNOWN one is UNKNOWN. */
#pragma once

#include "plugin/account/functions.h"
#include "plugin/memory/heap.h"

struct collection {
    int64_t at_ns;
    int64_t wall_ns;
    int64_t before_bytes;
    int64_t after_bytes;
    const struct pass_row *pass;
    const struct function_row *function;
    const char *trigger;
};

/* The books at one moment. */
struct memory_state {
    struct cost cost;
    int64_t pch_bytes;
    int64_t pch_discarded_bytes;
    int64_t heap_bytes;
    int64_t live_bytes;
    int64_t mapped_bytes;
    int64_t overhead_bytes;
};

/* What happened between two moments. */
struct memory_period {
    struct cost cost;
    int64_t pch_bytes;
    int64_t garbage_bytes;
    int64_t freed_bytes;
    int64_t peak_before_gc_bytes;
    int64_t peak_after_gc_bytes;
    int64_t max_released_bytes;
};

enum { SNAPSHOT_TOP_FUNCTIONS = 5 };

struct snapshot {
    const char *name;
    struct memory_state state;
    int64_t heap_objects;
    int64_t malloc_bytes;
    int64_t rss_bytes;
    struct allocator {
        const struct function_row *function; /* NULL after the last */
        int64_t ggc_bytes;
    } top_functions[SNAPSHOT_TOP_FUNCTIONS];
};

struct memory {
    LIST(struct collection) collections;
    LIST(struct snapshot) snapshots;
    const struct size_class *size_classes; /* at the last snapshot, or NULL */
};

extern struct memory memory;

/* The caller has settled the ledger. */
void memory_collection_begins(void);
void memory_collection_ends(void);

/* TRIGGER is the reason that the log gives. */
void memory_force_collection(const char *trigger);

void memory_pch_load_begins(void);
void memory_pch_load_ends(void);

/* With `live`, and if the compiler allows it here, collects first. */
void memory_snapshot(const char *name, bool may_collect);

struct memory_state memory_state_now(void);

/* FROM is NULL for the start of the process. */
struct memory_period memory_between(const struct memory_state *from, const struct memory_state *to);
