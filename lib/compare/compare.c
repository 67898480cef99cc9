#include "lib/compare/compare.h"

#include <math.h>

#include "lib/compare/causes/causes.h"
#include "lib/compare/causes/groups.h"
#include "lib/compare/causes/naming.h"
#include "lib/compare/heap.h"
#include "lib/compare/match.h"
#include "lib/compare/noise.h"
#include "lib/compare/sample.h"
#include "lib/compare/verdict.h"

G_STATIC_ASSERT(METRIC_COUNT <= 64); /* for `ungated` */

double relative_change(int64_t old, int64_t new)
{
    if (old == ABSENT || new == ABSENT || (old == 0 && new != 0))
        return NAN;
    return old == new ? 0 : (double)(new - old) / fabs((double)old);
}

bool comparison_follows(const struct comparison *comparison, int metric)
{
    const struct limits *limits = &comparison->project_limits[metric];
    return metric_is_main(metric) || limits->threshold.gated || limits->budget != ABSENT;
}

const char *comparison_printf(struct comparison *comparison, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(comparison->strings, text);
}

void comparison_add_problem(struct comparison *comparison, struct compare_problem problem)
{
    g_ptr_array_add(comparison->problems, g_memdup2(&problem, sizeof problem));
}

static void free_pair(gpointer data)
{
    struct pair *pair = data;
    for (int side = 0; side < SIDE_COUNT; side++)
        sample_free(pair->samples[side]);
    g_free(pair);
}

static struct comparison *comparison_new(GPtrArray *old, GPtrArray *new)
{
    struct comparison *comparison = g_new(struct comparison, 1);
    *comparison = (struct comparison){
        .differences = g_ptr_array_new_with_free_func(g_free),
        .matched = g_ptr_array_new(),
        .added = g_ptr_array_new(),
        .removed = g_ptr_array_new(),
        .measured = g_ptr_array_new(),
        .regressions = g_ptr_array_new_with_free_func(g_free),
        .improvements = g_ptr_array_new_with_free_func(g_free),
        .problems = g_ptr_array_new_with_free_func(g_free),
        .runs = {old->len, new->len},
        .loads = {g_ptr_array_ref(old), g_ptr_array_ref(new)},
        .pairs = g_ptr_array_new_with_free_func(free_pair),
        .strings = g_string_chunk_new(4096),
    };
    return comparison;
}

void comparison_free(struct comparison *comparison)
{
    GPtrArray *arrays[] = {
        comparison->differences,
        comparison->matched,
        comparison->added,
        comparison->removed,
        comparison->regressions,
        comparison->improvements,
        comparison->regression_groups,
        comparison->improvement_groups,
        comparison->problems,
        comparison->pairs,
        comparison->loads[OLD],
        comparison->loads[NEW],
        comparison->measured,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_clear_pointer(&arrays[i], g_ptr_array_unref);
    g_string_chunk_free(comparison->strings);
    g_free(comparison);
}

struct comparison *compare_builds(GPtrArray *old, GPtrArray *new,
                                  const struct compare_options *options, GError **error)
{
    g_autoptr(Comparison) comparison = comparison_new(old, new);
    compare_match(comparison);
    compare_setups(comparison);
    compare_noise(comparison, options->raw_time);
    for (guint i = 0; i < comparison->matched->len; i++)
        correct_memory(g_ptr_array_index(comparison->matched, i));
    compare_verdict(comparison, options);

    compare_causes(comparison);
    comparison->regression_groups = group_changes(comparison->regressions, &comparison->project);
    comparison->improvement_groups = group_changes(comparison->improvements, &comparison->project);
    if (!compare_name_causes(comparison, options->named_groups, error))
        return NULL;
    return g_steal_pointer(&comparison);
}
