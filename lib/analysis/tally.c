#include "lib/analysis/tally.h"

#include <string.h>

#include "lib/base/hash.h"

#define ROWS_PER_BLOCK 64

void figures_add(struct figures *sum, const struct figures *more)
{
    cost_add(&sum->cost, &more->cost);
    sum->count += more->count;
    sum->self_cpu_ns += more->self_cpu_ns;
    sum->self_ggc_bytes += more->self_ggc_bytes;
}

static guint hash_key(const struct tally *owner, const char *name, const char *scope)
{
    uint64_t hash = hash_text(owner ? owner->hash : 0, name);
    return (guint)(scope ? hash_text(hash, scope) : hash);
}

static guint stored_hash(gconstpointer row)
{
    return ((const struct tally *)row)->hash;
}

static bool has_key(const struct tally *row, const struct tally *owner, const char *name,
                    const char *scope)
{
    return row->owner == owner && strcmp(row->name, name) == 0 &&
           (row->scope && scope ? strcmp(row->scope, scope) == 0 : row->scope == scope);
}

static gboolean same_key(gconstpointer row, gconstpointer other)
{
    const struct tally *key = other;
    return has_key(row, key->owner, key->name, key->scope);
}

void tallies_init(struct tallies *tallies)
{
    tallies->latest = NULL;
    tallies->rows = g_ptr_array_new();
    tallies->index = g_hash_table_new(stored_hash, same_key);
    tallies->strings = g_string_chunk_new(16384);
    tallies->blocks = g_ptr_array_new_with_free_func(g_free);
}

void tallies_clear(struct tallies *tallies)
{
    g_ptr_array_unref(tallies->rows);
    g_hash_table_unref(tallies->index);
    g_string_chunk_free(tallies->strings);
    g_ptr_array_unref(tallies->blocks);
}

const char *tallies_intern(struct tallies *tallies, const char *text)
{
    return text ? g_string_chunk_insert_const(tallies->strings, text) : NULL;
}

static struct tally *look_up(const struct tallies *tallies, struct tally *owner, const char *name,
                             const char *scope, guint hash)
{
    struct tally key;
    key.name = name;
    key.scope = scope;
    key.owner = owner;
    key.hash = hash;
    return g_hash_table_lookup(tallies->index, &key);
}

struct tally *tallies_find(const struct tallies *tallies, struct tally *owner, const char *name,
                           const char *scope)
{
    return look_up(tallies, owner, name, scope, hash_key(owner, name, scope));
}

static struct tally *find_or_make(struct tallies *tallies, struct tally *owner, const char *name,
                                  const char *scope)
{
    guint hash = hash_key(owner, name, scope);
    struct tally *row = look_up(tallies, owner, name, scope, hash);
    if (row)
        return row;

    guint count = tallies->rows->len;
    if (count % ROWS_PER_BLOCK == 0)
        g_ptr_array_add(tallies->blocks, g_new0(struct tally, ROWS_PER_BLOCK));
    struct tally *block = g_ptr_array_index(tallies->blocks, count / ROWS_PER_BLOCK);
    row = &block[count % ROWS_PER_BLOCK];
    /* The names of parts, such as a function's passes, recur. */
    row->name =
        owner ? tallies_intern(tallies, name) : g_string_chunk_insert(tallies->strings, name);
    row->scope = tallies_intern(tallies, scope);
    row->owner = owner;
    row->hash = hash;
    g_ptr_array_add(tallies->rows, row);
    g_hash_table_add(tallies->index, row);
    return row;
}

/* Records list passes, headers and inline functions in much the same order, so the row that came
 * next last time is tried before hashing. */
struct tally *tallies_get(struct tallies *tallies, struct tally *owner, const char *name,
                          const char *scope)
{
    struct tally *row = tallies->latest ? tallies->latest->successor : NULL;
    if (!row || !has_key(row, owner, name, scope))
        row = find_or_make(tallies, owner, name, scope);
    if (tallies->latest)
        tallies->latest->successor = row;
    tallies->latest = row;
    __builtin_prefetch(row->successor);
    return row;
}

static bool beats_top_unit(const struct tally *row, const struct unit *unit, int64_t cpu_ns)
{
    if (!row->top_unit)
        return true;
    if (cpu_ns != row->top_cpu_ns)
        return cpu_ns > row->top_cpu_ns;
    int order = strcmp(unit->object, row->top_unit->object);
    return (order ? order : g_strcmp0(unit->lto_stage, row->top_unit->lto_stage)) < 0;
}

bool tally_add(struct tally *row, const struct unit *unit, const struct figures *figures)
{
    figures_add(&row->sum, figures);
    if (row->last_unit != unit) {
        row->last_unit = unit;
        row->last_cpu_ns = 0;
        row->units++;
    }
    row->last_cpu_ns += figures->cost.cpu_ns;
    if (!beats_top_unit(row, unit, row->last_cpu_ns))
        return false;
    row->top_unit = unit;
    row->top_cpu_ns = row->last_cpu_ns;
    return true;
}

void tallies_merge(struct tallies *into, struct tallies *from)
{
    for (guint i = 0; i < from->rows->len; i++) {
        struct tally *row = tallies_row(from, i);
        struct tally *sum =
            tallies_get(into, row->owner ? row->owner->twin : NULL, row->name, row->scope);
        row->twin = sum;
        figures_add(&sum->sum, &row->sum);
        sum->units += row->units;
        if (row->top_unit && beats_top_unit(sum, row->top_unit, row->top_cpu_ns)) {
            sum->top_unit = row->top_unit;
            sum->top_cpu_ns = row->top_cpu_ns;
            sum->system = row->system;
            sum->has_symbol = row->has_symbol;
            sum->line = row->line;
            sum->file = tallies_intern(into, row->file);
            sum->source_name = tallies_intern(into, row->source_name);
        }
    }
}

int tally_compare_keys(const struct tally *a, const struct tally *b)
{
    for (; a && b && a != b; a = a->owner, b = b->owner) {
        int order = strcmp(a->name, b->name);
        if (order || (order = g_strcmp0(a->scope, b->scope)))
            return order;
    }
    return (a != NULL) - (b != NULL);
}

struct ranked {
    int64_t measure;
    struct tally *row;
};

static int compare_ranked(gconstpointer first, gconstpointer second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    if (a->measure != b->measure)
        return a->measure > b->measure ? -1 : 1;
    return tally_compare_keys(a->row, b->row);
}

GPtrArray *tallies_ranked(const struct tallies *tallies, tally_measure *measure, size_t limit)
{
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(struct ranked));
    int64_t floor = ABSENT + 1;
    for (guint i = 0; i < tallies->rows->len; i++) {
        struct ranked entry = {measure(tallies_row(tallies, i)), tallies_row(tallies, i)};
        if (entry.measure >= floor)
            g_array_append_val(best, entry);
        /* Cutting as we go spares sorting millions of rows for the first ten. */
        if (limit && best->len >= 2 * limit + 256) {
            g_array_sort(best, compare_ranked);
            g_array_set_size(best, (guint)limit);
            floor = g_array_index(best, struct ranked, limit - 1).measure;
        }
    }
    g_array_sort(best, compare_ranked);
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < best->len && (!limit || i < limit); i++)
        g_ptr_array_add(rows, g_array_index(best, struct ranked, i).row);
    return rows;
}

int64_t tally_cpu_ns(const struct tally *row)
{
    return row->sum.cost.cpu_ns;
}

int64_t tally_self_cpu_ns(const struct tally *row)
{
    return row->sum.self_cpu_ns;
}

int64_t tally_ggc_bytes(const struct tally *row)
{
    return row->sum.cost.ggc_bytes;
}

int64_t tally_repeated_cpu_ns(const struct tally *row)
{
    return row->units > 1 ? row->sum.cost.cpu_ns - row->top_cpu_ns : ABSENT;
}
