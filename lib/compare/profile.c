#include "lib/compare/profile.h"

#include <math.h>
#include <string.h>

#include "lib/analysis/project.h"
#include "lib/base/names.h"

/* A row is kept if it has this share of the unit's time or bytes. */
#define KEPT_SHARE (1.0 / 2000)
/* A record that cuts its templates short still lists all that have this share of them. */
#define LISTED_TEMPLATE_SHARE (1.0 / 200)

struct builder {
    GArray *rows; /* struct profile_row */
    double floor[FIGURE_COUNT];
    float unlisted[FIGURE_COUNT];
};

/* FNV-1a. The bit keeps it from being 0 or a reserved key. */
static uint32_t hash_text(const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash | 2;
}

uint32_t profile_template_key(const char *name)
{
    return hash_text(name, strlen(name));
}

uint32_t profile_pass_key(const char *pass)
{
    g_autofree char *family = name_of_pass_family(pass);
    return hash_text(family, strlen(family));
}

uint32_t profile_function_key(const struct record *record, int64_t function)
{
    const char *name = record_function_key(record, function);
    return hash_text(name, record->functions.symbol[function] ? strcspn(name, ".") : strlen(name));
}

/* Whether the first LENGTH bytes of PATH name OTHER, which may be NULL, or a directory above it. */
static bool leads_to(const char *path, size_t length, const char *other)
{
    return other && strncmp(path, other, length) == 0 && (other[length] == '/' || !other[length]);
}

/* A file's name and its directory's. The latter is left out where it may be that of the checkout,
 * the build or the compiler's version. */
static uint32_t file_key(const struct record *record, int64_t file)
{
    const char *path = record_file(record, file);
    if (!path)
        return 0;
    if (g_strcmp0(path, record->unit.source) == 0)
        return SOURCE_KEY;
    const char *slash = strrchr(path, '/');
    if (!slash)
        return hash_text(path, strlen(path));
    const char *directory = slash;
    while (directory > path && directory[-1] != '/')
        directory--;
    size_t length = (size_t)(slash - path);
    bool varies = g_ascii_isdigit(*directory) || g_str_has_prefix(directory, "c++/") ||
                  leads_to(path, length, record->unit.source) ||
                  leads_to(path, length, record->unit.object) ||
                  leads_to(path, length, record->unit.directory);
    uint32_t place = varies ? 0 : hash_text(directory, (size_t)(slash - directory));
    return (hash_text(slash + 1, strlen(slash + 1)) & FILE_NAME_BITS) | (place & ~FILE_NAME_BITS);
}

uint32_t profile_include_key(const struct record *record, int64_t include)
{
    return include == ABSENT ? 0 : file_key(record, record->includes.file[include]);
}

static void add_row(struct builder *builder, uint32_t key, uint32_t parent, double cpu_ns,
                    double bytes)
{
    struct profile_row row = {key, parent, {(float)cpu_ns, (float)bytes}};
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
    uint32_t a = ((const struct profile_row *)first)->key;
    uint32_t b = ((const struct profile_row *)second)->key;
    return (a > b) - (a < b);
}

/* Sums the rows of each key into LIST, and empties the builder. The sort is stable, so the first
 * parent stays. */
static void finish_list(struct builder *builder, struct profile_list *list)
{
    g_array_sort(builder->rows, by_key);
    struct profile_row *rows = (struct profile_row *)builder->rows->data;
    size_t count = 0;
    for (guint i = 0; i < builder->rows->len; i++) {
        if (count && rows[count - 1].key == rows[i].key) {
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
static void read_files(struct builder *builder, const struct record *record)
{
    const struct record_includes *includes = &record->includes;
    struct node {
        double cpu_ns, bytes; /* inclusive */
        guint row;            /* its own, or the one that it counts under */
    };
    struct node *nodes = g_new0(struct node, includes->rows);
    for (size_t i = includes->rows; i--;) {
        nodes[i].cpu_ns += (double)includes->self_cpu_ns[i];
        nodes[i].bytes += (double)includes->self_ggc_bytes[i];
        if (includes->parent[i] != ABSENT) {
            nodes[includes->parent[i]].cpu_ns += nodes[i].cpu_ns;
            nodes[includes->parent[i]].bytes += nodes[i].bytes;
        }
    }
    for (size_t i = 0; i < includes->rows; i++) {
        int64_t parent = includes->parent[i];
        guint above = parent == ABSENT ? 0 : nodes[parent].row;
        nodes[i].row = above;
        if (parent == ABSENT || !includes->system[parent] ||
            is_worth_keeping(builder, nodes[i].cpu_ns, nodes[i].bytes)) {
            nodes[i].row = builder->rows->len;
            add_row(builder, profile_include_key(record, (int64_t)i),
                    parent == ABSENT ? 0
                                     : g_array_index(builder->rows, struct profile_row, above).key,
                    0, 0);
        }
        struct profile_row *row = &g_array_index(builder->rows, struct profile_row, nodes[i].row);
        row->of[FIGURE_CPU] += (float)includes->self_cpu_ns[i];
        row->of[FIGURE_BYTES] += (float)includes->self_ggc_bytes[i];
    }
    g_free(nodes);
}

static bool is_standard(const char *template)
{
    return g_str_has_prefix(template, "std::") || g_str_has_prefix(template, "__gnu_cxx::");
}

static void read_templates(struct builder *builder, const struct record *record)
{
    const struct record_templates *templates = &record->templates;
    double all_cpu_ns = 0;
    double all_bytes = 0;
    for (size_t i = 0; i < templates->rows; i++) {
        double cpu_ns = (double)templates->cpu_ns[i];
        double bytes = (double)templates->ggc_bytes[i];
        all_cpu_ns += (double)templates->self_cpu_ns[i];
        all_bytes += (double)templates->self_ggc_bytes[i];
        if (g_str_equal(templates->name[i], OTHER_TEMPLATES))
            allow_unlisted(builder, all_cpu_ns * LISTED_TEMPLATE_SHARE,
                           all_bytes * LISTED_TEMPLATE_SHARE);
        else if (is_worth_keeping(builder, cpu_ns, bytes))
            add_row(builder, profile_template_key(templates->name[i]),
                    is_standard(templates->name[i]) ? LIBRARY_KEY : 0, cpu_ns, bytes);
    }
}

static void add_function(struct builder *builder, const struct record *record, int64_t function,
                         double cpu_ns, double bytes)
{
    add_row(builder, profile_function_key(record, function),
            file_key(record, record->functions.file[function]), cpu_ns, bytes);
}

static void read_functions(struct builder *builder, const struct record *record)
{
    for (size_t i = 0; i < record->functions.rows; i++) {
        double cpu_ns = (double)record->functions.cpu_ns[i];
        double bytes = (double)record->functions.ggc_bytes[i];
        if (is_worth_keeping(builder, cpu_ns, bytes))
            add_function(builder, record, (int64_t)i, cpu_ns, bytes);
    }
}

static void read_passes(struct builder *builder, const struct record *record)
{
    for (size_t i = 0; i < record->passes.rows; i++) {
        double cpu_ns = (double)record->passes.cpu_ns[i];
        double bytes = (double)record->passes.ggc_bytes[i];
        if (is_worth_keeping(builder, cpu_ns, bytes))
            add_row(builder, profile_pass_key(record->passes.name[i]), 0, cpu_ns, bytes);
    }
}

static void read_rss_functions(struct builder *builder, const struct record *record)
{
    const struct record_rss_growth *growth = &record->rss_growth;
    for (size_t i = 0; i < growth->rows; i++)
        if (growth->function[i] != ABSENT)
            add_function(builder, record, growth->function[i], 0, (double)growth->bytes[i]);
}

static void read_rss_passes(struct builder *builder, const struct record *record)
{
    const struct record_rss_growth *growth = &record->rss_growth;
    for (size_t i = 0; i < growth->rows; i++)
        if (growth->pass[i] != ABSENT)
            add_row(builder, profile_pass_key(record_pass_name(record, growth->pass[i])), 0, 0,
                    (double)growth->bytes[i]);
}

void profile_read(struct profile *profile, const struct record *record)
{
    static void (*const readers[LIST_COUNT])(struct builder *, const struct record *) = {
        read_files,  read_templates,     read_functions,
        read_passes, read_rss_functions, read_rss_passes,
    };
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(struct profile_row), 512);
    struct builder builder = {
        .rows = rows,
        .floor = {(double)record->totals.cpu_ns * KEPT_SHARE,
                  (double)record->totals.ggc_bytes * KEPT_SHARE},
    };
    for (int kind = 0; kind < LIST_COUNT; kind++) {
        readers[kind](&builder, record);
        finish_list(&builder, &profile->lists[kind]);
    }
}

void profile_clear(struct profile *profile)
{
    for (int kind = 0; kind < LIST_COUNT; kind++)
        g_free(profile->lists[kind].rows);
}

void profile_add(struct profile *profile, const struct profile *more)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(struct profile_row));
    struct builder builder = {.rows = rows};
    for (int kind = 0; kind < LIST_COUNT; kind++) {
        const struct profile_list *lists[] = {&profile->lists[kind], &more->lists[kind]};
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
            const struct profile_row *twin = profile_find(rival, row->key);
            row->of[FIGURE_CPU] = fminf(row->of[FIGURE_CPU],
                                        twin ? twin->of[FIGURE_CPU] : rival->unlisted[FIGURE_CPU]);
        }
    }
}

struct profile_row *profile_find(const struct profile_list *list, uint32_t key)
{
    struct profile_row wanted = {.key = key};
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
