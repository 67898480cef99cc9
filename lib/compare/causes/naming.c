#include "lib/compare/causes/naming.h"

#include "lib/base/names.h"
#include "lib/base/pair_map.h"
#include "lib/compare/samples/sample.h"

#define LONGEST_NAME 100

const char *cause_kind_name(enum cause_kind kind)
{
    static const char *const names[] = {"header", "template", "function", "source", "pass"};
    return names[kind];
}

static char *header_name(const char *path, bool system, const char *root)
{
    return system ? header_as_included(path, true) : g_strdup(file_name(path, root));
}

static char *describe_file(const struct cause *cause, const char *root)
{
    const struct profile_part *part = cause->part;
    g_autofree char *file = header_name(part->name, part->system, root);
    if (!cause->is_whole)
        return g_strdup_printf("%s in %s", cause->kind == CAUSE_SOURCE ? "declarations" : "code",
                               file);
    const char *what = cause->is_cost       ? "include"
                       : cause->side == NEW ? "new include"
                                            : "dropped include";
    if (!part->includer)
        return g_strdup_printf("%s of %s", what, file);
    g_autofree char *includer = header_name(part->includer, part->includer_is_system, root);
    return g_strdup_printf("%s of %s through %s", what, file, includer);
}

static char *describe_function(const struct profile_part *part, const char *name, const char *root)
{
    g_autofree char *brief = name_abbreviate(name, LONGEST_NAME);
    if (!part->function->file || !part->line)
        return g_strconcat("function ", brief, NULL);
    return g_strdup_printf("function %s at %s:%d", brief, file_name(part->function->file, root),
                           part->line);
}

static void name_cause(struct comparison *comparison, struct cause *cause)
{
    const struct profile_part *part = cause->part;
    const char *root = cause->pair->samples[cause->side]->root;
    g_autofree char *name = cause->kind == CAUSE_FUNCTION
                                ? function_origin_name(part->function, part->name)
                            : cause->kind == CAUSE_PASS ? name_of_pass_family(part->name)
                                                        : g_strdup(part->name);
    g_autofree char *description = cause->kind == CAUSE_FUNCTION
                                       ? describe_function(part, name, root)
                                   : cause->kind == CAUSE_HEADER || cause->kind == CAUSE_SOURCE
                                       ? describe_file(cause, root)
                                       : g_strconcat(cause_kind_name(cause->kind), " ", name, NULL);
    cause->name = comparison_printf(comparison, "%s", name);
    cause->description = comparison_printf(comparison, "%s", description);
}

/* Many units have the same causes, and naming is slow. */
static void name_causes(struct comparison *comparison, const GPtrArray *changes)
{
    g_auto(PairMap) named = {0};
    FOR_EACH (struct change, change, changes) {
        for (struct cause *cause = change->causes; cause < change->causes + change->cause_count;
             cause++) {
            const void *way = GINT_TO_POINTER(cause->is_whole + 2 * cause->is_cost);
            const struct cause *twin = pair_map_get(&named, cause->part, way);
            if (!twin) {
                name_cause(comparison, cause);
                twin = pair_map_put(&named, cause->part, way, cause);
            }
            cause->name = twin->name;
            cause->description = twin->description;
        }
    }
}

void compare_name_causes(struct comparison *comparison)
{
    name_causes(comparison, comparison->regressions);
    name_causes(comparison, comparison->improvements);
}
