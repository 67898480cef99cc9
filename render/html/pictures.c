#include "render/html/pictures.h"

#include <passprof/phases.h>
#include <string.h>

#include "lib/base/quantity.h"
#include "render/export/palette.h"

enum { MOST_TIMELINE_UNITS = 5000 };

static const enum column_type frame_types[FRAME_KIND_COUNT] = {
    [FRAME_ROOT] = COLUMN_PROSE, [FRAME_FILE] = COLUMN_PATH,   [FRAME_DIRECTORY] = COLUMN_PATH,
    [FRAME_UNIT] = COLUMN_PATH,  [FRAME_PHASE] = COLUMN_TEXT,  [FRAME_FUNCTION] = COLUMN_NAME,
    [FRAME_PASS] = COLUMN_TEXT,  [FRAME_HEADER] = COLUMN_PATH, [FRAME_SYSTEM_HEADER] = COLUMN_PATH,
    [FRAME_REST] = COLUMN_PROSE,
};

static json_object *encode_tree(struct encoder *encoder, enum tree tree, const struct frame *root)
{
    json_object *object = json_object_new_object();
    add_string(object, "name", tree_names[tree]);
    add_string(object, "legend", tree_legends[tree]);
    json_object *frames = add_array(object, "frames");
    json_object *units = add_array(object, "units");
    for (const struct frame *frame = root; frame; frame = frame_walk(frame, root)) {
        json_object_array_add(frames, encode_number((int64_t)frame_depth(frame)));
        json_object_array_add(frames, encode_text(encoder, frame->name, frame_types[frame->kind]));
        json_object_array_add(frames,
                              encode_text(encoder, frame_kind_name(frame->kind), COLUMN_PROSE));
        json_object_array_add(frames, encode_text(encoder, frame_colour(frame), COLUMN_PROSE));
        for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
            json_object_array_add(frames, encode_number(frame->total.of[weight]));
        if (frame->unit)
            json_object_array_add(units, encode_text(encoder, frame->unit->label, COLUMN_PATH));
    }
    return object;
}

json_object *encode_trees(struct encoder *encoder, struct stacks *stacks)
{
    json_object *trees = json_object_new_array();
    for (enum tree tree = 0; tree < TREE_COUNT; tree++)
        if (stacks_tree(stacks, tree)->first_child)
            json_object_array_add(trees, encode_tree(encoder, tree, stacks_tree(stacks, tree)));
    return trees;
}

static int longest_first(gconstpointer first, gconstpointer second)
{
    const struct unit *a = (*(const struct booking *const *)first)->unit;
    const struct unit *b = (*(const struct booking *const *)second)->unit;
    int order = unit_is_counted(a) - unit_is_counted(b);
    return order ? order
                 : (a->cost.wall_ns < b->cost.wall_ns) - (a->cost.wall_ns > b->cost.wall_ns);
}

static json_object *encode_booking(struct encoder *encoder, const struct booking *booking)
{
    const struct unit *unit = booking->unit;
    json_object *name = encode_text(encoder, unit->label, COLUMN_PATH);
    return TUPLE(name, encode_number((int64_t)booking->slot), encode_number(booking->start_ns),
                 encode_number(unit->cost.wall_ns), encode_number(unit->peak_rss_bytes),
                 encode_text(encoder, unit_status_name(unit->status), COLUMN_TEXT));
}

json_object *encode_build(struct encoder *encoder, const struct schedule *schedule)
{
    json_object *build = json_object_new_object();
    json_object_object_add(build, "slots", encode_number((int64_t)schedule->slots));
    json_object_object_add(build, "end_ns", encode_number(schedule->end_ns));

    g_autoptr(GPtrArray) bookings = g_ptr_array_new();
    for (size_t i = 0; i < schedule->count; i++)
        g_ptr_array_add(bookings, &schedule->bookings[i]);
    g_ptr_array_sort(bookings, longest_first);
    json_object *units = add_array(build, "units");
    for (guint i = 0; i < MIN(bookings->len, MOST_TIMELINE_UNITS); i++)
        json_object_array_add(units, encode_booking(encoder, g_ptr_array_index(bookings, i)));

    struct rss_series series = schedule_rss(schedule);
    json_object_object_add(build, "rss_step_ns", encode_number(series.step_ns));
    json_object_object_add(build, "peak_bytes", encode_number(series.peak.bytes));
    json_object_object_add(build, "peak_jobs", encode_number((int64_t)series.peak.jobs));
    json_object *bytes = add_array(build, "rss_bytes");
    for (int i = 0; i <= RSS_STEPS; i++)
        json_object_array_add(bytes, encode_number(series.bytes[i]));

    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (bookings->len > MOST_TIMELINE_UNITS)
        g_ptr_array_add(
            notes, g_strdup_printf("The shortest %s units are not drawn. Their memory is included.",
                                   quantity_count(bookings->len - MOST_TIMELINE_UNITS).text));
    if (schedule->left_out_ns)
        g_ptr_array_add(notes,
                        g_strdup_printf("Long pauses with no compiler running, as between two "
                                        "builds, are left out: %s in all.",
                                        quantity_ns(schedule->left_out_ns).text));
    json_object_object_add(build, "notes", encode_sentences(encoder, notes));
    return build;
}

/* Runs are only drawn, and at full precision they would be a third of a large page. */
static json_object *microseconds(int64_t ns)
{
    return encode_number(ns / 1000);
}

static json_object *kibibytes(int64_t bytes)
{
    return bytes == ABSENT ? NULL : encode_number(bytes / 1024);
}

static void add_sample(json_object *samples, int64_t at_ns, int64_t rss_bytes, int64_t heap_bytes)
{
    json_object_array_add(samples,
                          TUPLE(microseconds(at_ns), kibibytes(rss_bytes), kibibytes(heap_bytes)));
}

json_object *encode_run(const struct record *record)
{
    json_object *run = json_object_new_object();
    json_object_object_add(run, "end", microseconds(record->totals.wall_ns));

    json_object *stages = add_array(run, "stages");
    for (size_t i = 0; i < record->stages.rows; i++)
        json_object_array_add(stages, TUPLE(json_object_new_string(record->stages.name[i]),
                                            microseconds(record->stages.start_ns[i])));

    json_object *samples = add_array(run, "samples");
    for (size_t i = 0; i < record->samples.rows; i++)
        add_sample(samples, record->samples.at_ns[i], record->samples.rss_bytes[i],
                   record->samples.heap_bytes[i]);
    for (size_t i = 0; i < record->snapshot_count; i++)
        add_sample(samples, record->snapshots[i].at_ns, record->snapshots[i].rss_bytes,
                   record->snapshots[i].heap_bytes);
    if (record->peak.at_ns != ABSENT)
        add_sample(samples, record->peak.at_ns, record->totals.peak_rss_bytes, ABSENT);

    const struct record_gc_log *log = &record->gc_log;
    json_object *collections = add_array(run, "collections");
    for (size_t i = 0; i < log->rows; i++)
        json_object_array_add(collections, TUPLE(microseconds(log->at_ns[i]),
                                                 microseconds(log->at_ns[i] + log->wall_ns[i]),
                                                 kibibytes(log->before_bytes[i]),
                                                 kibibytes(log->after_bytes[i])));

    json_object *marks = add_array(run, "marks");
    for (size_t i = 0; i < record->snapshot_count; i++)
        if (g_str_has_suffix(record->snapshots[i].name, "-ipa"))
            json_object_array_add(marks, TUPLE(json_object_new_string(record->snapshots[i].name),
                                               microseconds(record->snapshots[i].at_ns)));
    return run;
}

json_object *encode_colours(struct encoder *encoder)
{
    json_object *colours = json_object_new_object();
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        const char *names[] = {phase_parent(phase), phase_name(phase)};
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            if (names[i]) {
                add_string(colours, names[i], phase_colour(names[i]));
                encoder_explain(encoder, GLOSSARY_PHASE, names[i]);
            }
        }
    }
    return colours;
}
