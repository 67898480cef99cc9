/* The costliest single instantiations; with detail=full, all of them.
 *
 * Writing out template arguments is slow, so only those in the lead are named, and as late as is
 * safe: before a collection or a PCH load can free them, and when the front end ends. */
#pragma once

#include "plugin/front_end/templates.h"

struct instantiation {
    uintptr_t id;
    entity unnamed; /* NULL once it is named, or may have been freed */
    struct family *family;
    uint64_t asked_at;
    struct cost inclusive;
    int64_t self_cpu_ns;

    char *name;
    int64_t file;
    int64_t line;
    int64_t index; /* in the record, or UNKNOWN */
};

typedef LIST(struct instantiation *) instantiation_list;
extern instantiation_list instantiations;

bool instantiations_would_keep(const struct cost *inclusive);

/* One stretch of work on an instantiation, which ends now. Those that it left for the end of the
 * unit come back as further stretches. */
void instantiations_add(const struct instantiation *stretch, int64_t start_ns);

void instantiations_name_leaders(void);

/* Leaves only those that the record lists. */
void instantiations_finish(void);
