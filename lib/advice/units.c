/* Findings about one unit that limits a parallel build, by its length or by its memory. */
#include "lib/advice/inquiry.h"

enum { LEAST_UNITS = 8, LEAST_PERCENT = 20, LEAST_SECONDS = 5 };

static const int64_t large_rss_bytes = (int64_t)1 << 30;

static void add_longest(struct inquiry *inquiry, const struct unit *unit)
{
    int64_t cpu_ns = unit->cost.cpu_ns;
    inquiry_add(
        inquiry, "long-unit", unit->object, ABSENT,
        g_strdup_printf("%s alone took %s, and no -j can finish the build sooner than that.",
                        unit->label, inquiry_stake(inquiry, cpu_ns).text),
        g_strdup(unit->source ? "Split its source into several files, and have the build "
                                "start it first."
                              : "Build without -flto where you link often, as for tests."));
}

static void add_hungriest(struct inquiry *inquiry, const struct unit *unit)
{
    inquiry_add(inquiry, "memory", unit->object, ABSENT,
                g_strdup_printf("%s needed %s of RAM.", unit->label,
                                quantity_bytes(unit->peak_rss_bytes).text),
                g_strdup("`passprof memory` shows what for, and with --ram which -j fits."));
}

void find_outsized_units(struct inquiry *inquiry)
{
    const struct unit *longest = NULL, *hungriest = NULL;
    FOR_EACH (const struct unit, unit, inquiry->load->units) {
        if (!unit_is_counted(unit))
            continue;
        if (!longest || unit->cost.cpu_ns > longest->cost.cpu_ns)
            longest = unit;
        if (!hungriest || unit->peak_rss_bytes > hungriest->peak_rss_bytes)
            hungriest = unit;
    }
    if (longest && inquiry->project->units >= LEAST_UNITS &&
        longest->cost.cpu_ns >= (int64_t)LEAST_SECONDS * 1000 * 1000 * 1000 &&
        inquiry_matters(inquiry, longest->cost.cpu_ns, LEAST_PERCENT))
        add_longest(inquiry, longest);
    if (hungriest && hungriest->peak_rss_bytes >= large_rss_bytes)
        add_hungriest(inquiry, hungriest);
}
