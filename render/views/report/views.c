#include "render/views/report/views.h"

#include <string.h>

#include "render/views/report/listing.h"

#define VIEW(text, name, tables, is_default, is_front_end)                                         \
    {                                                                                              \
        text, tables, is_default, is_front_end, name##_columns, add_##name##_view                  \
    }
#define T(table) PROJECT_TABLE(TABLE_##table)

const struct view views[] = {
    VIEW("phases", phases, 0, true, false),
    VIEW("units", units, 0, true, false),
    VIEW("directories", directories, T(DIRECTORIES), false, false),
    VIEW("headers", headers, T(HEADERS) | T(CHAINS), true, true),
    VIEW("templates", templates, T(TEMPLATES), true, true),
    VIEW("instantiations", instantiations, T(INSTANTIATIONS), false, true),
    VIEW("functions", functions, T(FUNCTIONS), true, false),
    VIEW("function-families", function_families, T(FUNCTION_FAMILIES), false, false),
    VIEW("repeats", repeats, T(FUNCTIONS), false, false),
    VIEW("passes", passes, T(PASSES), true, false),
    VIEW("pass-families", pass_families, T(PASS_FAMILIES), false, false),
    VIEW("hotspots", hotspots, T(HOTSPOTS), true, false),
    {0},
};

static char *normalise(const char *name)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), "_ ", '-');
}

const struct view *view_named(const char *name)
{
    g_autofree char *word = normalise(name);
    g_autofree char *stem = g_strndup(word, strlen(word) - g_str_has_suffix(word, "y"));
    static const char *const endings[] = {"", "s", "es", "ies"};
    for (const struct view *view = views; view->name; view++)
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
            if (g_str_has_prefix(view->name, stem) &&
                strcmp(view->name + strlen(stem), endings[i]) == 0)
                return view;
    return NULL;
}

static int64_t wall_ns(const struct tally *row)
{
    return row->sum.cost.wall_ns;
}

static int64_t collections(const struct tally *row)
{
    return row->sum.cost.collections;
}

static int64_t self_ggc_bytes(const struct tally *row)
{
    return row->sum.self_ggc_bytes;
}

static int64_t count(const struct tally *row)
{
    return row->sum.count;
}

static int64_t units(const struct tally *row)
{
    return row->units;
}

static int64_t peak_rss_bytes(const struct tally *row)
{
    return MAX(row->top_unit->peak_rss_bytes, -1);
}

const struct sort sorts[] = {
    {"cpu", "cpu_ns", tally_cpu_ns},
    {"wall", "wall_ns", wall_ns},
    {"ggc", "ggc_bytes", tally_ggc_bytes},
    {"collections", "collections", collections},
    {"rss", "peak_rss_bytes", peak_rss_bytes},
    {"self", "self_cpu_ns", tally_self_cpu_ns},
    {"self-ggc", "self_ggc_bytes", self_ggc_bytes},
    {"repeated", "repeated_cpu_ns", tally_repeated_cpu_ns},
    {"count", "count", count},
    {"runs", "runs", count},
    {"units", "units", units},
    {0},
};

const struct sort *sort_named(const char *name)
{
    g_autofree char *word = normalise(name);
    for (const struct sort *sort = sorts; sort->name; sort++) {
        g_autofree char *column = normalise(sort->column);
        if (strcmp(word, sort->name) == 0 || strcmp(word, column) == 0)
            return sort;
    }
    return NULL;
}

bool view_can_sort(const struct view *view, const struct sort *sort)
{
    for (const struct column *column = view->columns; column->key; column++)
        if (strcmp(column->key, sort->column) == 0)
            return true;
    return false;
}
