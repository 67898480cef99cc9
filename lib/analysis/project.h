/* The sums over a project's records. Memory grows with the number of distinct rows.
 *
 *   struct project *project = project_new(&(struct project_options){.tables = PROJECT_ALL});
 *   struct fold fold = project_fold(project);
 *   struct load *load = load_paths(paths, NULL, &fold, &error);
 *
 * To sum one unit, or to fold inside a fold of your own, call project_add() and project_merge().
 * Rows point to units, so free the project before the load. */
#ifndef PASSPROF_LIB_PROJECT_H
#define PASSPROF_LIB_PROJECT_H

#include "lib/analysis/tally.h"

/* Every row has `units`, `top_unit` and `top_cpu_ns`. Owners come before their parts. */
enum project_table {
    /* name: the object; scope: its LTO stage; top_unit: the unit; cost: what the filters left. */
    TABLE_UNITS,
    /* name, cost. See project_phases() for time order. */
    TABLE_PHASES,
    /* name, cost, count (runs). */
    TABLE_PASSES,
    /* The same, with `fre1` to `fre5` as one. */
    TABLE_PASS_FAMILIES,
    /* name: the symbol if has_symbol, or else the source name; scope: the file that defines it,
     * which keeps static functions apart; line, source_name, system, cost, count (runs). Use
     * project_function_name() to show one. A row in several units is a repeat: see
     * tally_repeated_cpu_ns(). */
    TABLE_FUNCTIONS,
    /* name, cost, count (functions), with template arguments and clone suffixes folded. This
     * demangles every symbol. */
    TABLE_FUNCTION_FAMILIES,
    /* owner: the function; name: the pass; cost, count (runs). Records bound this table. */
    TABLE_HOTSPOTS,
    /* name: the path; system; cost.cpu_ns and cost.ggc_bytes, which include the headers below it,
     * counting each once; self_cpu_ns, self_ggc_bytes. Sources have no row. */
    TABLE_HEADERS,
    /* One way in which a header is reached. name: the header; owner: the chain of the header that
     * included it, or NULL if a source did; file: that source in top_unit; system; cost.cpu_ns
     * and cost.ggc_bytes, inclusive. See project_chains(). */
    TABLE_CHAINS,
    /* name: the family; count, and inclusive and self figures as for headers. */
    TABLE_TEMPLATES,
    /* name, with arguments; file and line that asked for it; cost.cpu_ns, cost.ggc_bytes and
     * self_cpu_ns. Records keep only their costliest, so a sum is a lower bound. */
    TABLE_INSTANTIATIONS,
    TABLE_COUNT
};

#define PROJECT_TABLE(table) (1U << (table))
/* All but the families, which cost more. */
#define PROJECT_ALL                                                                                \
    (PROJECT_TABLE(TABLE_COUNT) - 1 - PROJECT_TABLE(TABLE_PASS_FAMILIES) -                         \
     PROJECT_TABLE(TABLE_FUNCTION_FAMILIES))

/* The row of a record's `templates` that holds the rest. Ours has the same name. */
#define OTHER_TEMPLATES "(other templates)"

struct project_options {
    /* PROJECT_TABLE() bits. Units and phases are always filled, and so are the owners of a table
     * that is asked for. The others stay empty. */
    unsigned tables;
    /* If not NULL, only work in a matching function, and in a matching pass, is summed (see
     * pattern.h). The tables of the front end, from TABLE_HEADERS on, then stay empty. */
    const char *const *function_patterns;
    const char *const *pass_patterns;
};

struct project {
    struct project_options options;
    struct tallies tables[TABLE_COUNT];

    int64_t units;
    struct cost total;
    int64_t peak_rss_bytes; /* of the hungriest unit, or ABSENT */
    /* The part of `total` that lies in some function, and the part of that which TABLE_HOTSPOTS
     * itemises. With a filter on passes, the first is known only as far as it is itemised. */
    struct cost in_functions, in_hotspots;
    /* With both filters, `total` is only what records itemise. This is the most it can miss. */
    int64_t unitemised_cpu_ns;
    /* The self cost of the sources, which is the part of the front end that is in no header. */
    struct figures sources;

    struct project_cache *cache;
};

struct project *project_new(const struct project_options *options);
void project_free(struct project *project);
typedef struct project Project;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Sums a load into PROJECT. It does not use unit->data. */
struct fold project_fold(struct project *project);

void project_add(struct project *project, const struct unit *unit, const struct record *record);

/* Adds FROM, which has the same options and other units, to INTO, and frees it. */
void project_merge(struct project *into, struct project *from);

/* The name to show for a row of TABLE_FUNCTIONS. Slow; free it with g_free(). */
char *project_function_name(const struct tally *function);

/* The rows of TABLE_PHASES in time order. Free the array with g_ptr_array_unref(). */
GPtrArray *project_phases(const struct project *project);

/* The chains that bring in each header, commonest first: a table from the header's path to a
 * GPtrArray of rows of TABLE_CHAINS. Free it with g_hash_table_unref(). */
GHashTable *project_chains(const struct project *project);

/* The files of CHAIN, from the source in its top_unit down to the header. Free the array, but not
 * the strings, with g_ptr_array_unref(). */
GPtrArray *project_chain_files(const struct tally *chain);

#endif
