#include "render/export/revisit.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

GPtrArray *counted_units(const struct load *load)
{
    GPtrArray *units = g_ptr_array_new();
    for (guint i = 0; i < load->units->len; i++)
        if (unit_is_counted(g_ptr_array_index(load->units, i)))
            g_ptr_array_add(units, g_ptr_array_index(load->units, i));
    return units;
}

bool revisit_all(struct load *load, unit_visitor *visit, void *context, GError **error)
{
    g_autoptr(GPtrArray) units = counted_units(load);
    return load_revisit(load, units, &(struct fold){.context = context, .add = visit}, error);
}

struct part {
    off_t offset;
    size_t length;
};

struct spool {
    unit_writer *write;
    void *context;
    pthread_mutex_t lock; /* over the members below */
    FILE *file;
    GHashTable *parts; /* from a unit to its struct part */
    int failure;       /* an errno, or 0 */
};

static void spool_unit(void *state, struct unit *unit, const struct record *record)
{
    struct spool *spool = state;
    g_autoptr(GString) text = g_string_new(NULL);
    spool->write(spool->context, unit, record, text);

    pthread_mutex_lock(&spool->lock);
    struct part part = {ftello(spool->file), text->len};
    g_hash_table_insert(spool->parts, unit, g_memdup2(&part, sizeof part));
    if (fwrite(text->str, 1, text->len, spool->file) != text->len)
        spool->failure = errno;
    pthread_mutex_unlock(&spool->lock);
}

static void copy_parts(struct spool *spool, const GPtrArray *units, FILE *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < units->len && !spool->failure && !ferror(out); i++) {
        const struct part *part = g_hash_table_lookup(spool->parts, g_ptr_array_index(units, i));
        if (!part)
            continue;
        g_string_set_size(text, part->length);
        if (fseeko(spool->file, part->offset, SEEK_SET) == 0 &&
            fread(text->str, 1, text->len, spool->file) == text->len)
            fwrite(text->str, 1, text->len, out);
        else
            spool->failure = errno ? errno : EIO;
    }
}

bool revisit_writing(struct load *load, unit_writer *write, void *context, FILE *out,
                     GError **error)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("passprof-XXXXXX", &path, error);
    if (descriptor < 0)
        return false;
    unlink(path);
    struct spool spool = {.write = write, .context = context, .file = fdopen(descriptor, "w+")};
    spool.parts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    pthread_mutex_init(&spool.lock, NULL);

    bool read = revisit_all(load, spool_unit, &spool, error);
    if (read)
        copy_parts(&spool, load->units, out);

    pthread_mutex_destroy(&spool.lock);
    g_hash_table_unref(spool.parts);
    fclose(spool.file);
    if (read && spool.failure)
        return fail(error, "cannot use a temporary file in %s: %s", g_get_tmp_dir(),
                    g_strerror(spool.failure));
    return read;
}
