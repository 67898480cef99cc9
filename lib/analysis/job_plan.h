/* What a set of compiles needs of one machine's RAM: as they ran, and at worst for a given -j. */
#pragma once

#include <glib.h>

struct rss_point {
    gint64 unix_ns;
    gint64 bytes;
};

/* A process's RSS over its life: straight lines between points that are in time order, and
 * nothing before the first or after the last. */
struct rss_curve {
    struct rss_point *points;
    size_t count;
};

gint64 rss_curve_at(const struct rss_curve *curve, gint64 unix_ns);
gboolean rss_curve_covers(const struct rss_curve *curve, gint64 unix_ns);

struct build_peak {
    gint64 bytes; /* the highest sum of the curves */
    gint64 unix_ns;
    size_t jobs;      /* the processes alive at that moment */
    size_t most_jobs; /* the most that were ever alive together */
};

struct build_peak build_peak_of(const struct rss_curve *curves, size_t count);

/* In the functions below, PEAKS holds each unit's peak RSS, largest first. They assume the worst
 * order, in which the largest units reach their peaks together. */

gint64 ram_for_jobs(const gint64 *peaks, size_t count, size_t jobs);

/* The most jobs that fit: 0 if the largest unit alone does not, and COUNT if all do. */
size_t safe_jobs(const gint64 *peaks, size_t count, gint64 ram_bytes);

/* How many units need over twice the median. */
size_t oversized_units(const gint64 *peaks, size_t count);

/* Like safe_jobs(), when the POOLED largest units are built one at a time. */
size_t safe_jobs_with_pool(const gint64 *peaks, size_t count, gint64 ram_bytes, size_t pooled);
