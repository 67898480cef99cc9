/* Sums headers, the chains that include them, templates and instantiations. */
#include "lib/analysis/project_parts.h"

/* A row of a record's include tree. */
struct node {
    struct figures figures; /* `cost` includes the nodes below */
    int64_t root;
    int64_t first_child, next_sibling; /* 0 for none: a child is never the first row */
    bool is_nested;                    /* the same file is further up */
    struct tally *chain;
};

static struct node *build_tree(const struct record_includes *includes)
{
    struct node *nodes = g_new0(struct node, includes->rows + 1);
    for (size_t i = includes->rows; i-- > 0;) {
        struct figures *figures = &nodes[i].figures;
        figures->self_cpu_ns = includes->self_cpu_ns[i];
        figures->self_ggc_bytes = includes->self_ggc_bytes[i];
        figures->cost.cpu_ns += figures->self_cpu_ns;
        figures->cost.ggc_bytes += figures->self_ggc_bytes;
        if (includes->parent[i] == ABSENT)
            continue;
        struct node *parent = &nodes[includes->parent[i]];
        cost_add(&parent->figures.cost, &figures->cost);
        nodes[i].next_sibling = parent->first_child;
        parent->first_child = (int64_t)i;
    }
    for (size_t i = 0; i < includes->rows; i++)
        nodes[i].root =
            includes->parent[i] == ABSENT ? (int64_t)i : nodes[includes->parent[i]].root;
    return nodes;
}

/* Walks the tree below ROOT, counting in OPEN how often each file is on the current path. */
static void mark_nested(const struct record_includes *includes, struct node *nodes, int64_t root,
                        size_t *open)
{
    for (int64_t at = nodes[root].first_child; at;) {
        nodes[at].is_nested = open[includes->file[at]]++ > 0;
        if (nodes[at].first_child) {
            at = nodes[at].first_child;
            continue;
        }
        for (; at != root && !nodes[at].next_sibling; at = includes->parent[at])
            open[includes->file[at]]--;
        if (at == root)
            return;
        open[includes->file[at]]--;
        at = nodes[at].next_sibling;
    }
}

static void add_header(const struct addition *addition, const struct node *node, int64_t file)
{
    struct figures figures = node->figures;
    if (node->is_nested)
        figures.cost = (struct cost){0};
    struct tally *row = node->chain ? node->chain->related : NULL;
    if (!row)
        row = tallies_get(&addition->project->tables[TABLE_HEADERS], NULL,
                          addition->record->files.at[file], NULL);
    if (node->chain)
        node->chain->related = row;
    if (tally_add(row, addition->unit, &figures))
        row->system = addition->system_files[file];
}

static void add_chain(const struct addition *addition, struct node *nodes, size_t i)
{
    const struct record *record = addition->record;
    const struct record_includes *includes = &record->includes;
    struct tallies *table = &addition->project->tables[TABLE_CHAINS];
    struct tally *row = tallies_get(table, nodes[includes->parent[i]].chain,
                                    record->files.at[includes->file[i]], NULL);
    nodes[i].chain = row;
    if (tally_add(row, addition->unit, &nodes[i].figures)) {
        row->system = addition->system_files[includes->file[i]];
        row->file = tallies_intern(table, record->files.at[includes->file[nodes[i].root]]);
    }
}

static void add_includes(const struct addition *addition)
{
    const struct record_includes *includes = &addition->record->includes;
    g_autofree struct node *nodes = build_tree(includes);
    g_autofree size_t *open = g_new0(size_t, addition->record->files.count + 1);
    for (size_t i = 0; i < includes->rows; i++) {
        if (includes->parent[i] == ABSENT) {
            mark_nested(includes, nodes, (int64_t)i, open);
            figures_add(&addition->project->sources, &nodes[i].figures);
            continue;
        }
        if (project_wants(addition->project, TABLE_CHAINS))
            add_chain(addition, nodes, i);
        if (project_wants(addition->project, TABLE_HEADERS))
            add_header(addition, &nodes[i], includes->file[i]);
    }
}

static void add_templates(const struct addition *addition)
{
    const struct record_templates *templates = &addition->record->templates;
    struct tallies *table = &addition->project->tables[TABLE_TEMPLATES];
    for (size_t i = 0; i < templates->rows; i++) {
        struct figures figures = {
            .cost = {.cpu_ns = templates->cpu_ns[i], .ggc_bytes = templates->ggc_bytes[i]},
            .count = templates->count[i],
            .self_cpu_ns = templates->self_cpu_ns[i],
            .self_ggc_bytes = templates->self_ggc_bytes[i],
        };
        tally_add(tallies_get(table, NULL, templates->name[i], NULL), addition->unit, &figures);
    }
}

static void add_instantiations(const struct addition *addition)
{
    const struct record_instantiations *all = &addition->record->instantiations;
    struct tallies *table = &addition->project->tables[TABLE_INSTANTIATIONS];
    for (size_t i = 0; i < all->rows; i++) {
        struct figures figures = {
            .cost = {.cpu_ns = all->cpu_ns[i], .ggc_bytes = all->ggc_bytes[i]},
            .count = 1,
            .self_cpu_ns = all->self_cpu_ns[i],
        };
        struct tally *row = tallies_get(table, NULL, all->name[i], NULL);
        if (tally_add(row, addition->unit, &figures)) {
            row->file = tallies_intern(table, record_file(addition->record, all->file[i]));
            row->line = (int32_t)CLAMP(all->line[i], 0, INT32_MAX);
        }
    }
}

void add_front_end(const struct addition *addition)
{
    add_includes(addition);
    if (project_wants(addition->project, TABLE_TEMPLATES))
        add_templates(addition);
    if (project_wants(addition->project, TABLE_INSTANTIATIONS))
        add_instantiations(addition);
}
