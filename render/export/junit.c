/* JUnit XML: a test case for the project, for each unit and for each problem. */
#include "lib/compare/causes/groups.h"
#include "render/document/display.h"
#include "render/views/compare/change_text.h"
#include "render/views/compare/comparison.h"

struct suite {
    GString *cases;
    GHashTable *names;
    size_t failures, errors, skipped;
};

static void append_text(GString *xml, const char *text)
{
    g_autofree char *safe = display_safe(text);
    g_autofree char *escaped = g_markup_escape_text(safe, -1);
    g_string_append(xml, escaped);
}

static void open_case(struct suite *suite, const char *class, const char *name, int64_t cpu_ns)
{
    /* GitLab drops a case whose name it has seen. */
    char *unique = g_strdup(name);
    for (guint n = g_hash_table_size(suite->names); g_hash_table_contains(suite->names, unique);
         n++) {
        g_free(unique);
        unique = g_strdup_printf("%s (%u)", name, n);
    }
    g_hash_table_add(suite->names, unique);

    g_string_append_printf(suite->cases, "    <testcase classname=\"passprof.%s\" name=\"", class);
    append_text(suite->cases, unique);
    g_string_append_printf(suite->cases, "\" time=\"%.3f\">", (double)MAX(cpu_ns, 0) / 1e9);
}

static void open_result(GString *xml, const char *element, const char *message)
{
    g_string_append_printf(xml, "<%s message=\"", element);
    append_text(xml, message);
    g_string_append(xml, "\">");
}

/* Takes TEXT. */
static void append_line(GString *xml, const char *indent, char *text)
{
    g_string_append(xml, indent);
    append_text(xml, text);
    g_string_append_c(xml, '\n');
    g_free(text);
}

static void add_failure(struct suite *suite, const GPtrArray *changes)
{
    g_autofree char *message = describe_headline(g_ptr_array_index(changes, 0));
    open_result(suite->cases, "failure", message);
    FOR_EACH (const struct change, change, changes) {
        append_line(suite->cases, "", describe_change(change));
        for (size_t j = 0; j < change->cause_count; j++)
            append_line(suite->cases, "  ",
                        describe_cause(&change->causes[j], change->causes[j].delta));
    }
    g_string_append(suite->cases, "</failure>");
    suite->failures++;
}

/* CHANGES is NULL if the pair passed. */
static void add_pair(struct suite *suite, const char *class, const struct pair *pair,
                     const GPtrArray *changes)
{
    open_case(suite, class, pair->name, pair_value(pair, NEW, METRIC_CPU));
    if (changes)
        add_failure(suite, changes);
    g_string_append(suite->cases, "</testcase>\n");
}

static void add_pairs(struct suite *suite, const struct comparison *comparison)
{
    g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) by_pair = changes_by_pair(comparison->regressions);
    FOR_EACH (const GPtrArray, changes, by_pair) {
        const struct pair *pair = ((const struct change *)g_ptr_array_index(changes, 0))->pair;
        add_pair(suite, pair == &comparison->project ? "project" : "units", pair, changes);
        g_hash_table_add(failed, (gpointer)pair);
    }
    if (comparison->matched->len && !g_hash_table_contains(failed, &comparison->project))
        add_pair(suite, "project", &comparison->project, NULL);
    for (guint i = 0; i < comparison->measured->len; i++)
        if (!g_hash_table_contains(failed, comparison->measured->pdata[i]))
            add_pair(suite, "units", comparison->measured->pdata[i], NULL);
}

static void add_problem(struct suite *suite, const struct compare_problem *problem)
{
    bool fails = problem->severity != SEVERITY_NOTE;
    const char *element = fails ? "error" : "skipped";
    g_autoptr(GString) name = g_string_new(problem->kind);
    if (problem->side)
        g_string_append_printf(name, " in the %s build", problem->side);
    if (problem->path)
        g_string_append_printf(name, ": %s", problem->path);
    open_case(suite, "problems", name->str, 0);
    open_result(suite->cases, element, problem->message);
    g_string_append_printf(suite->cases, "</%s></testcase>\n", element);
    *(fails ? &suite->errors : &suite->skipped) += 1;
}

static void write_junit(const struct document *document, const struct style *style G_GNUC_UNUSED,
                        FILE *out)
{
    const struct comparison *comparison = document->comparison;
    g_autoptr(GString) cases = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct suite suite = {.cases = cases, .names = names};
    add_pairs(&suite, comparison);
    for (guint i = 0; i < comparison->problems->len; i++)
        add_problem(&suite, g_ptr_array_index(comparison->problems, i));
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"passprof compare\" tests=\"%u\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
            g_hash_table_size(names), suite.failures, suite.errors, suite.skipped, cases->str);
}

const struct format junit_format = {.name = "junit", .extension = ".xml", .write = write_junit};
