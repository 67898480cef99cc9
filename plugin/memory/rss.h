/* Resident memory: what raised its peak, what the peak was made of, and samples over time. All of
 * it is observed when the meter asks the kernel, so growth during a run of short intervals goes to
 * the last of them, at most a few milliseconds late. */
#pragma once

#include "plugin/account/functions.h"

struct rss_growth {
    const struct pass_row *pass;
    const struct function_row *function;
    int64_t bytes;
};

struct rss_sample {
    int64_t at_ns;
    int64_t rss_bytes;
    int64_t heap_bytes;
};

/* The parts add up to peak RSS, unless they are UNKNOWN. */
struct rss_peak {
    int64_t at_ns;
    int64_t heap_bytes;
    int64_t overhead_bytes;
    int64_t malloc_bytes;
    int64_t code_bytes;
    int64_t other_bytes;
};

struct rss {
    LIST(struct rss_growth) growth;
    LIST(struct rss_sample) samples;
    struct rss_peak peak;
};

extern struct rss rss;

void rss_observe(int64_t growth_bytes, const struct pass_row *pass,
                 const struct function_row *function);

/* The heap's counter reads 0 from the start of a collection. This is its true value. */
void rss_heap_before_collection(int64_t heap_bytes);

/* Learns how much anonymous memory is neither GGC's nor malloc's, while both are small. */
void rss_measure_static_data(int64_t malloc_bytes);

/* Splits the peak, and leaves the largest growth, the last row being the rest. */
void rss_finish(void);
