/* The figures of one unit, as one table: `compare` gates on them, and `memory` shows all but CPU
 * time. docs/memory.md defines those. To add one, add a line to MEMORY_FIGURES. A metric is an
 * index. */
#pragma once

#include "lib/base/quantity.h"
#include "lib/record/record.h"

/* How the figures of units make a project's. */
enum memory_total {
    TOTAL_SUM,     /* ABSENT if any unit's is, since a partial sum would read as a small one */
    TOTAL_HIGHEST, /* of the units that have it */
    TOTAL_AT_PEAK, /* that of the unit with the highest peak RSS, so that its parts add up */
};

/* What a figure varies with, besides the code, the compiler and the speed of the machine. Each
 * includes the one before. */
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
enum {
    MEMORY_FIGURES(MEMORY_FIGURE_INDEX) METRIC_CPU,
    METRIC_COUNT,
    /* No figure: the change of a unit that compiled before, and now crashes or is killed. */
    METRIC_STATUS = METRIC_COUNT,
    MEMORY_FIGURE_COUNT = METRIC_CPU,
};

enum metric_unit { IN_BYTES, IN_NS, IN_COUNT };

extern const struct metric {
    const char *key; /* in JSON, and for `explain` */
    const char *heading;
    enum metric_unit unit;
    enum memory_total total;
    enum memory_dependence dependence;
} metrics[METRIC_COUNT + 1];

/* Those that are gated by default, in the order in which they are shown. */
enum { MAIN_METRIC_COUNT = 3 };
extern const int main_metrics[MAIN_METRIC_COUNT];

bool metric_is_main(int metric);
struct quantity metric_quantity(int metric, int64_t value);

/* A change smaller than this says nothing, however tight the threshold. */
int64_t metric_resolution(int metric);

/* The metric with this key, in any letter case and with `-` for `_`, or -1. */
int metric_named(const char *key);

/* Any may be ABSENT: values.of[MEMORY_live_bytes]. */
struct values {
    int64_t of[METRIC_COUNT];
};

struct values values_read(const struct record *record);

/* The total of no units, to which values_add() adds each. */
struct values values_zero(void);
void values_add(struct values *total, const struct values *unit);
