#include "lib/advice/findings.h"

#include "lib/advice/rules.h"
#include "lib/base/names.h"

enum { MOST_FINDINGS = 5, LEAST_CPU_NS = 100 * 1000 * 1000, NAME_CHARS = 72 };

bool inquiry_matters(const struct inquiry *inquiry, int64_t cpu_ns, double percent)
{
    return cpu_ns >= LEAST_CPU_NS &&
           100.0 * (double)cpu_ns >= percent * (double)inquiry->project->total.cpu_ns;
}

void inquiry_add(struct inquiry *inquiry, const char *kind, const char *subject, int64_t cpu_ns,
                 char *message, char *advice)
{
    struct finding *finding = g_new(struct finding, 1);
    *finding = (struct finding){kind, g_strdup(subject), cpu_ns, message, advice};
    g_ptr_array_add(inquiry->findings, finding);
}

static void finding_free(gpointer data)
{
    struct finding *finding = data;
    g_free(finding->subject);
    g_free(finding->message);
    g_free(finding->advice);
    g_free(finding);
}

struct stake inquiry_stake(const struct inquiry *inquiry, int64_t cpu_ns)
{
    struct stake stake;
    g_snprintf(stake.text, sizeof stake.text, "%s (%s of the total)", quantity_ns(cpu_ns).text,
               quantity_share(cpu_ns, inquiry->project->total.cpu_ns).text);
    return stake;
}

const struct tally *inquiry_largest(const struct inquiry *inquiry, enum project_table table,
                                    tally_measure *measure)
{
    g_autoptr(GPtrArray) rows = tallies_ranked(&inquiry->project->tables[table], measure, 1);
    return rows->len ? g_ptr_array_index(rows, 0) : NULL;
}

int64_t inquiry_phase_ns(const struct inquiry *inquiry, const char *phase)
{
    const struct tally *row =
        tallies_find(&inquiry->project->tables[TABLE_PHASES], NULL, phase, NULL);
    return row ? tally_cpu_ns(row) : 0;
}

char *finding_name(const char *name)
{
    g_autofree char *brief = name_abbreviate(name, NAME_CHARS);
    if (g_utf8_strlen(brief, -1) <= 2 * NAME_CHARS)
        return g_steal_pointer(&brief);
    *g_utf8_offset_to_pointer(brief, 2 * NAME_CHARS) = '\0';
    return g_strconcat(brief, "…", NULL);
}

char *finding_place(const char *file, int line)
{
    if (!file || line <= 0)
        return g_strdup("");
    g_autofree char *base = g_path_get_basename(file);
    return g_strdup_printf(" (%s:%d)", base, line);
}

static int by_falling_stake(const void *left, const void *right)
{
    int64_t a = (*(struct finding *const *)left)->cpu_ns;
    int64_t b = (*(struct finding *const *)right)->cpu_ns;
    return (a < b) - (a > b);
}

GPtrArray *findings_find(const struct project *project, const struct load *load)
{
    g_autoptr(GHashTable) explained = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct inquiry inquiry = {project, load, g_ptr_array_new_with_free_func(finding_free),
                              explained};
    find_costly_functions(&inquiry);
    find_costly_passes(&inquiry);
    find_costly_headers(&inquiry);
    find_repeated_work(&inquiry);
    g_ptr_array_sort(inquiry.findings, by_falling_stake);
    g_ptr_array_set_size(inquiry.findings, (int)MIN(inquiry.findings->len, MOST_FINDINGS));

    /* These come last, whatever their size: the first is no fault, and the others are about
     * elapsed time and memory. */
    find_spread_optimisation(&inquiry);
    find_outsized_units(&inquiry);
    return inquiry.findings;
}
