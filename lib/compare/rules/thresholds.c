#include "lib/compare/rules/thresholds.h"

#include <math.h>

#include "lib/base/each.h"
#include "lib/base/limits.h"
#include "lib/base/pattern.h"

#define MS ((int64_t)1000000)

/* A unit that got 25% costlier must fail, so 20% leaves room for noise. The floors let a small file
 * gain a header of the C library, and outlast a virtual machine that stalls. */
static const struct threshold unit_defaults[METRIC_COUNT] = {
    [MEMORY_ggc_bytes] = {true, 0.20, 2 * MIB},
    [MEMORY_peak_rss_bytes] = {true, 0.20, 16 * MIB},
    [METRIC_CPU] = {true, 0.20, 300 * MS},
};

static const struct threshold project_defaults[METRIC_COUNT] = {
    [MEMORY_ggc_bytes] = {true, 0.10, 32 * MIB},
    [MEMORY_peak_rss_bytes] = {true, 0.20, 16 * MIB},
    [METRIC_CPU] = {true, 0.15, 500 * MS},
};

static void clear_rule(gpointer data)
{
    struct rule *rule = data;
    g_free(rule->pattern);
    g_free(rule->place);
}

struct thresholds *thresholds_new(void)
{
    struct thresholds *thresholds = g_new(struct thresholds, 1);
    thresholds->rules = g_array_new(FALSE, FALSE, sizeof(struct rule));
    g_array_set_clear_func(thresholds->rules, clear_rule);
    return thresholds;
}

void thresholds_free(struct thresholds *thresholds)
{
    g_array_unref(thresholds->rules);
    g_free(thresholds);
}

bool rule_matches_unit(const struct rule *rule, const char *path, const char *source)
{
    if (rule->scope != SCOPE_PATTERN)
        return rule->scope == SCOPE_UNSTATED;
    return pattern_matches_path(rule->pattern, path) ||
           (source && pattern_matches_path(rule->pattern, source));
}

static void start_with(const struct threshold *defaults, struct limits *limits)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        limits[metric] = (struct limits){defaults[metric], ABSENT, false};
}

static void apply(const struct rule *rule, const struct threshold *defaults, struct limits *limits)
{
    struct limits *target = &limits[rule->metric];
    if (rule->kind == RULE_BUDGET) {
        target->budget = rule->budget;
        return;
    }
    target->threshold = rule->threshold;
    target->is_exempt =
        !rule->threshold.gated && rule->scope == SCOPE_PATTERN && !g_str_equal(rule->pattern, "*");
    if (target->threshold.floor != ABSENT)
        return;
    /* Loosening must not make small units fail, and a default floor would deafen 0.1%. */
    const struct threshold *usual = &defaults[rule->metric];
    bool keeps_floor = usual->gated && rule->threshold.ratio >= usual->ratio;
    target->threshold.floor = keeps_floor ? usual->floor : metric_resolution(rule->metric);
}

void thresholds_for_project(const struct thresholds *thresholds, struct limits out[METRIC_COUNT])
{
    start_with(project_defaults, out);
    FOR_EACH_IN (const struct rule, rule, thresholds->rules)
        if (rule->scope == SCOPE_PROJECT ||
            (rule->scope == SCOPE_UNSTATED && rule->kind == RULE_THRESHOLD))
            apply(rule, project_defaults, out);
}

void thresholds_for_unit(const struct thresholds *thresholds, const char *path, const char *source,
                         struct limits out[METRIC_COUNT])
{
    start_with(unit_defaults, out);
    FOR_EACH_IN (const struct rule, rule, thresholds->rules)
        if (rule_matches_unit(rule, path, source))
            apply(rule, unit_defaults, out);
}

int64_t threshold_growth(const struct threshold *threshold, int64_t old)
{
    double relative = fmin(round(threshold->ratio * fabs((double)old)), 0x1p62);
    return MAX(MAX((int64_t)relative, threshold->floor), 1);
}

char *threshold_describe(const struct threshold *threshold, int metric)
{
    if (!threshold->gated)
        return NULL;
    struct quantity floor = metric_quantity(metric, threshold->floor);
    if (threshold->ratio == 0)
        return g_strdup(floor.text);
    return g_strdup_printf("%g%% and %s", 100 * threshold->ratio, floor.text);
}
