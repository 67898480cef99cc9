#include "lib/compare/sample.h"

#include <math.h>

/* NULL for a phase that a later plugin has added. */
static struct work *phase_named(struct sample *sample, const char *name)
{
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        if (g_str_equal(name, phase_name(phase)))
            return &sample->phases[phase];
    return NULL;
}

static void read_phases(struct sample *sample, const struct record *record)
{
    for (size_t i = 0; i < record->phase_count; i++) {
        struct work *work = phase_named(sample, record->phases[i].name);
        if (work)
            *work = (struct work){(double)record->phases[i].cpu_ns,
                                  (double)record->phases[i].ggc_bytes};
    }
    for (size_t i = 0; i < record->passes.rows; i++) {
        if (!g_str_equal(record->passes.name[i], "(gc)"))
            continue;
        double cpu_ns = (double)record->passes.cpu_ns[i];
        struct work *work = phase_named(sample, record->phases[record->passes.phase[i]].name);
        if (work)
            work->cpu_ns = fmax(work->cpu_ns - cpu_ns, 0);
        sample->collecting_ns += cpu_ns;
    }
}

static void add_record(void *state G_GNUC_UNUSED, struct unit *unit, const struct record *record)
{
    struct sample *sample = g_new(struct sample, 1);
    *sample = (struct sample){
        .values = {memory_values_read(record), record->totals.cpu_ns},
        .setup = setup_read(record),
        .min_expand_percent = record->ggc.min_expand_percent,
        .start_unix_ns = record->start_unix_ns,
        .processes = 1,
        .runs = 1,
        .run_spread = 1,
        .units = g_ptr_array_new(),
    };
    g_ptr_array_add(sample->units, unit);
    read_phases(sample, record);
    profile_read(&sample->profile, record);
    unit->data = sample;
}

void sample_free(struct sample *sample)
{
    if (!sample)
        return;
    profile_clear(&sample->profile);
    g_ptr_array_unref(sample->units);
    g_free(sample);
}

const struct fold comparison_fold = {.add = add_record, .free_data = (GDestroyNotify)sample_free};

void sample_add_process(struct sample *sample, struct sample *more)
{
    values_add(&sample->values, &more->values);
    profile_add(&sample->profile, &more->profile);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        sample->phases[phase].cpu_ns += more->phases[phase].cpu_ns;
        sample->phases[phase].ggc_bytes += more->phases[phase].ggc_bytes;
    }
    sample->collecting_ns += more->collecting_ns;
    sample->processes += more->processes;
    g_ptr_array_extend(sample->units, more->units, NULL, NULL);
    sample_free(more);
}

static int fastest_first(gconstpointer first, gconstpointer second)
{
    int64_t a = (*(struct sample *const *)first)->values.cpu_ns;
    int64_t b = (*(struct sample *const *)second)->values.cpu_ns;
    return (a > b) - (a < b);
}

static int ascending(gconstpointer first, gconstpointer second)
{
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static int64_t median_figure(const GPtrArray *runs, int figure)
{
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (guint i = 0; i < runs->len; i++) {
        const struct sample *run = g_ptr_array_index(runs, i);
        if (run->values.memory.of[figure] != ABSENT)
            g_array_append_val(known, run->values.memory.of[figure]);
    }
    g_array_sort(known, ascending);
    return known->len ? g_array_index(known, int64_t, (known->len - 1) / 2) : ABSENT;
}

/* Noise only ever adds time, so the least is the best estimate. */
struct sample *sample_of_runs(GPtrArray *runs)
{
    g_ptr_array_sort(runs, fastest_first);
    struct sample *best = g_ptr_array_index(runs, 0);
    for (int figure = 0; runs->len > 1 && figure < MEMORY_FIGURE_COUNT; figure++)
        best->values.memory.of[figure] = median_figure(runs, figure);
    for (guint i = 1; i < runs->len; i++) {
        struct sample *run = g_ptr_array_index(runs, i);
        for (int phase = 0; phase < PHASE_COUNT; phase++)
            best->phases[phase].cpu_ns =
                fmin(best->phases[phase].cpu_ns, run->phases[phase].cpu_ns);
        profile_keep_fastest(&best->profile, &run->profile);
        best->run_spread = (double)run->values.cpu_ns / (double)MAX(best->values.cpu_ns, 1);
        best->runs++;
        sample_free(run);
    }
    return best;
}

struct work sample_extra_start_up(const struct pair *pair, enum side side)
{
    const struct sample *sample = pair->samples[side];
    int extra = MAX(sample->processes - pair->samples[!side]->processes, 0);
    double share = (double)extra / sample->processes;
    const struct work *setup = &sample->phases[PHASE_SETUP];
    return (struct work){share * setup->cpu_ns, share * setup->ggc_bytes};
}
