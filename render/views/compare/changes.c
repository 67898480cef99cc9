/* Machines get a row for each change. People get an entry for each cause, however many units it
 * hit. */
#include "render/views/compare/comparison.h"

#include "lib/compare/causes/groups.h"
#include "render/views/compare/change_text.h"

#define UNITS_NAMED 5

// clang-format off
#define CAUSE_COLUMNS \
    {"kind", "Kind", COLUMN_TEXT, 0}, \
    {"name", "Name", COLUMN_NAME, 0}, \
    {"description", "Cause", COLUMN_TEXT, 0}, \
    {"metric", "Figure", COLUMN_TEXT, 0}, \
    {"delta", "Change", COLUMN_COUNT, COLUMN_SIGNED}
// clang-format on

static void row_set_cause(struct row *row, const struct cause *cause, int64_t delta)
{
    row_set_text(row, "kind", cause_kind_name(cause->kind));
    row_set_text(row, "name", cause->name);
    row_set_text(row, "description", cause->description);
    row_set_text(row, "metric", metrics[cause->metric].key);
    row_set_metric(row, "delta", cause->metric, delta);
}

static void add_rows(struct document *document, const char *key, const GPtrArray *changes,
                     size_t top)
{
    static const struct column cause_columns[] = {CAUSE_COLUMNS, {0}};
    static const struct column columns[] = {
        {"unit", "Unit", COLUMN_PATH, 0},        CHANGE_COLUMNS,
        {"threshold", "Limit", COLUMN_TEXT, 0},  {"budget", "Budget", COLUMN_COUNT, 0},
        {"message", "Message", COLUMN_PROSE, 0}, {"cause", "Cause", COLUMN_TEXT, 0},
        {"causes", "Causes", COLUMN_TABLE, 0},   {0},
    };
    struct table *table = document_add_table(document, key, NULL, columns);
    for (guint i = 0; i < shown_of(changes->len, top); i++) {
        const struct change *change = g_ptr_array_index(changes, i);
        struct row *row = table_add_row(table);
        row_set_text(row, "unit", change->pair->name);
        row_set_change(row, change->metric, change->old, change->new, change->corrected);
        if (change->stopped) {
            row_set_text(row, "old", unit_status_name(UNIT_OK));
            row_set_text(row, "new", unit_status_name(change->stopped->status));
        }
        row_take_text(row, "threshold", threshold_describe(&change->threshold, change->metric));
        row_set_metric(row, "budget", change->metric, change->budget);
        row_take_text(row, "message", describe_change(change));
        row_set_text(row, "cause", change->cause_count ? change->causes[0].description : NULL);
        struct table *causes = row_add_table(row, "causes", cause_columns);
        for (size_t j = 0; j < change->cause_count; j++)
            row_set_cause(table_add_row(causes), &change->causes[j], change->causes[j].delta);
    }
}

static void add_leading_causes(struct document *document, const GPtrArray *groups, size_t top)
{
    static const struct column columns[] = {
        CAUSE_COLUMNS, {"units", "Units", COLUMN_COUNT, 0}, {0}};
    struct table *table = document_add_table(document, "causes", NULL, columns);
    for (guint i = 0; i < shown_of(groups->len, top); i++) {
        const struct change_group *group = g_ptr_array_index(groups, i);
        if (!group->cause)
            continue;
        struct row *row = table_add_row(table);
        row_set_cause(row, group->cause, group->delta);
        row_set_number(row, "units", (int64_t)group->units);
    }
}

/* Takes TEXT. */
static void append_item(GString *list, const char *separator, char *text)
{
    g_string_append_printf(list, "%s%s", list->len ? separator : "", text);
    g_free(text);
}

/* Takes TEXT. */
static void row_set_sentence(struct row *row, const char *key, const char *opening, char *text)
{
    if (*text)
        row_take_text(row, key, g_strconcat(opening, text, ".", NULL));
    g_free(text);
}

/* The changes of one unit, or of the project. */
static void add_single_entry(struct table *table, const GPtrArray *changes, bool lists_causes)
{
    const struct change *leading = g_ptr_array_index(changes, 0);
    struct row *row = table_add_row(table);
    row_set_sentence(row, "headline", "",
                     (lists_causes ? describe_headline : describe_briefly)(leading));

    /* A line for each of the first two, and one for the rest. */
    static const char *const keys[] = {"figures", "second", "rest"};
    for (guint i = 0; i < MIN(changes->len, G_N_ELEMENTS(keys)); i++) {
        GString *figures = g_string_new(NULL);
        for (guint j = i; j < (i + 1 < G_N_ELEMENTS(keys) ? i + 1 : changes->len); j++)
            append_item(figures, ". ", describe_change(g_ptr_array_index(changes, j)));
        row_set_sentence(row, keys[i], "", g_string_free(figures, FALSE));
    }

    GString *causes = g_string_new(NULL);
    for (size_t i = 1; lists_causes && i < leading->cause_count; i++)
        append_item(causes, ", ", describe_cause(&leading->causes[i], leading->causes[i].delta));
    row_set_sentence(row, "causes", "Also: ", g_string_free(causes, FALSE));
}

static void add_shared_entry(struct table *table, const struct change_group *group, size_t top)
{
    struct row *row = table_add_row(table);
    g_autofree char *subject =
        g_strdup_printf("%s units: ", quantity_count((int64_t)group->units).text);
    row_set_sentence(row, "headline", subject, describe_cause(group->cause, group->delta));

    GString *units = g_string_new(NULL);
    size_t named = 0;
    const struct change *last = NULL;
    for (guint i = 0; i < group->changes->len && (!top || named < UNITS_NAMED); i++) {
        const struct change *change = g_ptr_array_index(group->changes, i);
        if (last && change->pair == last->pair)
            continue;
        g_autofree char *brief = describe_briefly(change);
        if (last && change->metric == last->metric)
            g_string_append_printf(units, ", %s", brief);
        else
            append_item(units, ". ",
                        g_strconcat(metrics[change->metric].heading, ": ", brief, NULL));
        last = change;
        named++;
    }
    if (named < group->units)
        g_string_append_printf(units, " and %s more",
                               quantity_count((int64_t)(group->units - named)).text);
    row_set_sentence(row, "figures", "", g_string_free(units, FALSE));
}

/* Whether an entry above has already given the project's leading cause. */
static bool is_explained(const struct change *change, const GPtrArray *groups, guint shown)
{
    for (guint i = 0; change->cause_count && i < shown; i++) {
        const struct change_group *group = g_ptr_array_index(groups, i);
        if (group->cause && g_str_equal(group->cause->name, change->causes[0].name))
            return true;
    }
    return false;
}

static void add_project_entry(struct table *table, const struct comparison *comparison,
                              const GPtrArray *changes, const GPtrArray *groups, guint shown)
{
    g_autoptr(GPtrArray) by_pair = changes_by_pair(changes);
    if (!by_pair->len)
        return;
    const GPtrArray *own = g_ptr_array_index(by_pair, by_pair->len - 1);
    const struct change *leading = g_ptr_array_index(own, 0);
    if (leading->pair == &comparison->project)
        add_single_entry(table, own, !is_explained(leading, groups, shown));
}

void document_add_changes(struct document *document, const struct comparison *comparison,
                          bool regressions, size_t top)
{
    static const struct column columns[] = {
        {"headline", NULL, COLUMN_PROSE, 0}, {"figures", NULL, COLUMN_PROSE, 0},
        {"second", NULL, COLUMN_PROSE, 0},   {"rest", NULL, COLUMN_PROSE, 0},
        {"causes", NULL, COLUMN_PROSE, 0},   {0},
    };
    const GPtrArray *changes = regressions ? comparison->regressions : comparison->improvements;
    const GPtrArray *groups =
        regressions ? comparison->regression_groups : comparison->improvement_groups;
    add_rows(document, regressions ? "regressions" : "improvements", changes, top);
    if (regressions)
        add_leading_causes(document, groups, top);

    struct table *table =
        document_add_table(document, NULL, regressions ? "Regressions" : "Improvements", columns);
    table->shape = SHAPE_LIST;
    guint shown = shown_of(groups->len, top);
    for (guint i = 0; i < shown; i++) {
        const struct change_group *group = g_ptr_array_index(groups, i);
        if (group->units > 1)
            add_shared_entry(table, group, top);
        else
            add_single_entry(table, group->changes, true);
    }
    add_project_entry(table, comparison, changes, groups, shown);
    table_note_cut(table, groups->len, top);
}
