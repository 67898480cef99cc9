/* Trace viewers drop a span that overlaps another without lying inside it. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct span {
    int64_t start, end;
    int layer; /* of two spans with equal times, the one in the lower layer is outside */
    size_t row;
};

/* Trims SPANS, an array of struct span, until any two are apart or one holds the other, and sorts
 * them so that each comes before those that it holds. Of two that cross, the one that loses less
 * is trimmed, but a span of the first FIXED_LAYERS layers never gives way to one of a later layer.
 * Spans that end up empty are removed. */
void spans_nest(GArray *spans, int fixed_layers);
