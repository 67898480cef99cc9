#include "lib/record/checks.h"

#include <inttypes.h>

#include "lib/base/limits.h"

static bool check_include_tree(const struct record_includes *includes, GError **error)
{
    g_autofree int *depths = g_new(int, includes->rows);
    for (size_t i = 0; i < includes->rows; i++) {
        int64_t parent = includes->parent[i];
        if (parent >= (int64_t)i)
            return fail(error, "row %zu of `includes` comes before its parent", i);
        depths[i] = parent == ABSENT ? 0 : depths[parent] + 1;
        if (depths[i] > MAX_INCLUDE_DEPTH)
            return fail(error, "`includes` is nested deeper than the limit of %d",
                        MAX_INCLUDE_DEPTH);
    }
    return true;
}

static bool check_total(const char *rows, const char *key, uint64_t sum, int64_t total,
                        GError **error)
{
    return sum == (uint64_t)total ||
           fail(error, "`totals.%s` is %" PRId64 ", but its `%s` add up to %" PRIu64, key, total,
                rows, sum);
}

/* A figure that lost a digit is still a number, and would read as an improvement. */
static bool check_totals(const struct record *record, GError **error)
{
    struct {
        uint64_t cpu_ns, wall_ns, ggc_bytes, collections;
    } phases = {0}, passes = {0};
    for (size_t i = 0; i < record->phase_count; i++) {
        phases.cpu_ns += (uint64_t)record->phases[i].cpu_ns;
        phases.wall_ns += (uint64_t)record->phases[i].wall_ns;
        phases.ggc_bytes += (uint64_t)record->phases[i].ggc_bytes;
        phases.collections += (uint64_t)record->phases[i].collections;
    }
    for (size_t i = 0; i < record->passes.rows; i++) {
        passes.cpu_ns += (uint64_t)record->passes.cpu_ns[i];
        passes.ggc_bytes += (uint64_t)record->passes.ggc_bytes[i];
    }
#define ADDS_UP(rows, key) check_total(#rows, #key, (rows).key, record->totals.key, error)
    return ADDS_UP(phases, cpu_ns) && ADDS_UP(phases, wall_ns) && ADDS_UP(phases, ggc_bytes) &&
           ADDS_UP(phases, collections) && ADDS_UP(passes, cpu_ns) && ADDS_UP(passes, ggc_bytes);
}

bool record_check(const struct record *record, GError **error)
{
    return check_include_tree(&record->includes, error) &&
           (!unit_status_is_finished(record->status) || check_totals(record, error));
}
