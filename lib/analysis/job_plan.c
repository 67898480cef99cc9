#include "lib/analysis/job_plan.h"

#include "lib/base/each.h"

gboolean rss_curve_covers(const struct rss_curve *curve, gint64 unix_ns)
{
    return curve->count > 0 && curve->points[0].unix_ns <= unix_ns &&
           unix_ns <= curve->points[curve->count - 1].unix_ns;
}

static double slope(const struct rss_point *from, const struct rss_point *to)
{
    return (double)(to->bytes - from->bytes) / (double)(to->unix_ns - from->unix_ns);
}

gint64 rss_curve_at(const struct rss_curve *curve, gint64 unix_ns)
{
    gint64 bytes = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct rss_point *point = &curve->points[i];
        if (point->unix_ns == unix_ns)
            bytes = MAX(bytes, point->bytes);
        else if (i > 0 && point[-1].unix_ns < unix_ns && unix_ns < point->unix_ns)
            return point[-1].bytes +
                   (gint64)(slope(point - 1, point) * (double)(unix_ns - point[-1].unix_ns));
    }
    return bytes;
}

/* A moment at which the sum of the curves jumps or bends. */
struct change {
    gint64 unix_ns;
    double step_bytes;
    double bend;
    int jobs;
};

/* At one moment, what raises the sum comes before what lowers it. */
static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    if (a->unix_ns != b->unix_ns)
        return a->unix_ns < b->unix_ns ? -1 : 1;
    if (a->jobs != b->jobs)
        return b->jobs - a->jobs;
    return (a->step_bytes < b->step_bytes) - (a->step_bytes > b->step_bytes);
}

static void add_changes(GArray *changes, const struct rss_curve *curve)
{
    double last_slope = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct rss_point *point = &curve->points[i];
        gboolean is_last = i + 1 == curve->count;
        gboolean has_length = !is_last && point[1].unix_ns > point->unix_ns;
        double next_slope = has_length ? slope(point, point + 1) : 0;
        struct change change = {point->unix_ns, 0, next_slope - last_slope, 0};
        last_slope = next_slope;
        if (i == 0) {
            struct change start = {point->unix_ns, (double)point->bytes, 0, 1};
            g_array_append_val(changes, start);
        }
        if (is_last) {
            change.step_bytes = (double)-point->bytes;
            change.jobs = -1;
        } else if (!has_length) {
            change.step_bytes = (double)(point[1].bytes - point->bytes);
        }
        g_array_append_val(changes, change);
    }
}

struct build_peak build_peak_of(const struct rss_curve *curves, size_t count)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    for (size_t i = 0; i < count; i++)
        add_changes(changes, &curves[i]);
    g_array_sort(changes, compare_changes);

    struct build_peak peak = {0};
    long double sum = 0, sum_slope = 0, highest = -1;
    size_t jobs = 0;
    FOR_EACH_IN (const struct change, change, changes) {
        if (jobs == 0)
            sum = sum_slope = 0; /* rounding must not build up over days between builds */
        else
            sum += sum_slope * (long double)(change->unix_ns - change[-1].unix_ns);
        sum += MAX(change->step_bytes, 0);
        if (sum > highest) {
            highest = sum;
            peak.unix_ns = change->unix_ns;
        }
        sum += MIN(change->step_bytes, 0);
        sum_slope += change->bend;
        jobs += change->jobs;
        peak.most_jobs = MAX(peak.most_jobs, jobs);
    }

    for (size_t i = 0; i < count; i++)
        if (rss_curve_covers(&curves[i], peak.unix_ns)) {
            peak.bytes += rss_curve_at(&curves[i], peak.unix_ns);
            peak.jobs++;
        }
    return peak;
}

gint64 ram_for_jobs(const gint64 *peaks, size_t count, size_t jobs)
{
    gint64 bytes = 0;
    for (size_t i = 0; i < MIN(jobs, count); i++)
        bytes += peaks[i];
    return bytes;
}

size_t safe_jobs(const gint64 *peaks, size_t count, gint64 ram_bytes)
{
    size_t jobs = 0;
    while (jobs < count && peaks[jobs] <= ram_bytes)
        ram_bytes -= peaks[jobs++];
    return jobs;
}

size_t oversized_units(const gint64 *peaks, size_t count)
{
    size_t oversized = 0;
    while (oversized < count && peaks[oversized] / 2 > peaks[count / 2])
        oversized++;
    return oversized;
}

size_t safe_jobs_with_pool(const gint64 *peaks, size_t count, gint64 ram_bytes, size_t pooled)
{
    if (pooled == 0 || pooled > count || peaks[0] > ram_bytes)
        return safe_jobs(peaks, count, ram_bytes);
    return 1 + safe_jobs(peaks + pooled, count - pooled, ram_bytes - peaks[0]);
}
