#include "lib/analysis/pictures/stacks.h"

#include <pthread.h>

#include "render/export/revisit.h"
#include "render/views/report/listing.h"

const char *const tree_names[] = {"units", "phases", "functions", "includes", NULL};
const char *const tree_legends[] = {
    [TREE_UNITS] = "directory → unit → phase → function → pass",
    [TREE_PHASES] = "phase → pass → function",
    [TREE_FUNCTIONS] = "file → function → pass",
    [TREE_INCLUDES] = "sources → the headers that they include → the headers that those include",
};

/* Two trees get a higher floor, to take no more room: one has long names, and one is deep. */
enum { COARSENESS = 4 };

struct stacks {
    unsigned trees;
    int64_t parts;
    struct cost total;
    struct frame *roots[TREE_COUNT];
    GHashTable *unit_frames; /* from a unit to its frame */

    /* What all units add to, each under the lock of its tree. */
    pthread_mutex_t locks[TREE_COUNT];
    struct tallies phases, functions;
    struct project *includes;
};

static struct weights floor_of(const struct stacks *stacks, struct cost whole)
{
    if (!stacks->parts)
        return (struct weights){{0, 0}};
    return (struct weights){
        {MAX(1, whole.cpu_ns / stacks->parts), MAX(1, whole.ggc_bytes / stacks->parts)}};
}

static void add_unit_path(struct tallies *paths, const struct unit *unit)
{
    g_auto(GStrv) parts = g_strsplit(unit->label, "/", -1);
    struct tally *owner = NULL;
    for (char **part = parts; *part && part[1]; part++)
        if (**part)
            owner = paths_add(paths, owner, FRAME_DIRECTORY, *part, unit->cost);

    /* The LTO stages of one object are units of their own. */
    g_autofree char *name = g_path_get_basename(unit->label);
    while (tallies_find(paths, owner, name, frame_kind_name(FRAME_UNIT))) {
        g_autofree char *taken = name;
        name = g_strdup_printf("%s (%s)", taken, unit->lto_stage ? unit->lto_stage : unit->kind);
    }
    paths_add(paths, owner, FRAME_UNIT, name, unit->cost)->top_unit = unit;
}

/* Makes `a → b → c` one frame, a/b/c, where each directory holds nothing but the next. */
static void join_directories(struct frame *frame)
{
    struct frame *only;
    while (frame->kind == FRAME_DIRECTORY && (only = frame->first_child) && !only->next &&
           only->kind == FRAME_DIRECTORY) {
        g_autofree char *outer = frame->name;
        frame->name = g_strconcat(outer, "/", only->name, NULL);
        frame->first_child = g_steal_pointer(&only->first_child);
        for (struct frame *child = frame->first_child; child; child = child->next)
            child->parent = frame;
        frame_free(only);
    }
}

static void plant_units(struct stacks *stacks, const GPtrArray *units)
{
    struct tallies paths;
    tallies_init(&paths);
    for (guint i = 0; i < units->len; i++)
        add_unit_path(&paths, g_ptr_array_index(units, i));
    struct frame *root = stacks->roots[TREE_UNITS] = frame_new(FRAME_ROOT, "all", stacks->total);
    frame_grow(root, &paths, floor_of(stacks, stacks->total));
    tallies_clear(&paths);

    for (struct frame *frame = root; frame; frame = frame_walk(frame, root)) {
        join_directories(frame);
        if (frame->unit)
            g_hash_table_insert(stacks->unit_frames, (gpointer)frame->unit, frame);
    }
}

struct stacks *stacks_new(const struct load *load, unsigned trees, int64_t parts)
{
    struct stacks *stacks = g_new0(struct stacks, 1);
    stacks->trees = trees;
    stacks->parts = parts;
    stacks->unit_frames = g_hash_table_new(NULL, NULL);
    stacks->includes =
        project_new(&(struct project_options){.tables = PROJECT_TABLE(TABLE_CHAINS)});
    for (enum tree tree = 0; tree < TREE_COUNT; tree++)
        pthread_mutex_init(&stacks->locks[tree], NULL);
    tallies_init(&stacks->functions);
    tallies_init(&stacks->phases);

    g_autoptr(GPtrArray) units = counted_units(load);
    for (guint i = 0; i < units->len; i++)
        cost_add(&stacks->total, &((const struct unit *)g_ptr_array_index(units, i))->cost);
    if (trees & TREE_BIT(TREE_UNITS))
        plant_units(stacks, units);
    return stacks;
}

void stacks_free(struct stacks *stacks)
{
    for (enum tree tree = 0; tree < TREE_COUNT; tree++) {
        g_clear_pointer(&stacks->roots[tree], frame_free);
        pthread_mutex_destroy(&stacks->locks[tree]);
    }
    g_hash_table_unref(stacks->unit_frames);
    project_free(stacks->includes);
    tallies_clear(&stacks->functions);
    tallies_clear(&stacks->phases);
    g_free(stacks);
}

/* Work in one pass. NAME, if not NULL, is that of its function or of its rest. */
struct work {
    const char *phase, *pass, *name;
    enum frame_kind kind;
    struct cost cost;
};

static void add_work(struct tallies *paths, enum tree tree, const struct work *work)
{
    if (!work->cost.cpu_ns && !work->cost.ggc_bytes)
        return;
    struct tally *row = paths_add(paths, NULL, FRAME_PHASE, work->phase, work->cost);
    if (work->name && tree == TREE_UNITS)
        row = paths_add(paths, row, work->kind, work->name, work->cost);
    row = paths_add(paths, row, FRAME_PASS, work->pass, work->cost);
    if (work->name && tree == TREE_PHASES)
        paths_add(paths, row, work->kind, work->name, work->cost);
}

/* Takes WANTED out of *LEFT, or as much of it as is there. */
static struct cost take(struct cost *left, struct cost wanted)
{
    struct cost taken = {.cpu_ns = MIN(left->cpu_ns, wanted.cpu_ns),
                         .ggc_bytes = MIN(left->ggc_bytes, wanted.ggc_bytes)};
    *left = cost_minus(*left, taken);
    return taken;
}

/* The symbol, unless the function goes by its source name. See paths_add(). */
static char *function_key(const struct record *record, int64_t function)
{
    return record->source_names[function] ? record_function_name(record, function)
                                          : g_strdup(record_function_key(record, function));
}

static void add_record(struct tallies *paths, enum tree tree, const struct record *record)
{
    const struct record_passes *passes = &record->passes;
    const struct record_cells *cells = &record->cells;
    g_autofree struct cost *left = g_memdup2(record->pass_costs, passes->rows * sizeof *left);
    bool cut_short = false;

    for (size_t i = 0; i < cells->rows; i++) {
        int64_t pass = cells->pass[i];
        g_autofree char *function =
            cells->function[i] == ABSENT ? NULL : function_key(record, cells->function[i]);
        cut_short |= pass == ABSENT;
        if (pass != ABSENT && function)
            add_work(paths, tree,
                     &(struct work){record->phases[passes->phase[pass]].name, passes->name[pass],
                                    function, FRAME_FUNCTION,
                                    take(&left[pass], record->cell_costs[i])});
    }
    for (size_t pass = 0; pass < passes->rows; pass++) {
        /* A bracketed row, such as (parse), never runs, and is mostly work in no function. */
        const char *rest = cut_short && passes->runs[pass] ? NOT_ITEMISED : NULL;
        add_work(paths, tree,
                 &(struct work){record->phases[passes->phase[pass]].name, passes->name[pass], rest,
                                FRAME_REST, left[pass]});
    }
}

static void add_functions(struct tallies *paths, const struct record *record)
{
    size_t count = record->functions.rows;
    g_autofree struct cost *left = g_memdup2(record->function_costs, count * sizeof *left);
    struct tally **rows = g_new(struct tally *, count);
    for (size_t i = 0; i < count; i++) {
        const char *file = record_file(record, record->functions.file[i]);
        g_autofree char *key = function_key(record, (int64_t)i);
        rows[i] = paths_add(paths, NULL, FRAME_FILE, file ? file : "(no file)", left[i]);
        rows[i] = paths_add(paths, rows[i], FRAME_FUNCTION, key, left[i]);
    }
    for (size_t i = 0; i < record->cells.rows; i++) {
        int64_t function = record->cells.function[i];
        const char *pass = record_pass_name(record, record->cells.pass[i]);
        if (function != ABSENT && pass)
            paths_add(paths, rows[function], FRAME_PASS, pass,
                      take(&left[function], record->cell_costs[i]));
    }
    g_free(rows);
}

struct frame *stacks_add(struct stacks *stacks, const struct unit *unit,
                         const struct record *record)
{
    struct frame *frame = g_hash_table_lookup(stacks->unit_frames, unit);
    if (frame) {
        struct tallies paths;
        tallies_init(&paths);
        add_record(&paths, TREE_UNITS, record);
        frame_grow(frame, &paths, floor_of(stacks, stacks->total));
        tallies_clear(&paths);
    }

    for (enum tree tree = TREE_PHASES; tree < TREE_COUNT; tree++) {
        if (!(stacks->trees & TREE_BIT(tree)))
            continue;
        pthread_mutex_lock(&stacks->locks[tree]);
        if (tree == TREE_PHASES)
            add_record(&stacks->phases, tree, record);
        else if (tree == TREE_FUNCTIONS)
            add_functions(&stacks->functions, record);
        else
            project_add(stacks->includes, unit, record);
        pthread_mutex_unlock(&stacks->locks[tree]);
    }
    return frame;
}

static struct frame *grow_root(const struct stacks *stacks, const char *name, struct cost own,
                               const struct tallies *paths, int coarseness)
{
    struct cost total = own;
    for (guint i = 0; i < paths->rows->len; i++)
        if (!tallies_row(paths, i)->owner)
            cost_add(&total, &tallies_row(paths, i)->sum.cost);
    struct weights floor = floor_of(stacks, total);
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        floor.of[weight] *= coarseness;
    struct frame *root = frame_new(FRAME_ROOT, name, total);
    frame_grow(root, paths, floor);
    return root;
}

static struct frame *grow_tree(const struct stacks *stacks, enum tree tree)
{
    if (tree == TREE_PHASES)
        return grow_root(stacks, "all", (struct cost){0}, &stacks->phases, 1);
    if (tree == TREE_FUNCTIONS)
        return grow_root(stacks, "functions", (struct cost){0}, &stacks->functions, COARSENESS);
    const struct figures *sources = &stacks->includes->sources;
    struct cost own = {.cpu_ns = sources->self_cpu_ns, .ggc_bytes = sources->self_ggc_bytes};
    return grow_root(stacks, "sources", own, &stacks->includes->tables[TABLE_CHAINS], COARSENESS);
}

const struct frame *stacks_tree(struct stacks *stacks, enum tree tree)
{
    if (!stacks->roots[tree])
        stacks->roots[tree] = grow_tree(stacks, tree);
    return stacks->roots[tree];
}

static void visit(void *stacks, struct unit *unit, const struct record *record)
{
    stacks_add(stacks, unit, record);
}

struct stacks *stacks_read(struct load *load, enum tree tree, int64_t parts, GError **error)
{
    g_autoptr(Stacks) stacks = stacks_new(load, TREE_BIT(tree), parts);
    if (!revisit_all(load, visit, stacks, error))
        return NULL;
    if (stacks_tree(stacks, tree)->total.of[WEIGHT_CPU] == 0) {
        fail(error, "these records have no %s", tree_names[tree]);
        return NULL;
    }
    return g_steal_pointer(&stacks);
}
