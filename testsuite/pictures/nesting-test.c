#include "lib/analysis/pictures/nesting.h"

enum { ROUNDS = 2000, SPANS = 30, END = 60 };

static GArray *spans_of(const struct span *spans, guint count)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *spans), spans, count);
}

static void assert_nested(const GArray *spans)
{
    for (guint i = 0; i < spans->len; i++) {
        for (guint j = i + 1; j < spans->len; j++) {
            const struct span *a = &g_array_index(spans, struct span, i);
            const struct span *b = &g_array_index(spans, struct span, j);
            g_assert_cmpint(a->start, <=, b->start);
            g_assert_true(b->start >= a->end || b->end <= a->end);
        }
    }
}

static void any_spans_nest(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        int64_t cut = g_test_rand_int_range(1, END);
        struct span given[SPANS] = {{0, END, 0, 0}, {0, cut, 1, 1}, {cut, END, 1, 2}};
        for (size_t row = 3; row < SPANS; row++) {
            int start = g_test_rand_int_range(0, END);
            given[row] = (struct span){start, g_test_rand_int_range(start, END + 1), 2, row};
        }
        g_autoptr(GArray) spans = spans_of(given, SPANS);
        spans_nest(spans, 2);
        assert_nested(spans);

        int untouched_fixed = 0;
        for (guint i = 0; i < spans->len; i++) {
            const struct span *span = &g_array_index(spans, struct span, i);
            g_assert_cmpint(span->start, <, span->end);
            g_assert_cmpint(span->start, >=, given[span->row].start);
            g_assert_cmpint(span->end, <=, given[span->row].end);
            untouched_fixed += span->layer < 2 && span->start == given[span->row].start &&
                               span->end == given[span->row].end;
        }
        g_assert_cmpint(untouched_fixed, ==, 3);
    }
}

static void the_smaller_loss_is_taken(void)
{
    const struct span given[] = {{0, 50, 0, 0}, {40, 51, 0, 1}, {60, 71, 0, 2}, {70, 99, 0, 3}};
    const int64_t ends[] = {50, 50, 70, 99};
    g_autoptr(GArray) spans = spans_of(given, G_N_ELEMENTS(given));
    spans_nest(spans, 0);
    g_assert_cmpint(spans->len, ==, G_N_ELEMENTS(given));
    for (guint i = 0; i < spans->len; i++)
        g_assert_cmpint(g_array_index(spans, struct span, i).end, ==, ends[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/any-spans-nest", any_spans_nest);
    g_test_add_func("/the-smaller-loss-is-taken", the_smaller_loss_is_taken);
    return g_test_run();
}
