/* Cuts the life of the process into intervals, and says what each cost. The totals are the sum of
 * the intervals, so nothing is lost or counted twice.
 *
 * A reading takes one look at the monotonic clock. The CPU clock is a system call and twenty times
 * dearer, but being descheduled takes far longer than a typical pass: so a short interval counts as
 * CPU time, and the kernel is only asked after a long one, and every few milliseconds. */
#pragma once

#include "plugin/account/cost.h"
#include "plugin/account/machine.h"

#include <stdbool.h>
#include <stddef.h>

enum { METER_LONG_INTERVAL_NS = 400000, METER_CHECK_PERIOD_NS = 4000000 };

struct meter {
    struct cost total;
    int64_t origin_ns; /* the monotonic clock when the process started */
    int64_t check_due_ns;
    const size_t *ggc_counter;
    int64_t peak_rss_bytes;
    int64_t start_unix_ns;
};

extern struct meter meter;

/* The first interval begins with the process. GGC_COUNTER counts bytes allocated. */
void meter_start(const size_t *ggc_counter);

/* The end of the last interval, counted from the start of the process. */
static inline int64_t meter_now_ns(void)
{
    return cost_wall_ns(&meter.total);
}

/* Ends an interval. If this returns true, pass the interval to meter_check(). */
static inline bool meter_read(struct cost *interval)
{
    int64_t now_ns = machine_monotonic_ns() - meter.origin_ns;
    int64_t ggc_bytes = (int64_t)*meter.ggc_counter - meter.total.ggc_bytes;
    *interval = (struct cost){now_ns - meter_now_ns(), 0, ggc_bytes, 0};
    cost_add(&meter.total, interval);
    return interval->cpu_ns > METER_LONG_INTERVAL_NS || now_ns >= meter.check_due_ns;
}

/* Asks the kernel, and moves time off the CPU into the interval's wait_ns. Returns by how much
 * peak RSS has grown since the last check. */
int64_t meter_check(struct cost *interval);
