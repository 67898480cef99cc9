/* When things happened. By default only the stages and the longest stretches in one function are
 * kept; detail=full keeps everything. Each span ends at the meter's last reading. */
#pragma once

#include "plugin/account/functions.h"
#include "plugin/base/list.h"

struct span {
    const void *what; /* a row of the kind that the list is named after; a stage's name */
    const struct function_row *function;
    int64_t start_ns;
    int64_t wall_ns;
};

typedef LIST(struct span) span_list;

struct timeline {
    span_list stages;
    span_list functions;
    span_list passes;
    span_list includes;
    span_list instantiations;
};

extern struct timeline timeline;

void timeline_add_span(span_list *list, const void *what, const struct function_row *function,
                       int64_t start_ns);

void timeline_enter_phase(enum phase phase);

/* The compiler turns from LEFT, which may be NULL, to another function or to none. */
void timeline_leave_function(const struct function_row *left);

void timeline_finish(void);
