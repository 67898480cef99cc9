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

static void encode_tree(struct encoder *encoder, enum tree tree, const struct frame *root)
{
    struct json_writer *json = &encoder->json;
    json_open_object(json, NULL);
    json_write_text(json, "name", tree_names[tree]);
    json_write_text(json, "legend", tree_legends[tree]);
    json_open_array(json, "frames");
    for (const struct frame *frame = root; frame; frame = frame_walk(frame, root)) {
        g_autofree char *label = frame_label(frame);
        json_write_number(json, NULL, (int64_t)frame_depth(frame));
        encode_text(encoder, NULL, label, frame_types[frame->kind]);
        encode_text(encoder, NULL, frame_kind_name(frame->kind), COLUMN_PROSE);
        encode_text(encoder, NULL, frame_colour(frame), COLUMN_PROSE);
        for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
            json_write_number(json, NULL, frame->total.of[weight]);
    }
    json_close(json);
    json_open_array(json, "units");
    for (const struct frame *frame = root; frame; frame = frame_walk(frame, root))
        if (frame->unit)
            encode_text(encoder, NULL, frame->unit->label, COLUMN_PATH);
    json_close(json);
    json_close(json);
}

void encode_trees(struct encoder *encoder, const struct stacks *stacks)
{
    for (enum tree tree = 0; tree < TREE_COUNT; tree++)
        if (stacks->roots[tree].first_child)
            encode_tree(encoder, tree, &stacks->roots[tree]);
}

static int longest_first(gconstpointer first, gconstpointer second)
{
    const struct unit *a = (*(const struct booking *const *)first)->unit;
    const struct unit *b = (*(const struct booking *const *)second)->unit;
    int order = unit_is_counted(a) - unit_is_counted(b);
    return order ? order : ORDER(b->cost.wall_ns, a->cost.wall_ns);
}

static void encode_booking(struct encoder *encoder, const struct booking *booking)
{
    struct json_writer *json = &encoder->json;
    json_open_array(json, NULL);
    encode_text(encoder, NULL, booking->unit->label, COLUMN_PATH);
    json_write_number(json, NULL, (int64_t)booking->slot);
    json_write_number(json, NULL, booking->start_ns);
    json_write_number(json, NULL, booking->unit->cost.wall_ns);
    json_write_number(json, NULL, booking->unit->peak_rss_bytes);
    encode_text(encoder, NULL, unit_status_name(booking->unit->status), COLUMN_TEXT);
    json_close(json);
}

static void write_numbers(struct json_writer *json, const char *key, const int64_t *numbers,
                          size_t count)
{
    json_open_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_write_number(json, NULL, numbers[i]);
    json_close(json);
}

void encode_build(struct encoder *encoder, const struct schedule *schedule)
{
    struct json_writer *json = &encoder->json;
    json_open_object(json, "build");
    json_write_number(json, "slots", (int64_t)schedule->slots);
    json_write_number(json, "end_ns", schedule->end_ns);

    g_autoptr(GPtrArray) bookings = g_ptr_array_new();
    for (size_t i = 0; i < schedule->count; i++)
        g_ptr_array_add(bookings, &schedule->bookings[i]);
    g_ptr_array_sort(bookings, longest_first);
    json_open_array(json, "units");
    for (guint i = 0; i < MIN(bookings->len, MOST_TIMELINE_UNITS); i++)
        encode_booking(encoder, g_ptr_array_index(bookings, i));
    json_close(json);

    struct rss_series series = schedule_rss(schedule);
    json_write_number(json, "rss_step_ns", series.step_ns);
    json_write_number(json, "peak_bytes", series.peak.bytes);
    json_write_number(json, "peak_jobs", (int64_t)series.peak.jobs);
    write_numbers(json, "rss_bytes", series.bytes, RSS_STEPS + 1);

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
    encode_sentences(encoder, "notes", notes);
    json_close(json);
}

/* Runs are only drawn, and at full precision they would be a third of a large page. */
static int64_t microseconds(int64_t ns)
{
    return ns / 1000;
}

static int64_t kibibytes(int64_t bytes)
{
    return bytes == ABSENT ? ABSENT : bytes / 1024;
}

static void write_sample(struct json_writer *json, int64_t at_ns, int64_t rss_bytes,
                         int64_t heap_bytes)
{
    write_numbers(json, NULL,
                  (int64_t[]){microseconds(at_ns), kibibytes(rss_bytes), kibibytes(heap_bytes)}, 3);
}

static void write_mark(struct json_writer *json, const char *name, int64_t at_ns)
{
    json_open_array(json, NULL);
    json_write_text(json, NULL, name);
    json_write_number(json, NULL, microseconds(at_ns));
    json_close(json);
}

void encode_run(struct json_writer *json, const struct summary *summary)
{
    const struct summary_samples *samples = summary->samples.at;
    const struct summary_snapshots *snapshots = summary->snapshots.at;
    const struct summary_collections *log = summary->collections.at;
    json_open_object(json, NULL);
    json_write_number(json, "end", microseconds(summary->unit->cost.wall_ns));

    json_open_array(json, "stages");
    for (size_t i = 0; i < summary->spans.count; i++)
        if (summary->spans.at[i].kind == SPAN_STAGE)
            write_mark(json, summary->spans.at[i].name, summary->spans.at[i].start_ns);
    json_close(json);

    json_open_array(json, "samples");
    for (size_t i = 0; i < summary->samples.count; i++)
        write_sample(json, samples[i].at_ns, samples[i].rss_bytes, samples[i].heap_bytes);
    for (size_t i = 0; i < summary->snapshots.count; i++)
        write_sample(json, snapshots[i].at_ns, snapshots[i].rss_bytes, snapshots[i].heap_bytes);
    if (summary->about.at->peak_at_ns != ABSENT)
        write_sample(json, summary->about.at->peak_at_ns, summary->unit->peak_rss_bytes, ABSENT);
    json_close(json);

    json_open_array(json, "collections");
    for (size_t i = 0; i < summary->collections.count; i++)
        write_numbers(json, NULL,
                      (int64_t[]){microseconds(log[i].at_ns),
                                  microseconds(log[i].at_ns + log[i].wall_ns),
                                  kibibytes(log[i].before_bytes), kibibytes(log[i].after_bytes)},
                      4);
    json_close(json);

    json_open_array(json, "marks");
    for (size_t i = 0; i < summary->snapshots.count; i++)
        if (g_str_has_suffix(snapshots[i].name, "-ipa"))
            write_mark(json, snapshots[i].name, snapshots[i].at_ns);
    json_close(json);
    json_close(json);
}

void encode_colours(struct encoder *encoder)
{
    json_open_object(&encoder->json, "colours");
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        bool opens_branch =
            phase > 0 && g_strcmp0(phase_parent(phase), phase_parent(phase - 1)) != 0;
        const char *names[] = {opens_branch ? phase_parent(phase) : NULL, phase_name(phase)};
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            if (names[i]) {
                json_write_text(&encoder->json, names[i], phase_colour(names[i]));
                encoder_explain(encoder, GLOSSARY_PHASE, names[i], names[i]);
            }
        }
    }
    json_close(&encoder->json);
}
