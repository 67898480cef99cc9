/* The new build's figures, for services that keep a history: github-action-benchmark's
 * customSmallerIsBetter and the Bencher Metric Format. Each name becomes a chart, so there is only
 * the project's unless --all asks for the units' too. */
#include <json-c/json.h>

#include "render/views/compare/comparison.h"

typedef void add_figure(struct json_object *root, const char *unit, int metric, int64_t value);

static void add_values(struct json_object *root, add_figure *add,
                       const struct comparison *comparison, const char *unit,
                       const struct values *values)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        if (comparison_follows(comparison, metric) && value_of(values, metric) != ABSENT)
            add(root, unit, metric, value_of(values, metric));
}

/* Frees ROOT. */
static void write_figures(const struct document *document, struct json_object *root,
                          add_figure *add, FILE *out)
{
    const struct comparison *comparison = document->comparison;
    const struct table *last = g_ptr_array_index(document->tables, document->tables->len - 1);
    bool with_units = g_strcmp0(last->key, "figures") == 0;
    /* The total of a build that is not whole would be charted as an improvement. */
    if (comparison->new_is_whole)
        add_values(root, add, comparison, "project", &comparison->new_total);
    for (guint i = 0; with_units && i < comparison->measured->len; i++) {
        const struct pair *pair = g_ptr_array_index(comparison->measured, i);
        add_values(root, add, comparison, pair->name, &pair->values[NEW]);
    }
    fprintf(out, "%s\n",
            json_object_to_json_string_ext(root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                     JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(root);
}

static void add_github_figure(struct json_object *root, const char *unit, int metric, int64_t value)
{
    static const char *const units[] = {[IN_BYTES] = "bytes", [IN_NS] = "ns", [IN_COUNT] = "count"};
    g_autofree char *name = g_strdup_printf("%s %s", unit, metric_key(metric));
    struct json_object *entry = json_object_new_object();
    json_object_object_add(entry, "name", json_object_new_string(name));
    json_object_object_add(entry, "unit", json_object_new_string(units[metric_unit(metric)]));
    json_object_object_add(entry, "value", json_object_new_int64(value));
    json_object_array_add(root, entry);
}

static void add_bencher_figure(struct json_object *root, const char *unit, int metric,
                               int64_t value)
{
    struct json_object *benchmark = json_object_object_get(root, unit);
    if (!benchmark) {
        benchmark = json_object_new_object();
        json_object_object_add(root, unit, benchmark);
    }
    g_autofree char *slug = g_strdelimit(g_strdup(metric_key(metric)), "_", '-');
    struct json_object *measure = json_object_new_object();
    json_object_object_add(measure, "value", json_object_new_int64(value));
    json_object_object_add(benchmark, slug, measure);
}

static void write_github(const struct document *document, const struct style *style G_GNUC_UNUSED,
                         FILE *out)
{
    write_figures(document, json_object_new_array(), add_github_figure, out);
}

static void write_bencher(const struct document *document, const struct style *style G_GNUC_UNUSED,
                          FILE *out)
{
    write_figures(document, json_object_new_object(), add_bencher_figure, out);
}

const struct format github_benchmark_format = {.name = "github-benchmark", .write = write_github};
const struct format bencher_format = {.name = "bencher", .write = write_bencher};
