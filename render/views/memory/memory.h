/* The document of `passprof memory`. */
#pragma once

#include "lib/analysis/build_memory.h"
#include "render/document/document.h"

struct memory_options {
    size_t limit;         /* rows of a table; 0 for all */
    int64_t ram_bytes;    /* ABSENT if nobody asked what fits */
    bool is_for_machines; /* as the format is. Otherwise the largest unit gets tables of its own. */
    bool with_nested;     /* the format can show each unit's collections, snapshots and so on */
};

/* BUILD must outlast the document. */
struct document *memory_document(const struct load *load, const struct build_memory *build,
                                 const struct memory_options *options);
