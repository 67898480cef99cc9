#include "plugin/front_end/instantiations.h"

#include "plugin/account/files.h"
#include "plugin/account/timeline.h"
#include "plugin/arguments.h"
#include "plugin/base/map.h"
#include "plugin/base/pool.h"

enum {
    LEADERS = 12,
    /* After the first few, a stretch is only counted if it costs this much. */
    ALWAYS_KEPT = 100,
    KEPT_NS = 200000,
    LONGEST_NAME = 500,
    LONGEST_FULL_NAME = 4096,
};

instantiation_list instantiations;

static bool any_unnamed;

bool instantiations_would_keep(const struct cost *inclusive)
{
    return inclusive->cpu_ns >= KEPT_NS || instantiations.count < ALWAYS_KEPT ||
           arguments.full_detail;
}

void instantiations_add(const struct instantiation *stretch, int64_t start_ns)
{
    static struct map by_id;
    struct instantiation *row = map_by_number(&by_id, stretch->id, sizeof *row);
    if (row->family) {
        cost_add(&row->inclusive, &stretch->inclusive);
        row->self_cpu_ns += stretch->self_cpu_ns;
        row->unnamed = row->name ? NULL : stretch->unnamed;
    } else {
        *row = *stretch;
        row->index = UNKNOWN;
        LIST_ADD(instantiations) = row;
    }
    any_unnamed = true;
    if (arguments.full_detail)
        timeline_add_span(&timeline.instantiations, row, NULL, start_ns);
}

/* Moves the costliest to the front of the list, in order, and returns how many the record wants. */
static size_t bring_leaders_forward(void)
{
    if (arguments.full_detail)
        return instantiations.count;
    struct instantiation **rows = instantiations.items;
    for (size_t i = 1; i < instantiations.count; i++) {
        struct instantiation *row = rows[i];
        size_t place = i < LEADERS ? i : LEADERS;
        rows[i] = rows[place];
        for (; place > 0 && rows[place - 1]->inclusive.cpu_ns < row->inclusive.cpu_ns; place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
    return instantiations.count < LEADERS ? instantiations.count : LEADERS;
}

static void name(struct instantiation *row)
{
    char name[LONGEST_FULL_NAME];
    struct text text = text_in(name, arguments.full_detail ? sizeof name : LONGEST_NAME);
    /* The compiler frees a duplicate declaration at once, and may have reused its memory. */
    if (compiler_entity_id(row->unnamed) == row->id)
        compiler_add_name(&text, row->unnamed, NAME_WITH_ARGUMENTS);
    else
        text_add(&text, row->family->name);
    row->name = pool_copy(name);

    struct source_line source = compiler_source_line(row->asked_at);
    row->file = files_index(source.file);
    row->line = source.file ? source.line : UNKNOWN;
}

/* One that is not in the lead now can only get there by coming back, with a fresh pointer. */
void instantiations_name_leaders(void)
{
    if (!any_unnamed)
        return;
    size_t leaders = bring_leaders_forward();
    for (size_t i = 0; i < instantiations.count; i++) {
        struct instantiation *row = instantiations.items[i];
        if (i < leaders && row->unnamed)
            name(row);
        row->unnamed = NULL;
    }
    any_unnamed = false;
}

void instantiations_finish(void)
{
    size_t leaders = bring_leaders_forward();
    instantiations.count = 0;
    for (size_t i = 0; i < leaders; i++) {
        struct instantiation *row = instantiations.items[i];
        if (row->name) {
            row->index = (int64_t)instantiations.count;
            row->family->wanted = true;
            instantiations.items[instantiations.count++] = row;
        }
    }
}
