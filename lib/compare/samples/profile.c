#include "lib/compare/samples/profile.h"

#include <math.h>
#include <pthread.h>

#include "lib/base/pair_map.h"

/* A row is kept if it has this share of the unit's time or bytes. */
#define KEPT_SHARE (1.0 / 2000)
/* A record that cuts its templates short still lists all that have this share of them. */
#define LISTED_TEMPLATE_SHARE (1.0 / 200)

struct profile_parts {
    pthread_mutex_t lock;
    struct pair_map index;
};

struct profile_parts *profile_parts_new(void)
{
    struct profile_parts parts = {.lock = PTHREAD_MUTEX_INITIALIZER};
    return g_memdup2(&parts, sizeof parts);
}

void profile_parts_free(struct profile_parts *parts)
{
    for (size_t i = 0; parts->index.slots && i <= parts->index.mask; i++)
        g_free(parts->index.slots[i].value);
    pair_map_clear(&parts->index);
    g_free(parts);
}

/* Gives each row the lasting twin of its part. */
static void share_parts(struct profile_parts *parts, struct profile_list *list)
{
    pthread_mutex_lock(&parts->lock);
    for (size_t i = 0; i < list->count; i++) {
        const struct profile_part *part = list->rows[i].part;
        const void *subject = part->function ? (const void *)part->function : part->name;
        uint64_t rest =
            hash_mix(hash_mix(part->key + (uint64_t)part->line, part->parent),
                     (uintptr_t)part->includer + part->system + 2U * part->includer_is_system);
        const void *twin = pair_map_get(&parts->index, subject, GSIZE_TO_POINTER(rest));
        list->rows[i].part = twin ? twin
                                  : pair_map_put(&parts->index, subject, GSIZE_TO_POINTER(rest),
                                                 g_memdup2(part, sizeof *part));
    }
    pthread_mutex_unlock(&parts->lock);
}

struct builder {
    GArray *rows;               /* struct profile_row */
    struct profile_part *parts; /* one for each row, until they are shared */
    double floor[FIGURE_COUNT];
    float unlisted[FIGURE_COUNT];
};

static void add_row(struct builder *builder, struct profile_part part, double cpu_ns, double bytes)
{
    builder->parts[builder->rows->len] = part;
    struct profile_row row = {&builder->parts[builder->rows->len], {(float)cpu_ns, (float)bytes}};
    g_array_append_val(builder->rows, row);
}

static void allow_unlisted(struct builder *builder, double cpu_ns, double bytes)
{
    builder->unlisted[FIGURE_CPU] = fmaxf(builder->unlisted[FIGURE_CPU], (float)cpu_ns);
    builder->unlisted[FIGURE_BYTES] = fmaxf(builder->unlisted[FIGURE_BYTES], (float)bytes);
}

/* If it says no, the row counts as unlisted. */
static bool is_worth_keeping(struct builder *builder, double cpu_ns, double bytes)
{
    if (cpu_ns >= builder->floor[FIGURE_CPU] || bytes >= builder->floor[FIGURE_BYTES])
        return true;
    allow_unlisted(builder, cpu_ns, bytes);
    return false;
}

static int by_key(const void *first, const void *second)
{
    return ORDER(((const struct profile_row *)first)->part->key,
                 ((const struct profile_row *)second)->part->key);
}

/* Sums the rows of each key into LIST, and empties the builder. The sort is stable, so the first
 * part stays. */
static void finish_list(struct builder *builder, struct profile_list *list)
{
    struct profile_row *rows = (struct profile_row *)builder->rows->data;
    g_array_sort(builder->rows, by_key);
    size_t count = 0;
    for (size_t i = 0; i < builder->rows->len; i++) {
        if (count && rows[count - 1].part->key == rows[i].part->key) {
            rows[count - 1].of[FIGURE_CPU] += rows[i].of[FIGURE_CPU];
            rows[count - 1].of[FIGURE_BYTES] += rows[i].of[FIGURE_BYTES];
        } else {
            rows[count++] = rows[i];
        }
    }
    list->rows = g_memdup2(rows, count * sizeof *rows);
    list->count = count;
    memcpy(list->unlisted, builder->unlisted, sizeof list->unlisted);
    memset(builder->unlisted, 0, sizeof builder->unlisted);
    g_array_set_size(builder->rows, 0);
}

/* Keeps all that the user's code includes itself, so that a new include is known to be new. A
 * trifling header deeper in the system's tree counts as part of its includer. */
static void read_files(struct builder *builder, const struct summary *summary)
{
    g_autofree size_t *rows = g_new(size_t, summary->includes.count); /* that each counts under */
    for (size_t i = 0; i < summary->includes.count; i++) {
        const struct summary_includes *include = &summary->includes.at[i];
        const struct summary_includes *parent =
            include->parent == ABSENT ? NULL : &summary->includes.at[include->parent];
        if (parent && parent->system &&
            !is_worth_keeping(builder, (double)include->cpu_ns, (double)include->ggc_bytes)) {
            rows[i] = rows[include->parent];
        } else {
            rows[i] = builder->rows->len;
            add_row(builder,
                    (struct profile_part){
                        .key = file_key(summary, include->file),
                        .parent = parent ? builder->parts[rows[include->parent]].key : 0,
                        .name = include->file,
                        .includer = parent && parent->parent != ABSENT ? parent->file : NULL,
                        .system = include->system,
                        .includer_is_system = parent && parent->system},
                    0, 0);
        }
        struct profile_row *row = &g_array_index(builder->rows, struct profile_row, rows[i]);
        row->of[FIGURE_CPU] += (float)include->self_cpu_ns;
        row->of[FIGURE_BYTES] += (float)include->self_ggc_bytes;
    }
}

static bool is_standard(const char *template)
{
    return g_str_has_prefix(template, "std::") || g_str_has_prefix(template, "__gnu_cxx::");
}

static void read_templates(struct builder *builder, const struct summary *summary)
{
    const char *others = intern(OTHER_TEMPLATES);
    double all_cpu_ns = 0;
    double all_bytes = 0;
    FOR_EACH_ROW (family, summary->templates) {
        all_cpu_ns += (double)family->self_cpu_ns;
        all_bytes += (double)family->self_ggc_bytes;
        if (family->name == others)
            allow_unlisted(builder, all_cpu_ns * LISTED_TEMPLATE_SHARE,
                           all_bytes * LISTED_TEMPLATE_SHARE);
        else if (is_worth_keeping(builder, (double)family->cpu_ns, (double)family->ggc_bytes))
            add_row(builder,
                    (struct profile_part){.key = template_key(family->name),
                                          .parent = is_standard(family->name) ? LIBRARY_KEY : 0,
                                          .name = family->name},
                    (double)family->cpu_ns, (double)family->ggc_bytes);
    }
}

static struct profile_part function_part(const struct summary *summary,
                                         const struct summary_functions *function)
{
    uint64_t file = file_key(summary, function->id->file);
    return (struct profile_part){function_key(function, file), file, function->source_name,
                                 function_keep(function->id), .line = function->line};
}

static void read_functions(struct builder *builder, const struct summary *summary)
{
    for (size_t i = 0; i < summary->functions.count; i++) {
        const struct cost *cost = &summary->functions.at[i].cost;
        if (is_worth_keeping(builder, (double)cost->cpu_ns, (double)cost->ggc_bytes))
            add_row(builder, function_part(summary, &summary->functions.at[i]),
                    (double)cost->cpu_ns, (double)cost->ggc_bytes);
    }
}

static void read_passes(struct builder *builder, const struct summary *summary)
{
    FOR_EACH_ROW (pass, summary->passes)
        if (is_worth_keeping(builder, (double)pass->cost.cpu_ns, (double)pass->cost.ggc_bytes))
            add_row(builder, (struct profile_part){.key = pass_key(pass->name), .name = pass->name},
                    (double)pass->cost.cpu_ns, (double)pass->cost.ggc_bytes);
}

static void read_rss_functions(struct builder *builder, const struct summary *summary)
{
    const struct summary_growth *growth = summary->rss_growth.at;
    for (size_t i = 0; i < summary->rss_growth.count; i++)
        if (growth[i].function != ABSENT)
            add_row(builder, function_part(summary, &summary->functions.at[growth[i].function]), 0,
                    (double)growth[i].bytes);
}

static void read_rss_passes(struct builder *builder, const struct summary *summary)
{
    const struct summary_growth *growth = summary->rss_growth.at;
    for (size_t i = 0; i < summary->rss_growth.count; i++)
        if (growth[i].pass)
            add_row(builder,
                    (struct profile_part){.key = pass_key(growth[i].pass), .name = growth[i].pass},
                    0, (double)growth[i].bytes);
}

void profile_read(struct profile *profile, const struct summary *summary,
                  struct profile_parts *parts)
{
    static void (*const readers[LIST_COUNT])(struct builder *, const struct summary *) = {
        read_files,  read_templates,     read_functions,
        read_passes, read_rss_functions, read_rss_passes,
    };
    size_t most = MAX(summary->includes.count, summary->functions.count) +
                  summary->templates.count + summary->passes.count + summary->rss_growth.count;
    g_autoptr(GArray) rows =
        g_array_sized_new(FALSE, FALSE, sizeof(struct profile_row), (guint)most);
    g_autofree struct profile_part *drafts = g_new(struct profile_part, most);
    struct builder builder = {rows, drafts,
                              .floor = {(double)summary->unit->cost.cpu_ns * KEPT_SHARE,
                                        (double)summary->unit->cost.ggc_bytes * KEPT_SHARE}};
    for (int kind = 0; kind < LIST_COUNT; kind++) {
        readers[kind](&builder, summary);
        finish_list(&builder, &profile->lists[kind]);
        share_parts(parts, &profile->lists[kind]);
    }
}

void profile_clear(struct profile *profile)
{
    for (int kind = 0; kind < LIST_COUNT; kind++)
        g_free(profile->lists[kind].rows);
}

void profile_add(struct profile *profile, const struct profile *more)
{
    for (int kind = 0; kind < LIST_COUNT; kind++) {
        const struct profile_list *lists[] = {&profile->lists[kind], &more->lists[kind]};
        g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(struct profile_row));
        struct builder builder = {.rows = rows};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
            g_array_append_vals(rows, lists[i]->rows, (guint)lists[i]->count);
            allow_unlisted(&builder, lists[i]->unlisted[FIGURE_CPU],
                           lists[i]->unlisted[FIGURE_BYTES]);
        }
        g_free(profile->lists[kind].rows);
        finish_list(&builder, &profile->lists[kind]);
    }
}

void profile_keep_fastest(struct profile *profile, const struct profile *other)
{
    for (int kind = 0; kind < LIST_COUNT; kind++) {
        const struct profile_list *rival = &other->lists[kind];
        for (size_t i = 0; i < profile->lists[kind].count; i++) {
            struct profile_row *row = &profile->lists[kind].rows[i];
            const struct profile_row *twin = profile_find(rival, row->part->key);
            row->of[FIGURE_CPU] = fminf(row->of[FIGURE_CPU],
                                        twin ? twin->of[FIGURE_CPU] : rival->unlisted[FIGURE_CPU]);
        }
    }
}

struct profile_row *profile_find(const struct profile_list *list, uint64_t key)
{
    struct profile_row wanted = {.part = &(struct profile_part){.key = key}};
    return list->count ? bsearch(&wanted, list->rows, list->count, sizeof wanted, by_key) : NULL;
}

bool row_walk_next(struct row_walk *walk)
{
    walk->in_from = walk->next_from < walk->from->count;
    walk->in_to = walk->next_to < walk->to->count;
    if (walk->in_from && walk->in_to) {
        int order = by_key(&walk->from->rows[walk->next_from], &walk->to->rows[walk->next_to]);
        walk->in_from = order <= 0;
        walk->in_to = order >= 0;
    }
    if (walk->in_from)
        walk->row = &walk->from->rows[walk->next_from++];
    if (walk->in_to)
        walk->row = &walk->to->rows[walk->next_to++];
    return walk->in_from || walk->in_to;
}

void row_walk_values(const struct row_walk *walk, enum figure figure, double scale, double *from,
                     double *to)
{
    *from = walk->in_from ? walk->from->rows[walk->next_from - 1].of[figure]
                          : walk->from->unlisted[figure];
    *to = (walk->in_to ? walk->row->of[figure] : walk->to->unlisted[figure]) / scale;
    if (!walk->in_from)
        *from = fmin(*from, *to);
    if (!walk->in_to)
        *to = fmin(*from, *to);
}
