/* The parts of memory_report.c. */
#ifndef PASSPROF_RENDER_MEMORY_PARTS_H
#define PASSPROF_RENDER_MEMORY_PARTS_H

#include "render/views/memory/memory.h"

/* memory_jobs.c: the build's peak as it ran, and which -j fits. */
void memory_add_job_summary(struct document *document, const struct build_memory *build,
                            const struct memory_options *options);
void memory_add_job_tables(struct document *document, const struct build_memory *build,
                           const struct memory_options *options);

/* memory_detail.c: one unit's record. */

/* The columns that memory_row_set_detail() fills. */
// clang-format off
#define MEMORY_DETAIL_COLUMNS \
    {"rss_growth", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"snapshots", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"gc_log", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"size_classes", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"unavailable", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}
// clang-format on
/* RECORD is NULL for an unfinished unit, whose tables are empty. */
void memory_row_set_detail(struct row *row, const struct record *record);

/* The same for people, as tables of at most LIMIT rows. Without IN_FULL, only the main ones. */
void memory_add_detail_tables(struct document *document, const struct unit *unit,
                              const struct record *record, size_t limit, bool in_full);

#endif
