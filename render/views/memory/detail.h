/* One unit's memory over time: what raised its peak, its snapshots and its collections. */
#pragma once

#include "lib/summary/rows.h"
#include "render/document/document.h"

/* The columns that memory_row_set_detail() fills. */
// clang-format off
#define MEMORY_DETAIL_COLUMNS \
    {"rss_growth", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"snapshots", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"gc_log", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"size_classes", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}, \
    {"unavailable", NULL, COLUMN_TABLE, COLUMN_FOR_MACHINES}
// clang-format on
/* SUMMARY is NULL for an unfinished unit, whose tables are empty. */
void memory_row_set_detail(struct row *row, const struct summary *summary);

/* The same for people, as tables of at most LIMIT rows. Without IN_FULL, only the main ones. */
void memory_add_detail_tables(struct document *document, const struct summary *summary,
                              size_t limit, bool in_full);
