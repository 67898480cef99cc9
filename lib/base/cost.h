/* The four figures that every row carries, and the value that stands for JSON's null. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A figure that was not measured, or an index that names no row. */
#define ABSENT INT64_MIN

/* For sorting: -1, 0 or 1. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

struct cost {
    int64_t cpu_ns;
    int64_t wall_ns;
    int64_t ggc_bytes;
    int64_t collections;
};

static inline void cost_add(struct cost *sum, const struct cost *more)
{
    sum->cpu_ns += more->cpu_ns;
    sum->wall_ns += more->wall_ns;
    sum->ggc_bytes += more->ggc_bytes;
    sum->collections += more->collections;
}

static inline struct cost cost_minus(struct cost whole, struct cost part)
{
    return (struct cost){whole.cpu_ns - part.cpu_ns, whole.wall_ns - part.wall_ns,
                         whole.ggc_bytes - part.ggc_bytes, whole.collections - part.collections};
}

static inline bool cost_is_nothing(struct cost cost)
{
    return !cost.cpu_ns && !cost.ggc_bytes;
}

/* The cost in any struct that has the four figures as members, such as a record's `totals`. */
#define COST_OF(figures)                                                                           \
    ((struct cost){(figures).cpu_ns, (figures).wall_ns, (figures).ggc_bytes, (figures).collections})
