/* The formats of `passprof export`, which show summaries in ways that are no tables. */
#pragma once

#include <stdio.h>

#include "lib/analysis/pictures/stacks.h"

struct export_options {
    enum tree tree;
    enum weight weight;
    int64_t min_duration_ns; /* of a trace's spans, apart from units, stages and collections */
};

/* Fails if the records have nothing for that tree. The caller checks OUT for errors. */
typedef bool exporter(const struct load *load, const struct export_options *options, FILE *out,
                      GError **error);

exporter export_trace, export_folded, export_flamegraph;
