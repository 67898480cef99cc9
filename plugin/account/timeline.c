#include "plugin/account/timeline.h"

#include "plugin/account/meter.h"
#include "plugin/arguments.h"

#include <string.h>

enum { SHORTEST_SPAN_NS = 5000000, MOST_FUNCTION_SPANS = 24 };

struct timeline timeline;

void timeline_add_span(span_list *list, const void *what, const struct function_row *function,
                       int64_t start_ns)
{
    LIST_ADD(*list) = (struct span){what, function, start_ns, meter_now_ns() - start_ns};
}

static const char *stage_of(enum phase phase)
{
    return phase_parent(phase) ? phase_parent(phase) : phase_name(phase);
}

static bool is_recent_stage(size_t age, const char *name)
{
    size_t count = timeline.stages.count;
    return age < count && strcmp(timeline.stages.items[count - 1 - age].what, name) == 0;
}

void timeline_enter_phase(enum phase phase)
{
    const char *stage = stage_of(phase);
    if (is_recent_stage(0, stage))
        return;
    /* A little is written out before each function. That is no stage of its own. */
    bool after_output = is_recent_stage(0, stage_of(PHASE_OUTPUT));
    if (after_output && is_recent_stage(1, stage))
        timeline.stages.count--;
    else if (after_output &&
             meter_now_ns() - LIST_LAST(timeline.stages).start_ns < SHORTEST_SPAN_NS)
        LIST_LAST(timeline.stages).what = stage;
    else
        timeline_add_span(&timeline.stages, stage, NULL, meter_now_ns());
}

void timeline_leave_function(const struct function_row *left)
{
    static int64_t since_ns;
    if (left && (arguments.full_detail || meter_now_ns() - since_ns >= SHORTEST_SPAN_NS))
        timeline_add_span(&timeline.functions, NULL, left, since_ns);
    since_ns = meter_now_ns();
}

static int longest_first(const void *a, const void *b)
{
    return COMPARE(((const struct span *)b)->wall_ns, ((const struct span *)a)->wall_ns);
}

static int earliest_first(const void *a, const void *b)
{
    return COMPARE(((const struct span *)a)->start_ns, ((const struct span *)b)->start_ns);
}

static void choose_function_spans(void)
{
    size_t count = 0;
    for (size_t i = 0; i < timeline.functions.count; i++)
        if (timeline.functions.items[i].function->listing)
            timeline.functions.items[count++] = timeline.functions.items[i];
    timeline.functions.count = count;

    if (!arguments.full_detail && count > MOST_FUNCTION_SPANS) {
        LIST_SORT(timeline.functions, longest_first);
        timeline.functions.count = MOST_FUNCTION_SPANS;
        LIST_SORT(timeline.functions, earliest_first);
    }
}

void timeline_finish(void)
{
    int64_t end_ns = meter_now_ns();
    for (size_t i = timeline.stages.count; i-- > 0;) {
        struct span *stage = &timeline.stages.items[i];
        stage->wall_ns = end_ns - stage->start_ns;
        end_ns = stage->start_ns;
    }
    choose_function_spans();
}
