/* What a piece of the compiler's work cost. */
#pragma once

#include <stdint.h>

/* A figure that could not be measured, or an index of nothing. The record has null for it. */
#define UNKNOWN INT64_MIN

struct cost {
    int64_t cpu_ns;
    int64_t wait_ns; /* off the CPU */
    int64_t ggc_bytes;
    int64_t collections;
};

static inline void cost_add(struct cost *sum, const struct cost *more)
{
    sum->cpu_ns += more->cpu_ns;
    sum->wait_ns += more->wait_ns;
    sum->ggc_bytes += more->ggc_bytes;
    sum->collections += more->collections;
}

static inline struct cost cost_minus(struct cost whole, const struct cost *part)
{
    whole.cpu_ns -= part->cpu_ns;
    whole.wait_ns -= part->wait_ns;
    whole.ggc_bytes -= part->ggc_bytes;
    whole.collections -= part->collections;
    return whole;
}

static inline int64_t cost_wall_ns(const struct cost *cost)
{
    return cost->cpu_ns + cost->wait_ns;
}
