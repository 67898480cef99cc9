/* The build's peak and the safe -j, against brute force on random builds. */
#include "lib/analysis/job_plan.h"

#include <stdlib.h>

enum { MOST_UNITS = 10, MOST_POINTS = 6, TICKS = 200, TICK_NS = 1000003, MIB = 1 << 20 };
static const gint64 epoch_ns = 1800000000000000000;

static void test_two_overlapping_ramps(void)
{
    struct rss_point first[] = {{0, 0}, {100, 1000}};
    struct rss_point second[] = {{50, 0}, {150, 600}};
    struct rss_point later[] = {{500, 1200}, {600, 1200}};
    struct rss_curve curves[] = {{first, 2}, {second, 2}, {later, 2}};
    struct build_peak peak = build_peak_of(curves, 3);
    g_assert_cmpint(peak.bytes, ==, 1300);
    g_assert_cmpint(peak.unix_ns, ==, 100);
    g_assert_cmpuint(peak.jobs, ==, 2);
    g_assert_cmpuint(peak.most_jobs, ==, 2);
}

static void test_no_units(void)
{
    g_assert_cmpint(build_peak_of(NULL, 0).bytes, ==, 0);
    g_assert_cmpuint(safe_jobs(NULL, 0, MIB), ==, 0);
    g_assert_cmpuint(oversized_units(NULL, 0), ==, 0);
}

static void test_peak_is_highest_sum(void)
{
    for (int round = 0; round < 300; round++) {
        struct rss_point points[MOST_UNITS][MOST_POINTS];
        struct rss_curve curves[MOST_UNITS];
        size_t count = g_test_rand_int_range(1, MOST_UNITS + 1);
        for (size_t unit = 0; unit < count; unit++) {
            curves[unit] = (struct rss_curve){points[unit], g_test_rand_int_range(1, MOST_POINTS)};
            gint64 tick = g_test_rand_int_range(0, TICKS / 2);
            for (size_t i = 0; i < curves[unit].count; i++) {
                tick += g_test_rand_int_range(1, TICKS / 2 / MOST_POINTS);
                points[unit][i] = (struct rss_point){epoch_ns + tick * TICK_NS,
                                                     (gint64)g_test_rand_int_range(1, 4000) * MIB};
            }
        }
        gint64 highest = 0;
        for (gint64 tick = 0; tick <= TICKS; tick++) {
            gint64 sum = 0;
            for (size_t unit = 0; unit < count; unit++)
                sum += rss_curve_at(&curves[unit], epoch_ns + tick * TICK_NS);
            highest = MAX(highest, sum);
        }
        g_assert_cmpint(llabs(build_peak_of(curves, count).bytes - highest), <=, MOST_UNITS);
    }
}

/* The fewest units that can overflow RAM together, with at most one of the POOLED first. */
static size_t smallest_overflow(const gint64 *peaks, size_t count, gint64 ram, size_t pooled)
{
    size_t smallest = G_MAXSIZE;
    for (unsigned set = 1; set < 1U << count; set++) {
        gint64 sum = 0;
        for (size_t unit = 0; unit < count; unit++)
            sum += set >> unit & 1 ? peaks[unit] : 0;
        if (sum > ram && __builtin_popcount(set & ((1U << pooled) - 1)) <= 1)
            smallest = MIN(smallest, (size_t)__builtin_popcount(set));
    }
    return smallest;
}

static void test_safe_jobs_fit_in_any_order(void)
{
    for (int round = 0; round < 300; round++) {
        gint64 peaks[MOST_UNITS], peak = 1000;
        size_t count = g_test_rand_int_range(1, MOST_UNITS + 1);
        for (size_t unit = 0; unit < count; unit++)
            peaks[unit] = peak -= g_test_rand_int_range(0, 100);
        gint64 ram = g_test_rand_int_range(500, 6000);
        size_t pooled = g_test_rand_int_range(1, (int)count + 1);

        size_t jobs = safe_jobs(peaks, count, ram);
        g_assert_cmpuint(jobs, ==, MIN(smallest_overflow(peaks, count, ram, 0) - 1, count));
        g_assert_cmpint(ram_for_jobs(peaks, count, jobs), <=, ram);
        g_assert_cmpuint(safe_jobs_with_pool(peaks, count, ram, pooled), ==,
                         MIN(smallest_overflow(peaks, count, ram, pooled) - 1, count - pooled + 1));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/job-plan/two-overlapping-ramps", test_two_overlapping_ramps);
    g_test_add_func("/job-plan/no-units", test_no_units);
    g_test_add_func("/job-plan/peak-is-highest-sum", test_peak_is_highest_sum);
    g_test_add_func("/job-plan/safe-jobs-fit-in-any-order", test_safe_jobs_fit_in_any_order);
    return g_test_run();
}
