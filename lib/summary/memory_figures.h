/* The memory figures of one unit, as one table: `memory` shows them and `compare` gates on them.
 * docs/memory.md defines them. To add one, add a line to MEMORY_FIGURES. */
#ifndef PASSPROF_LIB_MEMORY_FIGURES_H
#define PASSPROF_LIB_MEMORY_FIGURES_H

#include "lib/record/record.h"

/* How the figures of units make a project's. */
enum memory_total {
    TOTAL_SUM,     /* ABSENT if any unit's is, since a partial sum would read as a small one */
    TOTAL_HIGHEST, /* of the units that have it */
    TOTAL_AT_PEAK, /* that of the unit with the highest peak RSS, so that its parts add up */
};

/* What a figure varies with, besides the code and the compiler. Each includes the one before. */
enum memory_dependence {
    DEPENDS_ON_NOTHING,
    DEPENDS_ON_COLLECTOR, /* ggc-min-expand, ggc-min-heapsize and the argument `live` */
    DEPENDS_ON_MACHINE,   /* the kernel and the C library: it moves a little from run to run */
};

/* X(key, heading, total, dependence, its value in `record`) */
// clang-format off
#define MEMORY_STAGE_FIGURES(X, stage, title) \
    X(stage##_heap_bytes, title " heap", SUM, COLLECTOR, (stage)->heap_bytes) \
    X(stage##_garbage_bytes, title " garbage", SUM, COLLECTOR, (stage)->so_far.garbage_bytes) \
    X(stage##_live_bytes, title " live", SUM, COLLECTOR, (stage)->live_bytes) \
    X(stage##_overhead_bytes, title " overhead", SUM, COLLECTOR, (stage)->overhead_bytes)

#define MEMORY_FIGURES(X) \
    X(peak_rss_bytes, "Peak RSS", HIGHEST, MACHINE, record->totals.peak_rss_bytes) \
    X(peak_heap_bytes, "GGC heap at peak", AT_PEAK, MACHINE, record->peak.heap_bytes) \
    X(peak_overhead_bytes, "GGC overhead at peak", AT_PEAK, MACHINE, record->peak.overhead_bytes) \
    X(peak_malloc_bytes, "malloc heap at peak", AT_PEAK, MACHINE, record->peak.malloc_bytes) \
    X(peak_code_bytes, "Compiler code at peak", AT_PEAK, MACHINE, record->peak.code_bytes) \
    X(peak_other_bytes, "Other at peak", AT_PEAK, MACHINE, record->peak.other_bytes) \
    X(ggc_bytes, "Allocated", SUM, NOTHING, record->totals.ggc_bytes) \
    X(pch_bytes, "Loaded from a PCH", SUM, NOTHING, record->memory.pch_bytes) \
    X(garbage_bytes, "Garbage", SUM, COLLECTOR, record->memory.garbage_bytes) \
    X(freed_bytes, "Freed", SUM, COLLECTOR, record->memory.freed_bytes) \
    X(turnover_bytes, "Turnover", SUM, COLLECTOR, \
      sum_if_known(record->memory.garbage_bytes, record->memory.freed_bytes)) \
    X(heap_bytes, "Heap at the end", SUM, COLLECTOR, record->memory.heap_bytes) \
    X(live_bytes, "Live at the end", SUM, COLLECTOR, record->memory.live_bytes) \
    X(overhead_bytes, "Overhead at the end", SUM, COLLECTOR, record->memory.overhead_bytes) \
    X(collections, "Collections", SUM, COLLECTOR, record->totals.collections) \
    X(peak_before_gc_bytes, "Peak before a collection", HIGHEST, COLLECTOR, \
      record->memory.peak_before_gc_bytes) \
    X(peak_after_gc_bytes, "Peak after a collection", HIGHEST, COLLECTOR, \
      record->memory.peak_after_gc_bytes) \
    X(max_released_bytes, "Most released at once", HIGHEST, COLLECTOR, \
      record->memory.max_released_bytes) \
    MEMORY_STAGE_FIGURES(X, pre_ipa, "Pre-IPA") \
    MEMORY_STAGE_FIGURES(X, post_ipa, "Post-IPA")
// clang-format on

#define MEMORY_FIGURE_INDEX(key, heading, total, dependence, value) MEMORY_##key,
enum memory_figure_index { MEMORY_FIGURES(MEMORY_FIGURE_INDEX) MEMORY_FIGURE_COUNT };

struct memory_figure {
    const char *key; /* in JSON, and for `explain`. All but "collections" are bytes. */
    const char *heading;
    enum memory_total total;
    enum memory_dependence dependence;
};

extern const struct memory_figure memory_figures[MEMORY_FIGURE_COUNT];

/* Any may be ABSENT: values.of[MEMORY_live_bytes]. */
struct memory_values {
    int64_t of[MEMORY_FIGURE_COUNT];
};

struct memory_values memory_values_read(const struct record *record);

/* The total of no units, to which memory_values_add() adds each. */
struct memory_values memory_values_zero(void);
void memory_values_add(struct memory_values *total, const struct memory_values *unit);

#endif
