/* A packed summary never leaves the process, so it holds pointers as they are. It is each table's
 * count, the loose functions, and the tables. Of a table's words only the bytes that differ from
 * the row above are stored, after half a byte for each word that says how many those are. */
#include "lib/summary/summary.h"

#include "lib/base/hash.h"
#include "lib/base/parallel.h"
#include "lib/summary/summarise.h"

#define WORD sizeof(uint64_t)

struct heading {
    struct summary summary; /* for its counts */
    size_t loose_bytes;
};

static void pack_table(GString *packed, const void *rows, size_t count, size_t row_size)
{
    size_t words = count * row_size / WORD, stride = row_size / WORD, start = packed->len;
    g_string_set_size(packed, start + words / 2 + 1 + words * WORD);
    char *sizes = memset(packed->str + start, 0, words / 2 + 1), *out = sizes + words / 2 + 1;
    for (size_t i = 0; i < words; i++) {
        const char *at = (const char *)rows + i * WORD;
        uint64_t change = word_at(at) ^ (i < stride ? 0 : word_at(at - row_size));
        unsigned size = (change != 0) * (8 - (unsigned)__builtin_clzll(change | 1) / 8);
        sizes[i / 2] = (char)(sizes[i / 2] | size << i % 2 * 4);
        memcpy(out, &(uint64_t){GUINT64_TO_LE(change)}, WORD);
        out += size;
    }
    g_string_truncate(packed, (size_t)(out - packed->str));
}

/* Moves *PACKED and *ROOM past what it reads and writes. */
static void *unpack_table(const char **packed, char **room, size_t count, size_t row_size)
{
    size_t words = count * row_size / WORD, stride = row_size / WORD;
    const char *sizes = *packed, *in = sizes + words / 2 + 1;
    char *rows = *room;
    for (size_t i = 0; i < words; i++) {
        unsigned size = (unsigned char)sizes[i / 2] >> i % 2 * 4 & 15;
        uint64_t change =
            GUINT64_FROM_LE(word_at(in)) & (((uint64_t)1 << size * 4 << size * 4) - 1);
        char *at = rows + i * WORD;
        memcpy(at, &(uint64_t){change ^ (i < stride ? 0 : word_at(at - row_size))}, WORD);
        in += size;
    }
    *packed = in;
    *room += words * WORD;
    return rows;
}

static void digest_record(const struct opened_record *opened, GString *packed)
{
    g_autoptr(GString) loose = g_string_new(NULL);
    struct summary summary = summarise(opened->record, opened->parser, loose);
    g_string_append_len(packed, (char *)&(struct heading){summary, loose->len},
                        sizeof(struct heading));
    g_string_append_len(packed, loose->str, (gssize)loose->len);
#define PACK(table, type)                                                                          \
    pack_table(packed, summary.table.at, summary.table.count, sizeof *summary.table.at);
    SUMMARY_TABLES(PACK)
    g_string_append_len(packed, (char[WORD]){0}, WORD); /* for the last word_at() */
}

const struct digester summary_digester = {digest_record, false};

struct summary *summary_open(const struct load *load, const struct unit *unit)
{
    g_autoptr(GString) digest = load_digest(load, unit);
    const struct heading *heading = (const struct heading *)digest->str;
#define ADD_SIZE(table, type) size += heading->summary.table.count * sizeof(struct summary_##type);
    size_t size = 0;
    SUMMARY_TABLES(ADD_SIZE)
    struct summary *summary = g_malloc(sizeof *summary + size + heading->loose_bytes);
    *summary = heading->summary;
    summary->unit = unit;

    char *room = (char *)(summary + 1);
    const char *packed = (const char *)(heading + 1) + heading->loose_bytes;
#define UNPACK(table, type)                                                                        \
    summary->table.at =                                                                            \
        unpack_table(&packed, &room, summary->table.count, sizeof *summary->table.at);
    SUMMARY_TABLES(UNPACK)
    const char *loose = memcpy(room, heading + 1, heading->loose_bytes);
    for (size_t i = 0; i < summary->functions.count; i++)
        if (!summary->functions.at[i].id)
            summary->functions.at[i].id = function_take_loose(&loose);
    return summary;
}

struct visit {
    const struct load *load;
    void *context;
    void *(*make)(void *context, const struct summary *summary);
    void (*take)(void *context, const struct summary *summary, void *made);
};

struct visited {
    struct summary *summary;
    void *made;
};

static void *open_and_make(void *context, size_t index)
{
    const struct visit *visit = context;
    if (!unit_is_counted(load_unit(visit->load, index)))
        return NULL;
    struct visited *visited = g_new(struct visited, 1);
    visited->summary = summary_open(visit->load, load_unit(visit->load, index));
    visited->made = visit->make ? visit->make(visit->context, visited->summary) : NULL;
    return visited;
}

static void take_and_close(void *context, size_t index G_GNUC_UNUSED, void *made)
{
    const struct visit *visit = context;
    g_autofree struct visited *visited = made;
    g_autofree struct summary *summary = visited ? visited->summary : NULL;
    if (summary && visit->take)
        visit->take(visit->context, summary, visited->made);
}

void summaries_visit(const struct load *load, void *context,
                     void *(*make)(void *context, const struct summary *summary),
                     void (*take)(void *context, const struct summary *summary, void *made))
{
    struct visit visit = {load, context, make, take};
    parallel_run(&(struct parallel_job){&visit, load->units->len, load->threads, open_and_make,
                                        take_and_close});
}
