#include "lib/summary/metrics.h"

#include <string.h>

#include "lib/base/limits.h"

#define DESCRIBE(key, heading, total, dependence, value)                                           \
    {#key, heading, MEMORY_##key == MEMORY_collections ? IN_COUNT : IN_BYTES, TOTAL_##total,       \
     DEPENDS_ON_##dependence},
const struct metric metrics[] = {
    MEMORY_FIGURES(DESCRIBE){"cpu_ns", "CPU time", IN_NS, TOTAL_SUM, DEPENDS_ON_NOTHING},
    {"status", "Status", IN_COUNT, TOTAL_SUM, DEPENDS_ON_NOTHING},
};

const int main_metrics[] = {MEMORY_ggc_bytes, MEMORY_peak_rss_bytes, METRIC_CPU};

bool metric_is_main(int metric)
{
    for (int place = 0; place < MAIN_METRIC_COUNT; place++)
        if (main_metrics[place] == metric)
            return true;
    return false;
}

struct quantity metric_quantity(int metric, int64_t value)
{
    if (metrics[metric].unit == IN_COUNT)
        return quantity_count(value);
    return metrics[metric].unit == IN_NS ? quantity_ns(value) : quantity_bytes(value);
}

int64_t metric_resolution(int metric)
{
    if (metric == METRIC_CPU)
        return 100000000;
    if (metric == MEMORY_collections)
        return 1;
    /* Address randomisation decides which pages are touched, how many tables GGC needs to look its
     * pages up, and a little of what hash tables allocate. */
    if (metrics[metric].dependence == DEPENDS_ON_MACHINE)
        return 2 * MIB;
    return g_str_has_suffix(metrics[metric].key, "overhead_bytes") ? MIB / 8 : 2048;
}

int metric_named(const char *key)
{
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(key, -1), "-", '_');
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        if (g_str_equal(plain, metrics[metric].key))
            return metric;
    return -1;
}

static int64_t sum_if_known(int64_t a, int64_t b)
{
    int64_t sum;
    return a == ABSENT || b == ABSENT || __builtin_add_overflow(a, b, &sum) ? ABSENT : sum;
}

static const struct record_snapshot *snapshot_named(const struct record *record, const char *name)
{
    static const struct record_snapshot never_reached = {
        .so_far.garbage_bytes = ABSENT,
        .heap_bytes = ABSENT,
        .live_bytes = ABSENT,
        .overhead_bytes = ABSENT,
    };
    for (size_t i = 0; i < record->snapshot_count; i++)
        if (strcmp(record->snapshots[i].name, name) == 0)
            return &record->snapshots[i];
    return &never_reached;
}

struct values values_read(const struct record *record)
{
    const struct record_snapshot *pre_ipa = snapshot_named(record, "pre-ipa");
    const struct record_snapshot *post_ipa = snapshot_named(record, "post-ipa");
#define READ(key, heading, total, dependence, value) (value),
    return (struct values){{MEMORY_FIGURES(READ) record->totals.cpu_ns}};
}

struct values values_zero(void)
{
    struct values values;
    for (size_t i = 0; i < METRIC_COUNT; i++)
        values.of[i] = metrics[i].total == TOTAL_SUM ? 0 : ABSENT;
    return values;
}

void values_add(struct values *total, const struct values *unit)
{
    bool is_hungriest = unit->of[MEMORY_peak_rss_bytes] > total->of[MEMORY_peak_rss_bytes];
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        if (metrics[i].total == TOTAL_SUM)
            total->of[i] = sum_if_known(total->of[i], unit->of[i]);
        else if (metrics[i].total == TOTAL_HIGHEST)
            total->of[i] = MAX(total->of[i], unit->of[i]); /* ABSENT is below all figures */
        else if (is_hungriest)
            total->of[i] = unit->of[i];
    }
}
