#include "lib/compare/causes/naming.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "lib/base/names.h"
#include "lib/compare/causes/causes.h"
#include "lib/compare/sample.h"

#define LONGEST_NAME 100

/* The words for all causes that differ only in their unit and size. */
struct wording {
    struct cause cause;
    const char *root;
    /* Of the costliest row with the key, in any of the unit's records. */
    int64_t weight;
    char *name, *description;
};

struct naming {
    GHashTable *wordings;
    GHashTable *by_unit; /* from a struct unit to a GPtrArray of the wordings that it can fill */
    pthread_mutex_t lock;
};

const char *cause_kind_name(enum cause_kind kind)
{
    static const char *const names[] = {"header", "template", "function", "source", "pass"};
    return names[kind];
}

/* Takes NAME and DESCRIPTION. */
static void offer(struct wording *wording, int64_t weight, char *name, char *description)
{
    g_free(wording->name);
    g_free(wording->description);
    wording->weight = weight;
    wording->name = name;
    wording->description = description;
}

/* `regex` for /usr/include/c++/12/regex, or NULL. */
static const char *below_include_directory(const char *path)
{
    const char *include = g_strrstr(path, "/include/");
    if (!include)
        return NULL;
    path = include + strlen("/include/");
    if (g_str_has_prefix(path, "c++/"))
        path += strlen("c++/");
    return g_ascii_isdigit(*path) && strchr(path, '/') ? strchr(path, '/') + 1 : path;
}

static const char *short_path(const struct wording *wording, const char *path)
{
    const char *below = wording->root ? path_below(path, wording->root) : NULL;
    if (strstr(path, "/include/c++/"))
        below = below_include_directory(path);
    return below ? below : path;
}

static char *spell_include(const struct wording *wording, const struct record *record, int64_t row)
{
    const char *path = record_file(record, record->includes.file[row]);
    const char *name = record->includes.system[row] ? below_include_directory(path) : NULL;
    return name ? g_strdup_printf("<%s>", name) : g_strdup(short_path(wording, path));
}

static char *describe_file(const struct wording *wording, const struct record *record, int64_t row)
{
    const struct cause *cause = &wording->cause;
    g_autofree char *file = spell_include(wording, record, row);
    if (!cause->is_whole)
        return g_strdup_printf("%s in %s", cause->kind == CAUSE_SOURCE ? "declarations" : "code",
                               file);
    const char *what = cause->is_cost       ? "include"
                       : cause->side == NEW ? "new include"
                                            : "dropped include";
    int64_t parent = record->includes.parent[row];
    if (parent == ABSENT || record->includes.parent[parent] == ABSENT)
        return g_strdup_printf("%s of %s", what, file);
    g_autofree char *includer = spell_include(wording, record, parent);
    return g_strdup_printf("%s of %s through %s", what, file, includer);
}

/* A header is read where it is first included, so that row has its cost. */
static void name_file(struct wording *wording, const struct record *record)
{
    for (int64_t row = 0; !wording->name && row < (int64_t)record->includes.rows; row++)
        if (profile_include_key(record, row) == wording->cause.key)
            offer(wording, 0, g_strdup(record_file(record, record->includes.file[row])),
                  describe_file(wording, record, row));
}

static void name_template(struct wording *wording, const struct record *record)
{
    for (size_t row = 0; !wording->name && row < record->templates.rows; row++) {
        const char *name = record->templates.name[row];
        if (profile_template_key(name) == wording->cause.key)
            offer(wording, 0, g_strdup(name), g_strconcat("template ", name, NULL));
    }
}

static void name_function(struct wording *wording, const struct record *record)
{
    const struct record_functions *functions = &record->functions;
    for (int64_t row = 0; row < (int64_t)functions->rows; row++) {
        if ((wording->name && functions->cpu_ns[row] <= wording->weight) ||
            profile_function_key(record, row) != wording->cause.key)
            continue;
        const char *symbol = functions->symbol[row];
        g_autofree char *origin = symbol ? g_strndup(symbol, strcspn(symbol, ".")) : NULL;
        char *name = origin ? name_of_function(origin, record->source_names[row])
                            : record_function_name(record, row);
        g_autofree char *brief = name_abbreviate(name, LONGEST_NAME);
        GString *description = g_string_new("function ");
        g_string_append(description, brief);
        const char *file = record_file(record, functions->file[row]);
        if (file && functions->line[row] != ABSENT)
            g_string_append_printf(description, " at %s:%" PRId64, short_path(wording, file),
                                   functions->line[row]);
        offer(wording, functions->cpu_ns[row], name, g_string_free(description, FALSE));
    }
}

static void name_pass(struct wording *wording, const struct record *record)
{
    for (size_t row = 0; !wording->name && row < record->passes.rows; row++) {
        if (profile_pass_key(record->passes.name[row]) == wording->cause.key) {
            char *family = name_of_pass_family(record->passes.name[row]);
            offer(wording, 0, family, g_strconcat("pass ", family, NULL));
        }
    }
}

static void read_names(void *context, struct unit *unit, const struct record *record)
{
    static void (*const namers[])(struct wording *, const struct record *) = {
        [CAUSE_HEADER] = name_file,       [CAUSE_SOURCE] = name_file,
        [CAUSE_TEMPLATE] = name_template, [CAUSE_FUNCTION] = name_function,
        [CAUSE_PASS] = name_pass,
    };
    struct naming *naming = context;
    const GPtrArray *wordings = g_hash_table_lookup(naming->by_unit, unit);
    /* The processes of one link share their wordings. */
    pthread_mutex_lock(&naming->lock);
    for (guint i = 0; i < wordings->len; i++) {
        struct wording *wording = g_ptr_array_index(wordings, i);
        namers[wording->cause.kind](wording, record);
    }
    pthread_mutex_unlock(&naming->lock);
}

static gboolean same_wording(gconstpointer first, gconstpointer second)
{
    const struct cause *a = first;
    const struct cause *b = second;
    return cause_equal(a, b) && a->key == b->key && a->parent == b->parent && a->side == b->side;
}

static void free_wording(gpointer data)
{
    offer(data, 0, NULL, NULL);
    g_free(data);
}

static void ask(struct naming *naming, const struct cause *cause)
{
    if (g_hash_table_contains(naming->wordings, cause))
        return;
    const struct sample *sample = cause->pair->samples[cause->side];
    struct wording *wording = g_new(struct wording, 1);
    *wording = (struct wording){.cause = *cause, .root = sample->root};
    g_hash_table_add(naming->wordings, wording);

    const GPtrArray *units = sample->units;
    for (guint i = 0; i < units->len; i++) {
        GPtrArray *wordings = g_hash_table_lookup(naming->by_unit, units->pdata[i]);
        if (!wordings) {
            wordings = g_ptr_array_new();
            g_hash_table_insert(naming->by_unit, units->pdata[i], wordings);
        }
        g_ptr_array_add(wordings, wording);
    }
}

static bool revisit(struct naming *naming, struct load *load, GError **error)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    for (guint i = 0; i < load->units->len; i++)
        if (g_hash_table_contains(naming->by_unit, load->units->pdata[i]))
            g_ptr_array_add(units, load->units->pdata[i]);
    struct fold fold = {.context = naming, .add = read_names};
    return !units->len || load_revisit(load, units, &fold, error);
}

static void add_causes(GPtrArray *causes, const GPtrArray *changes, const struct pair *only)
{
    for (guint i = 0; i < changes->len; i++) {
        struct change *change = g_ptr_array_index(changes, i);
        for (size_t j = 0; (!only || change->pair == only) && j < change->cause_count; j++)
            g_ptr_array_add(causes, &change->causes[j]);
    }
}

static GPtrArray *causes_to_name(const struct comparison *comparison, enum side side, size_t limit)
{
    GPtrArray *causes = g_ptr_array_new();
    add_causes(causes, side == NEW ? comparison->regressions : comparison->improvements,
               limit ? &comparison->project : NULL);
    const GPtrArray *groups =
        side == NEW ? comparison->regression_groups : comparison->improvement_groups;
    for (guint i = 0; i < MIN(limit, groups->len); i++) {
        const GPtrArray *changes = ((struct change_group *)g_ptr_array_index(groups, i))->changes;
        add_causes(causes, changes, ((struct change *)g_ptr_array_index(changes, 0))->pair);
    }
    return causes;
}

static bool name_causes(struct comparison *comparison, enum side side, size_t limit, GError **error)
{
    g_autoptr(GPtrArray) causes = causes_to_name(comparison, side, limit);
    g_autoptr(GHashTable) wordings =
        g_hash_table_new_full(cause_hash, same_wording, free_wording, NULL);
    g_autoptr(GHashTable) by_unit =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    struct naming naming = {.wordings = wordings, .by_unit = by_unit};
    pthread_mutex_init(&naming.lock, NULL);
    for (guint i = 0; i < causes->len; i++)
        ask(&naming, g_ptr_array_index(causes, i));
    bool succeeded = true;
    for (guint i = 0; succeeded && i < comparison->loads[side]->len; i++)
        succeeded = revisit(&naming, g_ptr_array_index(comparison->loads[side], i), error);
    pthread_mutex_destroy(&naming.lock);

    for (guint i = 0; i < causes->len; i++) {
        struct cause *cause = g_ptr_array_index(causes, i);
        const struct wording *wording = g_hash_table_lookup(wordings, cause);
        const char *kind = cause_kind_name(cause->kind);
        cause->name = comparison_printf(comparison, "%s", wording->name ? wording->name : kind);
        cause->description =
            comparison_printf(comparison, "%s", wording->name ? wording->description : kind);
    }
    return succeeded;
}

bool compare_name_causes(struct comparison *comparison, size_t limit, GError **error)
{
    return name_causes(comparison, NEW, limit, error) && name_causes(comparison, OLD, limit, error);
}
