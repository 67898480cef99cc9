/* The parser of thresholds: the forms that people type, its messages, and seeded fuzzing. */
#include "lib/compare/rules/thresholds.h"

#include <string.h>

#define MIB (1 << 20)

static struct thresholds *parsed(const char *text)
{
    struct thresholds *thresholds = thresholds_new();
    g_autoptr(GError) error = NULL;
    thresholds_add_text(thresholds, "file", text, strlen(text), &error);
    g_assert_no_error(error);
    return thresholds;
}

static void test_spellings(void)
{
    static const char *const texts[] = {
        "[src]\nggc_bytes = 2.5% and 3 MiB\nbudget cpu_ns = 90 s\n",
        "[src]\nggc_bytes=2.5%,3M\nbudget cpu_ns=1.5min",
        "\xEF\xBB\xBF[src]\r\nggc_bytes = 3 mb, 2.5 %\r\nbudget cpu_ns = 90000ms\r\n",
        "[src]\rGGC-Bytes = 2.5% AND 3MIB\rBUDGET\tCPU_NS = 90 S\r",
        "; caf\xE9\n  [ \"src/\" ]  # why\n\n\tggc_bytes = 2.5%,3M ; why\nbudget cpu_ns = 90s\n",
        "[src]\nggc_bytes = '2.5% and 3\u00A0MiB'\nbudget cpu_ns = \"90 seconds\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Thresholds) thresholds = parsed(texts[i]);
        struct limits limits[METRIC_COUNT];
        thresholds_for_unit(thresholds, "src/a.o", NULL, limits);
        g_assert_cmpfloat(limits[MEMORY_ggc_bytes].threshold.ratio, ==, 0.025);
        g_assert_cmpint(limits[MEMORY_ggc_bytes].threshold.floor, ==, 3 * MIB);
        g_assert_cmpint(limits[METRIC_CPU].budget, ==, 90000000000);
        thresholds_for_unit(thresholds, "resrc/a.o", NULL, limits);
        g_assert_cmpint(limits[METRIC_CPU].budget, ==, ABSENT);
    }
}

static int64_t growth_from(const char *text, int64_t old)
{
    g_autoptr(Thresholds) thresholds = parsed(text);
    struct limits limits[METRIC_COUNT];
    thresholds_for_unit(thresholds, "a.o", NULL, limits);
    return threshold_growth(&limits[MEMORY_ggc_bytes].threshold, old);
}

static void test_floors(void)
{
    g_assert_cmpint(growth_from("", 100 * MIB), ==, 20 * MIB);
    g_assert_cmpint(growth_from("", MIB), ==, 2 * MIB);
    g_assert_cmpint(growth_from("ggc_bytes = 50%", MIB), ==, 2 * MIB);
    g_assert_cmpint(growth_from("ggc_bytes = 0.1%", 5000000), ==, 5000);
    g_assert_cmpint(growth_from("ggc_bytes = 0.1%", 1000), ==, 2048);
    g_assert_cmpint(growth_from("ggc_bytes = 1 KiB", 100 * MIB), ==, 1024);
    g_assert_cmpint(growth_from("ggc_bytes = 0% and 0", 100 * MIB), ==, 1);
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"ggc_bytes = 5", "is no threshold"},
        {"ggc_bytes = 0,1%", "decimal point"},
        {"ggc_bytes = 10%, 1,024 KiB", "decimal point"},
        {"ggc_bytes = -5%", "is no threshold"},
        {"ggc_bytes = nan%", "is no threshold"},
        {"ggc_bytes = 5% and 6%", "is no threshold"},
        {"ggc_bytes = 5% and 2 s", "is no threshold"},
        {"ggc_bytes = 5%,", "is no threshold"},
        {"ggc_bytes =", "is no threshold"},
        {"budget ggc_bytes = 5%", "is no budget"},
        {"budget ggc_bytes = 9999999 TiB", "is no budget"},
        {"budget cpu_ns = 30", "1.5 s"},
        {"budget collections = 1.5", "is no budget"},
        {"speed = 5%", "peak_rss_bytes"},
        {"ggc_bytes: 5%", "FIGURE = LIMIT"},
        {"[src", "[PATTERN]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Thresholds) thresholds = thresholds_new();
        g_autoptr(GError) error = NULL;
        g_autofree char *text = g_strconcat("# first\r\n", cases[i][0], NULL);
        g_assert_false(thresholds_add_text(thresholds, "file", text, strlen(text), &error));
        g_assert_true(g_str_has_prefix(error->message, "file:2: "));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static GString *mutated(const char *valid)
{
    static const char *const pieces[] = {"=",
                                         "%",
                                         ",",
                                         ".",
                                         " and ",
                                         "[",
                                         "]",
                                         "#",
                                         "\"",
                                         "'",
                                         ":",
                                         "\n",
                                         "\r",
                                         "off",
                                         "budget",
                                         "project",
                                         "\xFF",
                                         "1e999",
                                         "99999999999999999999",
                                         " "};
    GString *text = g_string_new(valid);
    for (int edits = g_test_rand_int_range(1, 5); edits--;) {
        int at = g_test_rand_int_range(0, (int)text->len + 1);
        int kind = g_test_rand_int_range(0, 3);
        if (kind == 0)
            g_string_insert(text, at, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        else if (kind == 1)
            g_string_insert_c(text, at, (char)g_test_rand_int_range(0, 256));
        else
            g_string_erase(text, at, g_test_rand_int_range(0, MIN((int)text->len - at, 12) + 1));
    }
    return text;
}

static void assert_usable(const struct limits *limits)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        g_assert_true(limits[metric].budget == ABSENT || limits[metric].budget >= 0);
        g_assert_true(limits[metric].threshold.ratio >= 0 && limits[metric].threshold.floor >= 0);
        g_assert_cmpint(threshold_growth(&limits[metric].threshold, (int64_t)1 << 50), >, 0);
    }
}

/* Any input gives rules that can be used, or a message that says where it is wrong. */
static void test_fuzz(void)
{
    enum { ROUNDS = 20000 };
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        bool is_option = round % 2;
        g_autoptr(GString) text =
            mutated(is_option ? "src/*:peak_rss_bytes=12.5%,64MiB"
                              : "cpu_ns = 30% and 2 s # why\n[project]\nbudget collections = 40\n"
                                "[src/*.o]\nggc_bytes = off\nbudget live_bytes = 1.5 GiB\n");
        g_autoptr(Thresholds) thresholds = thresholds_new();
        g_autoptr(GError) error = NULL;
        bool is_valid = is_option
                            ? thresholds_add_option(thresholds, RULE_THRESHOLD, text->str, &error)
                            : thresholds_add_text(thresholds, "file", text->str, text->len, &error);
        accepted += is_valid;
        g_assert_true(is_valid == !error);
        if (error) {
            g_assert_true(g_str_has_prefix(error->message, is_option ? "--threshold " : "file:"));
            g_assert_true(g_utf8_validate(error->message, -1, NULL));
        }
        struct limits limits[METRIC_COUNT];
        thresholds_for_unit(thresholds, "src/a.o", "src/a.c", limits);
        assert_usable(limits);
        thresholds_for_project(thresholds, limits);
        assert_usable(limits);
    }
    g_assert_cmpint(accepted, >, ROUNDS / 50);
    g_assert_cmpint(accepted, <, ROUNDS / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/thresholds/spellings", test_spellings);
    g_test_add_func("/thresholds/floors", test_floors);
    g_test_add_func("/thresholds/mistakes", test_mistakes);
    g_test_add_func("/thresholds/fuzz", test_fuzz);
    return g_test_run();
}
