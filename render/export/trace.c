/* Chrome's trace format, for Perfetto: a track for each build slot, and memory counters.
 *
 * Times are whole microseconds. A viewer turns fractions into nanoseconds by way of doubles, and
 * the rounding can make neighbours overlap. */
#include <inttypes.h>
#include <json-c/json.h>

#include "lib/analysis/pictures/nesting.h"
#include "lib/analysis/pictures/schedule.h"
#include "lib/base/limits.h"
#include "render/document/display.h"
#include "render/export/export.h"
#include "render/export/revisit.h"

enum layer {
    LAYER_UNIT,
    LAYER_STAGE,
    LAYER_INCLUDE,
    LAYER_INSTANTIATION,
    LAYER_FUNCTION,
    LAYER_PASS,
    LAYER_COLLECTION,
};

static const char *const categories[] = {"unit",     "phase", "header", "instantiation",
                                         "function", "pass",  "gc"};

struct trace {
    struct schedule *schedule;
    int64_t min_duration_ns;
};

/* One unit's part of the trace. */
struct track {
    const struct booking *booking;
    const struct record *record;
    GString *text;
};

static int64_t microseconds(int64_t ns)
{
    return ns / 1000;
}

/* Appends `,"KEY":"TEXT"`. */
static void put_text(GString *text, const char *key, const char *value)
{
    if (!value)
        return;
    g_autofree char *safe = display_safe(value);
    json_object *string = json_object_new_string(safe);
    g_string_append_printf(text, ",\"%s\":%s", key,
                           json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

static void put_number(GString *text, const char *key, int64_t value)
{
    if (value != ABSENT)
        g_string_append_printf(text, ",\"%s\":%" PRId64, key, value);
}

/* Thread 0 would be the kernel's idle task to Perfetto, so slots count from 1. */
static void open_event(GString *text, char type, size_t slot, const char *name)
{
    g_string_append_printf(text, ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":%zu", type, slot + 1);
    put_text(text, "name", name);
}

/* Returns what close_args() needs. */
static size_t open_args(GString *text)
{
    g_string_append(text, ",\"args\":");
    return text->len;
}

/* The comma before the first argument becomes the brace. */
static void close_args(GString *text, size_t start)
{
    g_string_overwrite(text, start, "{");
    g_string_append(text, "}}");
}

static char *span_name(const struct track *track, const struct span *span)
{
    const struct record *record = track->record;
    size_t row = span->row;
    switch ((enum layer)span->layer) {
    case LAYER_UNIT:
        return g_path_get_basename(track->booking->unit->label);
    case LAYER_STAGE:
        return g_strdup(record->stages.name[row]);
    case LAYER_INCLUDE:
        return g_strdup(
            record_file(record, record->includes.file[record->include_spans.include[row]]));
    case LAYER_INSTANTIATION:
        return g_strdup(
            record->instantiations.name[record->instantiation_spans.instantiation[row]]);
    case LAYER_FUNCTION:
        return record_function_name(record, record->function_spans.function[row]);
    case LAYER_PASS:
        return g_strdup(record_pass_name(record, record->pass_spans.pass[row]));
    case LAYER_COLLECTION:
        break;
    }
    return g_strdup("(gc)");
}

static void put_unit_args(GString *text, const struct unit *unit)
{
    put_text(text, "object", unit->label);
    put_text(text, "source", unit->source);
    put_text(text, "lto_stage", unit->lto_stage);
    put_text(text, "status", unit_status_name(unit->status));
    put_number(text, "cpu_ns", unit->cost.cpu_ns);
    put_number(text, "ggc_bytes", unit->cost.ggc_bytes);
    put_number(text, "peak_rss_bytes", unit->peak_rss_bytes);
    g_autofree char *last_seen = unit->last ? describe_last_seen(unit->last) : NULL;
    put_text(text, "last_seen", last_seen);
}

static void open_span(GString *text, size_t slot, const char *name, const struct span *span)
{
    open_event(text, 'X', slot, name);
    put_text(text, "cat", categories[span->layer]);
    put_number(text, "ts", span->start);
    put_number(text, "dur", span->end - span->start);
}

static void put_span(const struct track *track, const struct span *span)
{
    GString *text = track->text;
    const struct record *record = track->record;
    g_autofree char *name = span_name(track, span);
    open_span(text, track->booking->slot, name, span);

    size_t args = open_args(text);
    if (span->layer == LAYER_UNIT) {
        put_unit_args(text, track->booking->unit);
    } else if (span->layer == LAYER_FUNCTION) {
        int64_t function = record->function_spans.function[span->row];
        put_text(text, "file", record_file(record, record->functions.file[function]));
        put_number(text, "line", record->functions.line[function]);
    } else if (span->layer == LAYER_COLLECTION) {
        put_text(text, "pass", record_pass_name(record, record->gc_log.pass[span->row]));
        put_number(text, "before_bytes", record->gc_log.before_bytes[span->row]);
        put_number(text, "after_bytes", record->gc_log.after_bytes[span->row]);
    }
    close_args(text, args);
}

/* The time in the trace of a moment in the unit. Nothing may reach into the slot's next unit. */
static int64_t moment(const struct booking *booking, int64_t at_ns)
{
    return microseconds(booking->start_ns + MIN(at_ns, booking->unit->cost.wall_ns));
}

static void add_spans(GArray *spans, const struct booking *booking, enum layer layer, size_t rows,
                      const int64_t *start_ns, const int64_t *wall_ns, int64_t min_duration_ns)
{
    for (size_t row = 0; row < rows; row++) {
        struct span span = {moment(booking, start_ns[row]),
                            moment(booking, start_ns[row] + wall_ns[row]), layer, row};
        if (wall_ns[row] >= min_duration_ns)
            g_array_append_val(spans, span);
    }
}

static void put_spans(const struct track *track, int64_t min_ns)
{
    const struct booking *booking = track->booking;
    const struct record *record = track->record;
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(struct span));
    add_spans(spans, booking, LAYER_UNIT, 1, &(int64_t){0}, &booking->unit->cost.wall_ns, 0);
#define SPANS(table) record->table.rows, record->table.start_ns, record->table.wall_ns
    add_spans(spans, booking, LAYER_STAGE, SPANS(stages), 0);
    add_spans(spans, booking, LAYER_INCLUDE, SPANS(include_spans), min_ns);
    add_spans(spans, booking, LAYER_INSTANTIATION, SPANS(instantiation_spans), min_ns);
    add_spans(spans, booking, LAYER_FUNCTION, SPANS(function_spans), min_ns);
    add_spans(spans, booking, LAYER_PASS, SPANS(pass_spans), min_ns);
    add_spans(spans, booking, LAYER_COLLECTION, record->gc_log.rows, record->gc_log.at_ns,
              record->gc_log.wall_ns, 0);
    spans_nest(spans, LAYER_STAGE + 1);
    for (guint i = 0; i < spans->len; i++)
        put_span(track, &g_array_index(spans, struct span, i));
}

static void put_counter(GString *text, const char *name, int64_t at, int64_t rss_bytes,
                        int64_t heap_bytes)
{
    open_event(text, 'C', 0, name);
    put_number(text, "ts", at);
    size_t args = open_args(text);
    put_number(text, "rss_bytes", rss_bytes);
    put_number(text, "heap_bytes", heap_bytes);
    close_args(text, args);
}

static void put_unit(void *context, const struct unit *unit, const struct record *record,
                     GString *text)
{
    const struct trace *trace = context;
    const struct booking *booking = schedule_find(trace->schedule, unit);
    schedule_add_memory(trace->schedule, unit, record);
    put_spans(&(struct track){booking, record, text}, trace->min_duration_ns);

    g_autofree char *name = g_strdup_printf("Slot %zu", booking->slot + 1);
    for (size_t i = 0; i < record->samples.rows; i++)
        put_counter(text, name, moment(booking, record->samples.at_ns[i]),
                    record->samples.rss_bytes[i], record->samples.heap_bytes[i]);
    put_counter(text, name, moment(booking, unit->cost.wall_ns), 0, 0);
}

static void put_unfinished(GString *text, const struct booking *booking)
{
    struct span span = {moment(booking, 0), moment(booking, booking->unit->cost.wall_ns),
                        LAYER_UNIT, 0};
    g_autofree char *name = g_path_get_basename(booking->unit->label);
    open_span(text, booking->slot, name, &span);
    size_t args = open_args(text);
    put_unit_args(text, booking->unit);
    close_args(text, args);
}

/* What belongs to no record: the tracks' names, unfinished units, and the build's memory. */
static void put_build(GString *text, const struct schedule *schedule)
{
    for (size_t slot = 0; slot < schedule->slots; slot++) {
        open_event(text, 'M', slot, "thread_name");
        g_string_append_printf(text, ",\"args\":{\"name\":\"Slot %zu\"}}", slot + 1);
    }
    for (size_t i = 0; i < schedule->count; i++)
        if (!unit_is_counted(schedule->bookings[i].unit))
            put_unfinished(text, &schedule->bookings[i]);

    struct rss_series series = schedule_rss(schedule);
    for (int i = 0; i <= RSS_STEPS; i++)
        if (i == 0 || series.bytes[i] != series.bytes[i - 1])
            put_counter(text, "All compilers", microseconds(i * series.step_ns), series.bytes[i],
                        ABSENT);
}

bool export_trace(struct load *load, const struct export_options *options, FILE *out,
                  GError **error)
{
    g_autoptr(Schedule) schedule = schedule_new(load, MAX_FIGURE);
    struct trace trace = {schedule, options->min_duration_ns};
    fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Build\"}}",
          out);
    if (!revisit_writing(load, put_unit, &trace, out, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    put_build(text, schedule);
    fprintf(out, "%s\n]}\n", text->str);
    return true;
}
