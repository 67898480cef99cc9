/* The new build's figures, for services that keep a history: github-action-benchmark's
 * customSmallerIsBetter and the Bencher Metric Format. Each name becomes a chart, so there is only
 * the project's unless --all asks for the units' too. */
#include "lib/base/json_writer.h"
#include "render/views/compare/comparison.h"

typedef void unit_writer(struct json_writer *json, const struct comparison *comparison,
                         const char *unit, const struct values *values);

static bool is_charted(const struct comparison *comparison, const struct values *values, int metric)
{
    return comparison_follows(comparison, metric) && values->of[metric] != ABSENT;
}

static void open_in_lines(struct json_writer *json, const char *key)
{
    json_open_object(json, key);
    json_use_lines(json);
}

static void write_figures(const struct document *document,
                          void (*open)(struct json_writer *, const char *), unit_writer *write,
                          FILE *out)
{
    const struct comparison *comparison = document->comparison;
    const struct table *last = g_ptr_array_index(document->tables, document->tables->len - 1);
    bool with_units = g_strcmp0(last->key, "figures") == 0;
    g_autoptr(GString) text = g_string_new(NULL);
    struct json_writer json = {.text = text, .is_spaced = true};
    open(&json, NULL);
    json_use_lines(&json);
    /* The total of a build that is not whole would be charted as an improvement. */
    if (comparison->new_is_whole)
        write(&json, comparison, "project", &comparison->new_total);
    for (guint i = 0; with_units && i < comparison->measured->len; i++) {
        const struct pair *pair = g_ptr_array_index(comparison->measured, i);
        write(&json, comparison, pair->name, &pair->values[NEW]);
    }
    json_close(&json);
    json_flush(&json, out);
}

static void write_github_unit(struct json_writer *json, const struct comparison *comparison,
                              const char *unit, const struct values *values)
{
    static const char *const units[] = {[IN_BYTES] = "bytes", [IN_NS] = "ns", [IN_COUNT] = "count"};
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        if (!is_charted(comparison, values, metric))
            continue;
        g_autofree char *name = g_strdup_printf("%s %s", unit, metrics[metric].key);
        open_in_lines(json, NULL);
        json_write_text(json, "name", name);
        json_write_text(json, "unit", units[metrics[metric].unit]);
        json_write_number(json, "value", values->of[metric]);
        json_close(json);
    }
}

static void write_bencher_unit(struct json_writer *json, const struct comparison *comparison,
                               const char *unit, const struct values *values)
{
    open_in_lines(json, unit);
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        if (!is_charted(comparison, values, metric))
            continue;
        g_autofree char *slug = g_strdelimit(g_strdup(metrics[metric].key), "_", '-');
        open_in_lines(json, slug);
        json_write_number(json, "value", values->of[metric]);
        json_close(json);
    }
    json_close(json);
}

static void write_github(const struct document *document, const struct style *style G_GNUC_UNUSED,
                         FILE *out)
{
    write_figures(document, json_open_array, write_github_unit, out);
}

static void write_bencher(const struct document *document, const struct style *style G_GNUC_UNUSED,
                          FILE *out)
{
    write_figures(document, json_open_object, write_bencher_unit, out);
}

const struct format github_benchmark_format = {.name = "github-benchmark", .write = write_github};
const struct format bencher_format = {.name = "bencher", .write = write_bencher};
