#include "lib/store/damage.h"

#include "lib/store/files/reading.h"

/* A file gets one problem, for the first of its records that is damaged. */
struct damage {
    size_t index, count;
    const char *cause;
};

void damage_note(struct loader *loader, const struct source *source, size_t index,
                 const char *cause)
{
    pthread_mutex_lock(&loader->lock);
    struct damage *damage = g_hash_table_lookup(loader->damage, source);
    if (!damage) {
        damage = g_new0(struct damage, 1);
        g_hash_table_insert(loader->damage, (gpointer)source, damage);
    }
    if (damage->count++ == 0 || index < damage->index) {
        damage->index = index;
        damage->cause = loader_keep(loader, cause);
    }
    pthread_mutex_unlock(&loader->lock);
}

static void add_damage(gpointer key, gpointer value, gpointer data)
{
    const struct source *source = key;
    const struct damage *damage = value;
    struct loader *loader = data;
    g_autoptr(GString) message = g_string_new(NULL);
    if (damage->index)
        g_string_printf(message,
                        "%s %zu: ", source->kind == SOURCE_BUNDLE ? "line" : "embedded record",
                        damage->index);
    g_string_append(message, damage->cause);
    if (damage->count > 1)
        g_string_append_printf(message, " (and %zu more in this file)", damage->count - 1);
    g_autofree char *stem =
        source->kind == SOURCE_RECORD ? source_stem(source) : g_strdup(source->path);
    g_ptr_array_add(loader->problems,
                    problem_new(loader, VERDICT_DAMAGED, source->path,
                                source_relative_path(source, stem), message->str));
}

void damage_expect_lines(struct loader *loader, const struct source *bundle, gssize lines)
{
    pthread_mutex_lock(&loader->lock);
    gssize unread = lines + (gssize)GPOINTER_TO_SIZE(g_hash_table_lookup(loader->unread, bundle));
    g_hash_table_insert(loader->unread, (gpointer)bundle, GSIZE_TO_POINTER(unread));
    pthread_mutex_unlock(&loader->lock);
}

static void check_line_count(gpointer bundle, gpointer count, gpointer data)
{
    struct loader *loader = data;
    gssize unread = (gssize)GPOINTER_TO_SIZE(count);
    if (unread <= 0 || g_hash_table_contains(loader->damage, bundle))
        return;
    g_autofree char *cause = g_strdup_printf(
        "it lacks %zd of the lines that its `" HEADER_FORMAT_NAME "` line counts: it was cut "
        "short, or filtered without dropping that line",
        unread);
    damage_note(loader, bundle, 0, cause);
}

void damage_list(struct loader *loader)
{
    g_hash_table_foreach(loader->unread, check_line_count, loader);
    g_hash_table_foreach(loader->damage, add_damage, loader);
}
