#include "lib/summary/memory_figures.h"

#include <string.h>

#define DESCRIBE(key, heading, total, dependence, value)                                           \
    {#key, heading, TOTAL_##total, DEPENDS_ON_##dependence},
const struct memory_figure memory_figures[MEMORY_FIGURE_COUNT] = {MEMORY_FIGURES(DESCRIBE)};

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

struct memory_values memory_values_read(const struct record *record)
{
    const struct record_snapshot *pre_ipa = snapshot_named(record, "pre-ipa");
    const struct record_snapshot *post_ipa = snapshot_named(record, "post-ipa");
#define READ(key, heading, total, dependence, value) (value),
    return (struct memory_values){{MEMORY_FIGURES(READ)}};
}

struct memory_values memory_values_zero(void)
{
    struct memory_values values;
    for (size_t i = 0; i < MEMORY_FIGURE_COUNT; i++)
        values.of[i] = memory_figures[i].total == TOTAL_SUM ? 0 : ABSENT;
    return values;
}

void memory_values_add(struct memory_values *total, const struct memory_values *unit)
{
    bool is_hungriest = unit->of[MEMORY_peak_rss_bytes] > total->of[MEMORY_peak_rss_bytes];
    for (size_t i = 0; i < MEMORY_FIGURE_COUNT; i++) {
        if (memory_figures[i].total == TOTAL_SUM)
            total->of[i] = sum_if_known(total->of[i], unit->of[i]);
        else if (memory_figures[i].total == TOTAL_HIGHEST)
            total->of[i] = MAX(total->of[i], unit->of[i]); /* ABSENT is below all figures */
        else if (is_hungriest)
            total->of[i] = unit->of[i];
    }
}
