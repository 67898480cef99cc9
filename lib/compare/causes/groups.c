#include "lib/compare/causes/groups.h"

#include "lib/compare/causes/causes.h"

static void free_group(gpointer data)
{
    struct change_group *group = data;
    g_ptr_array_unref(group->changes);
    g_free(group);
}

/* Allocation has no noise, so its causes are the most trustworthy. The sort is stable. */
static int leading_first(gconstpointer first, gconstpointer second)
{
    int ranks[2];
    const struct change *changes[] = {*(struct change *const *)first,
                                      *(struct change *const *)second};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        ranks[i] = !changes[i]->cause_count ? 2 : changes[i]->metric != MEMORY_ggc_bytes;
    return ranks[0] - ranks[1];
}

GPtrArray *changes_by_pair(const GPtrArray *changes)
{
    GPtrArray *units = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    FOR_EACH (struct change, change, changes) {
        GPtrArray *unit = g_hash_table_lookup(index, change->pair);
        if (!unit) {
            unit = g_ptr_array_new();
            g_hash_table_insert(index, (gpointer)change->pair, unit);
            g_ptr_array_add(units, unit);
        }
        g_ptr_array_add(unit, change);
    }
    for (guint i = 0; i < units->len; i++)
        g_ptr_array_sort(g_ptr_array_index(units, i), leading_first);
    return units;
}

GPtrArray *group_changes(const GPtrArray *changes, const struct pair *project)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(cause_hash, cause_equal);
    g_autoptr(GPtrArray) units = changes_by_pair(changes);
    FOR_EACH (GPtrArray, unit, units) {
        struct change *leading = g_ptr_array_index(unit, 0);
        if (leading->pair == project)
            continue;
        struct cause *cause = leading->cause_count ? &leading->causes[0] : NULL;

        struct change_group *group = cause ? g_hash_table_lookup(by_cause, cause) : NULL;
        if (!group) {
            group = g_new(struct change_group, 1);
            *group = (struct change_group){.cause = cause, .changes = g_ptr_array_new()};
            g_ptr_array_add(groups, group);
            if (cause)
                g_hash_table_insert(by_cause, cause, group);
        }
        g_ptr_array_extend(group->changes, unit, NULL, NULL);
        group->delta += cause ? cause->delta : 0;
        group->units++;
    }
    return groups;
}
