#include "lib/compare/absence.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/names.h"
#include "lib/compare/samples/sample.h"

/* What the old build had below one directory, the new one has below another. The root is "". */
struct move {
    char *from, *to;
};

struct evidence {
    /* Only sources that this machine has bear witness: elsewhere, every source would seem gone. */
    GArray *moves;
    bool is_out_of_tree; /* some source lay outside the old build's root */
    GHashTable *added;   /* from a source to the number of added units that have it */
};

static void move_clear(gpointer move)
{
    g_free(((struct move *)move)->from);
    g_free(((struct move *)move)->to);
}

/* NULL unless it is a file's absolute path. */
static const char *source_of(const struct pair *pair, enum side side)
{
    const char *source = pair->samples[side]->unit->source;
    return source && g_path_is_absolute(source) ? source : NULL;
}

static bool has_source_in_build_root(const struct unit *unit)
{
    size_t length = strlen(unit->object) - strlen(unit->path);
    return g_str_has_suffix(unit->object, unit->path) &&
           strncmp(unit->source, unit->object, length) == 0;
}

static void add_witness(struct evidence *evidence, const struct pair *pair)
{
    g_autofree char *old = g_strdup(source_of(pair, OLD));
    g_autofree char *new = g_strdup(source_of(pair, NEW));
    if (!old || !new || access(new, F_OK) != 0)
        return;
    evidence->is_out_of_tree |= !has_source_in_build_root(pair->samples[OLD]->unit);
    while (*old && *new &&strcmp(strrchr(old, '/'), strrchr(new, '/')) == 0)
        *strrchr(old, '/') = *strrchr(new, '/') = '\0';
    FOR_EACH_IN (const struct move, move, evidence->moves)
        if (strcmp(move->from, old) == 0 && strcmp(move->to, new) == 0)
            return;
    struct move move = {g_steal_pointer(&old), g_steal_pointer(&new)};
    g_array_append_val(evidence->moves, move);
}

static void count_added(struct evidence *evidence, const char *source, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(evidence->added, source)) + change;
    g_hash_table_insert(evidence->added, g_strdup(source), GINT_TO_POINTER(count));
}

static bool was_removed(struct evidence *evidence, const struct pair *pair)
{
    const char *old = source_of(pair, OLD);
    size_t places = 0;
    size_t empty_places = 0;
    FOR_EACH_IN (const struct move, move, evidence->moves) {
        const char *relative = old ? path_below(old, move->from) : NULL;
        if (!relative)
            continue;
        g_autofree char *source = g_strjoin("/", move->to, relative, NULL);
        if (g_hash_table_lookup(evidence->added, source)) {
            count_added(evidence, source, -1);
            return true;
        }
        places++;
        empty_places += access(source, F_OK) != 0 && errno == ENOENT;
    }
    /* A build that stopped early has not generated its sources either. */
    return places && empty_places == places &&
           !(evidence->is_out_of_tree && has_source_in_build_root(pair->samples[OLD]->unit));
}

static void add_missing(struct comparison *comparison, const struct pair *pair)
{
    comparison->new_is_whole = false;
    comparison_add_problem(
        comparison, (struct compare_problem){
                        side_name(NEW), pair->name, "missing",
                        "Only the old build has it, and nothing shows that it was removed. Finish "
                        "the build. If it did finish, add --finished.",
                        SEVERITY_PARTIAL});
}

void compare_absences(struct comparison *comparison)
{
    /* Sides with nothing in common get one problem, not one for each unit. */
    if (!comparison->removed->len || (!comparison->matched->len && !comparison->regressions->len))
        return;
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(struct move));
    g_array_set_clear_func(moves, move_clear);
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct evidence evidence = {moves, false, added};
    FOR_EACH (const struct pair, pair, comparison->matched)
        add_witness(&evidence, pair);
    FOR_EACH (const struct pair, pair, comparison->added)
        if (source_of(pair, NEW))
            count_added(&evidence, source_of(pair, NEW), 1);

    g_autoptr(GPtrArray) absent = comparison->removed;
    comparison->removed = g_ptr_array_new();
    FOR_EACH (struct pair, pair, absent) {
        if (was_removed(&evidence, pair))
            g_ptr_array_add(comparison->removed, pair);
        else
            add_missing(comparison, pair);
    }
}
