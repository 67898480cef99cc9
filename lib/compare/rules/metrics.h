/* The figures that `compare` can gate on: those of `passprof memory`, and CPU time. A metric is an
 * index, and MEMORY_ggc_bytes and its kin are metrics as they stand. */
#ifndef PASSPROF_LIB_METRICS_H
#define PASSPROF_LIB_METRICS_H

#include "lib/base/quantity.h"
#include "lib/summary/memory_figures.h"

enum {
    METRIC_CPU = MEMORY_FIGURE_COUNT,
    METRIC_COUNT,
    /* No figure: the change of a unit that compiled before, and now crashes or is killed. */
    METRIC_STATUS = METRIC_COUNT,
};

enum metric_unit { IN_BYTES, IN_NS, IN_COUNT };

/* Those that are gated by default, in the order in which they are shown. */
enum { MAIN_METRIC_COUNT = 3 };
extern const int main_metrics[MAIN_METRIC_COUNT];

bool metric_is_main(int metric);
const char *metric_key(int metric);
const char *metric_heading(int metric);
enum metric_unit metric_unit(int metric);
struct quantity metric_quantity(int metric, int64_t value);

/* A change smaller than this says nothing, however tight the threshold. */
int64_t metric_resolution(int metric);

/* Whether the figure follows from when GCC collects. */
bool metric_depends_on_collector(int metric);

/* Whether a project's figure is the sum of its units', and not that of one of them. */
bool metric_is_sum(int metric);

/* The metric with this key, in any letter case and with `-` for `_`, or -1. */
int metric_named(const char *key);

/* Any may be ABSENT. */
struct values {
    struct memory_values memory;
    int64_t cpu_ns;
};

static inline int64_t value_of(const struct values *values, int metric)
{
    return metric == METRIC_CPU ? values->cpu_ns : values->memory.of[metric];
}

/* The total of no units, to which values_add() adds each. */
struct values values_zero(void);
void values_add(struct values *total, const struct values *unit);

#endif
