/* The record's spans and samples. */
#include "plugin/account/timeline.h"
#include "plugin/front_end/includes.h"
#include "plugin/front_end/instantiations.h"
#include "plugin/memory/rss.h"
#include "plugin/output/record.h"

#define SPANS(record, key, ...) TABLE(record, key, __VA_ARGS__, "start_ns", "wall_ns")

static void name_stage(struct table *table, const struct span *span)
{
    table_text(table, span->what);
}

static void name_function(struct table *table, const struct span *span)
{
    table_integer(table, function_index(span->function));
}

static void name_pass(struct table *table, const struct span *span)
{
    TABLE_INTEGERS(table, pass_index(span->what), function_index(span->function));
}

static void name_include(struct table *table, const struct span *span)
{
    table_integer(table, ((const struct include_row *)span->what)->index);
}

static void name_instantiation(struct table *table, const struct span *span)
{
    table_integer(table, ((const struct instantiation *)span->what)->index);
}

static void put_spans(struct table table, const span_list *spans,
                      void (*name)(struct table *, const struct span *))
{
    for (size_t i = 0; i < spans->count; i++) {
        name(&table, &spans->items[i]);
        TABLE_INTEGERS(&table, spans->items[i].start_ns, spans->items[i].wall_ns);
    }
}

void record_put_timeline(json_object *record)
{
    put_spans(SPANS(record, "stages", "name"), &timeline.stages, name_stage);
    put_spans(SPANS(record, "function_spans", "function"), &timeline.functions, name_function);
    put_spans(SPANS(record, "pass_spans", "pass", "function"), &timeline.passes, name_pass);
    put_spans(SPANS(record, "include_spans", "include"), &timeline.includes, name_include);
    put_spans(SPANS(record, "instantiation_spans", "instantiation"), &timeline.instantiations,
              name_instantiation);

    struct table table = TABLE(record, "samples", "at_ns", "rss_bytes", "heap_bytes");
    for (size_t i = 0; i < rss.samples.count; i++) {
        const struct rss_sample *sample = &rss.samples.items[i];
        TABLE_INTEGERS(&table, sample->at_ns, sample->rss_bytes, sample->heap_bytes);
    }
}
