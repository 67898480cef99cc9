#include "lib/compare/rules/metrics.h"

#include "lib/base/limits.h"

const int main_metrics[] = {MEMORY_ggc_bytes, MEMORY_peak_rss_bytes, METRIC_CPU};

bool metric_is_main(int metric)
{
    for (int place = 0; place < MAIN_METRIC_COUNT; place++)
        if (main_metrics[place] == metric)
            return true;
    return false;
}

const char *metric_key(int metric)
{
    if (metric == METRIC_STATUS)
        return "status";
    return metric == METRIC_CPU ? "cpu_ns" : memory_figures[metric].key;
}

const char *metric_heading(int metric)
{
    if (metric == METRIC_STATUS)
        return "Status";
    return metric == METRIC_CPU ? "CPU time" : memory_figures[metric].heading;
}

enum metric_unit metric_unit(int metric)
{
    if (metric == METRIC_CPU)
        return IN_NS;
    return metric == MEMORY_collections || metric == METRIC_STATUS ? IN_COUNT : IN_BYTES;
}

struct quantity metric_quantity(int metric, int64_t value)
{
    if (metric_unit(metric) == IN_COUNT)
        return quantity_count(value);
    return metric_unit(metric) == IN_NS ? quantity_ns(value) : quantity_bytes(value);
}

int64_t metric_resolution(int metric)
{
    if (metric == METRIC_CPU)
        return 100000000;
    if (metric == MEMORY_collections)
        return 1;
    /* Address randomisation decides which pages are touched, how many tables GGC needs to look its
     * pages up, and a little of what hash tables allocate. */
    if (memory_figures[metric].dependence == DEPENDS_ON_MACHINE)
        return 2 * MIB;
    return g_str_has_suffix(metric_key(metric), "overhead_bytes") ? MIB / 8 : 2048;
}

bool metric_depends_on_collector(int metric)
{
    return metric != METRIC_CPU && memory_figures[metric].dependence != DEPENDS_ON_NOTHING;
}

bool metric_is_sum(int metric)
{
    return metric == METRIC_CPU || memory_figures[metric].total == TOTAL_SUM;
}

int metric_named(const char *key)
{
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(key, -1), "-", '_');
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        if (g_str_equal(plain, metric_key(metric)))
            return metric;
    return -1;
}

struct values values_zero(void)
{
    return (struct values){memory_values_zero(), 0};
}

void values_add(struct values *total, const struct values *unit)
{
    memory_values_add(&total->memory, &unit->memory);
    total->cpu_ns += unit->cpu_ns;
}
