/* What the files behind project.h share. Not for their callers. */
#ifndef PASSPROF_LIB_PROJECT_PARTS_H
#define PASSPROF_LIB_PROJECT_PARTS_H

#include "lib/analysis/project.h"

/* What is slow to work out and recurs from record to record. The keys are names. */
struct project_cache {
    GHashTable *function_matches, *pass_matches;
    GHashTable *function_families, *pass_families; /* to the family's row */
};

/* One record on its way into a project. */
struct addition {
    struct project *project;
    const struct unit *unit;
    const struct record *record;
    const bool *system_files; /* for each of the record's files */
};

static inline bool project_wants(const struct project *project, enum project_table table)
{
    return project->options.tables & PROJECT_TABLE(table);
}

/* Phases, passes, functions and hotspots. Returns the cost that the filters leave. */
struct cost add_work(const struct addition *addition);

/* Headers, chains, templates and instantiations. */
void add_front_end(const struct addition *addition);

#endif
