#include "plugin/memory/rss.h"

#include "plugin/account/meter.h"
#include "plugin/arguments.h"
#include "plugin/memory/heap.h"

enum {
    MOST_GROWTH_ROWS = 16,
    GROWTH_ROWS_WITH_FUNCTION = 8,
    MOST_SAMPLES = 32,
    MOST_FULL_SAMPLES = 1024,
    FIRST_SAMPLE_PERIOD_NS = 4000000,
    CODE_READING_STEP_BYTES = 2 << 20,
};

struct rss rss;

/* The compiler's state when peak RSS last rose. */
static struct {
    int64_t heap_bytes;
    int64_t mapped_bytes;
    int64_t file_bytes;
    int64_t peak_at_file_reading;
} at_peak;

static int64_t static_data_bytes;

static void take_sample(void)
{
    static int64_t period_ns = FIRST_SAMPLE_PERIOD_NS;
    if (rss.samples.count && meter_now_ns() - LIST_LAST(rss.samples).at_ns < period_ns)
        return;
    if (rss.samples.count == (arguments.full_detail ? MOST_FULL_SAMPLES : MOST_SAMPLES)) {
        rss.samples.count /= 2;
        for (size_t i = 0; i < rss.samples.count; i++)
            rss.samples.items[i] = rss.samples.items[2 * i];
        period_ns *= 2;
    }
    LIST_ADD(rss.samples) =
        (struct rss_sample){meter_now_ns(), machine_resident().all_bytes, heap_used_bytes()};
}

static void note_peak(void)
{
    rss.peak.at_ns = meter_now_ns();
    at_peak.heap_bytes = heap_used_bytes();
    at_peak.mapped_bytes = heap_mapped_bytes();
    if (meter.peak_rss_bytes - at_peak.peak_at_file_reading >= CODE_READING_STEP_BYTES) {
        at_peak.file_bytes = machine_resident().file_bytes;
        at_peak.peak_at_file_reading = meter.peak_rss_bytes;
    }
    rss.peak.overhead_bytes = heap_overhead_bytes(at_peak.heap_bytes);
}

void rss_observe(int64_t growth_bytes, const struct pass_row *pass,
                 const struct function_row *function)
{
    take_sample();
    if (!growth_bytes)
        return;
    note_peak();
    if (rss.growth.count && LIST_LAST(rss.growth).pass == pass &&
        LIST_LAST(rss.growth).function == function)
        LIST_LAST(rss.growth).bytes += growth_bytes;
    else
        LIST_ADD(rss.growth) = (struct rss_growth){pass, function, growth_bytes};
}

void rss_heap_before_collection(int64_t heap_bytes)
{
    if (rss.samples.count && LIST_LAST(rss.samples).heap_bytes == 0)
        LIST_LAST(rss.samples).heap_bytes = heap_bytes;
    if (at_peak.heap_bytes == 0) {
        at_peak.heap_bytes = heap_bytes;
        rss.peak.overhead_bytes = heap_overhead_bytes(heap_bytes);
    }
}

void rss_measure_static_data(int64_t malloc_bytes)
{
    struct resident now = machine_resident();
    if (now.all_bytes != UNKNOWN && heap_has_counters())
        static_data_bytes = now.all_bytes - now.file_bytes - heap_used_bytes() - malloc_bytes;
}

static int64_t take(int64_t *left, int64_t wanted)
{
    int64_t taken = wanted < 0 ? 0 : wanted;
    if (taken > *left)
        taken = *left;
    *left -= taken;
    return taken;
}

/* No event comes at the top of a spike inside a pass, so malloc's share is what the others leave.
 * The surest figures take theirs first: GGC maps pages before it touches them. */
static void split_peak(void)
{
    struct rss_peak *peak = &rss.peak;
    if (peak->overhead_bytes == UNKNOWN || at_peak.file_bytes == UNKNOWN) {
        *peak = (struct rss_peak){peak->at_ns, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
        return;
    }
    int64_t left = meter.peak_rss_bytes;
    peak->code_bytes = take(&left, at_peak.file_bytes);
    peak->other_bytes = take(&left, static_data_bytes);
    peak->heap_bytes = take(&left, at_peak.mapped_bytes - peak->overhead_bytes);
    peak->overhead_bytes = take(&left, peak->overhead_bytes);
    peak->malloc_bytes = left;
}

static int by_place(const void *left, const void *right)
{
    const struct rss_growth *a = left;
    const struct rss_growth *b = right;
    if (a->pass != b->pass)
        return COMPARE(a->pass->index, b->pass->index);
    return COMPARE(function_index(a->function), function_index(b->function));
}

static int largest_first(const void *a, const void *b)
{
    return COMPARE(((const struct rss_growth *)b)->bytes, ((const struct rss_growth *)a)->bytes);
}

/* Joins the rows that have the same place, and puts the largest first. */
static void merge_growth(void)
{
    struct rss_growth *rows = rss.growth.items;
    size_t count = 0;
    LIST_SORT(rss.growth, by_place);
    for (size_t i = 0; i < rss.growth.count; i++) {
        if (count && by_place(&rows[count - 1], &rows[i]) == 0)
            rows[count - 1].bytes += rows[i].bytes;
        else
            rows[count++] = rows[i];
    }
    rss.growth.count = count;
    LIST_SORT(rss.growth, largest_first);
}

/* Most growth comes in small steps. Those are summed by pass, so that the rest stays small. */
static void rank_growth(void)
{
    merge_growth();
    if (arguments.full_detail || rss.growth.count <= MOST_GROWTH_ROWS)
        return;
    for (size_t i = GROWTH_ROWS_WITH_FUNCTION; i < rss.growth.count; i++)
        rss.growth.items[i].function = NULL;
    merge_growth();

    struct rss_growth rest = {0};
    for (; rss.growth.count >= MOST_GROWTH_ROWS; rss.growth.count--)
        rest.bytes += LIST_LAST(rss.growth).bytes;
    if (rest.bytes)
        LIST_ADD(rss.growth) = rest;
}

void rss_finish(void)
{
    split_peak();
    rank_growth();
}
