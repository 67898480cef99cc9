#include "plugin/account/meter.h"

/* The two clocks disagree by less than this on a process that was never descheduled. What is below
 * it is not lost: it counts towards the next check. */
enum { SMALLEST_WAIT_NS = 50000 };

struct meter meter;

void meter_start(const size_t *ggc_counter)
{
    /* The kernel keeps a start time only to 10 ms, so assume that the process has not waited. */
    int64_t age_ns = machine_usage().cpu_ns;
    meter = (struct meter){
        .origin_ns = machine_monotonic_ns() - age_ns,
        .start_unix_ns = machine_unix_ns() - age_ns,
        .ggc_counter = ggc_counter,
    };
}

int64_t meter_check(struct cost *interval)
{
    struct usage usage = machine_usage();
    meter.check_due_ns = meter_now_ns() + METER_CHECK_PERIOD_NS;

    int64_t wait_ns = meter.total.cpu_ns - usage.cpu_ns;
    if (wait_ns >= SMALLEST_WAIT_NS) {
        if (wait_ns > interval->cpu_ns)
            wait_ns = interval->cpu_ns;
        struct cost correction = {.cpu_ns = -wait_ns, .wait_ns = wait_ns};
        cost_add(interval, &correction);
        cost_add(&meter.total, &correction);
    }

    /* The kernel sums per-CPU counters lazily, so its peak can step back a little. */
    if (usage.peak_rss_bytes <= meter.peak_rss_bytes)
        return 0;
    int64_t growth = usage.peak_rss_bytes - meter.peak_rss_bytes;
    meter.peak_rss_bytes = usage.peak_rss_bytes;
    return growth;
}
