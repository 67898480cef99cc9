#include "render/views/report/listing.h"

/* So many rows of a table without a limit are in memory at once. */
enum { ROWS_AT_ONCE = 400000 };

void row_set_figures(struct row *row, const struct tally *tally)
{
    row_set_cost(row, &tally->sum.cost);
    row_set_number(row, "runs", tally->sum.count);
    row_set_number(row, "count", tally->sum.count);
    row_set_number(row, "self_cpu_ns", tally->sum.self_cpu_ns);
    row_set_number(row, "self_ggc_bytes", tally->sum.self_ggc_bytes);
    row_set_number(row, "units", tally->units);
    row_set_number(row, "repeated_cpu_ns", tally_repeated_cpu_ns(tally));
}

void row_set_place(struct row *row, const char *file, int32_t line)
{
    row_set_text(row, "file", file);
    row_set_number(row, "line", line ? line : ABSENT);
    if (file && table_column(row->table, "place"))
        row_take_text(row, "place", line ? g_strdup_printf("%s:%d", file, line) : g_strdup(file));
}

static void set_first_text(struct row *row, unsigned hidden, const char *text)
{
    for (size_t i = 0; i < row->table->column_count; i++) {
        const struct column *column = &row->table->columns[i];
        if (column_is_textual(column->type) && !(column->flags & hidden)) {
            row_set_text(row, column->key, text);
            return;
        }
    }
}

struct row *table_add_rest(struct table *table, const char *name)
{
    struct row *row = table_add_row(table);
    row->is_rest = true;
    set_first_text(row, COLUMN_FOR_MACHINES, name);
    set_first_text(row, COLUMN_FOR_PEOPLE, name);
    return row;
}

static void add_rest_row(struct table *table, const struct listing *listing, const char *name,
                         const struct rest *rest)
{
    struct row *row = table_add_rest(table, name);
    row_set_figures(row, &(struct tally){.sum = rest->sum, .units = ABSENT});
    row_set_number(row, "repeated_cpu_ns", rest->repeated_cpu_ns);
    if (listing->is_inclusive) {
        row_set_number(row, "cpu_ns", ABSENT);
        row_set_number(row, "ggc_bytes", ABSENT);
    }
}

static void add_rows(struct table *table, const struct listing *listing,
                     const struct ranking *ranking)
{
    for (guint i = 0; i < ranking->rows->len; i++) {
        const struct tally *tally = ranking_row(ranking, i);
        struct row *row = table_add_row(table);
        row->subject = tally_key(tally);
        row_set_figures(row, tally);
        if (listing->describe)
            listing->describe(row, tally, listing->context);
        else
            row_set_text(row, "name", tally->name);
    }
}

/* People always see the column that the rows are sorted by. */
static tally_measure *choose_order(struct table *table, const struct listing *listing,
                                   const struct sort *sort)
{
    struct column *column = sort ? table_column(table, sort->column) : NULL;
    if (!column)
        return listing->measure;
    column->flags &= ~(unsigned)(COLUMN_FOR_MACHINES | COLUMN_OPTIONAL);
    return sort->measure;
}

static void add_rests(struct table *table, const struct listing *listing, struct rest rest)
{
    const struct cost *remainder = &listing->remainder;
    bool has_remainder = listing->remainder_name && (remainder->cpu_ns || remainder->ggc_bytes);
    if (listing->unlisted &&
        (listing->unlisted->cost.cpu_ns || listing->unlisted->cost.ggc_bytes)) {
        figures_add(&rest.sum, listing->unlisted);
        add_rest_row(table, listing, "(all others)", &rest);
    } else if (rest.rows) {
        g_autofree char *name = g_strdup_printf("(%s more)", quantity_count(rest.rows).text);
        add_rest_row(table, listing, name, &rest);
    }
    if (has_remainder)
        row_set_cost(table_add_rest(table, listing->remainder_name), remainder);
}

struct table *add_ranking(struct document *document, int64_t whole_ns,
                          const struct ranking *ranking, const struct listing *listing)
{
    struct table *table =
        document_add_table(document, listing->key, listing->title, listing->columns);
    table->whole = whole_ns;
    add_rows(table, listing, ranking);
    add_rests(table, listing, ranking->rest);
    return table;
}

struct table *add_listing(struct document *document, const struct project *project,
                          const struct view_options *options, const struct listing *listing)
{
    struct table *table =
        document_add_table(document, listing->key, listing->title, listing->columns);
    table->whole = project->total.cpu_ns;
    const struct ranking order = {.measure = choose_order(table, listing, options->sort),
                                  .limit = options->limit ? options->limit : ROWS_AT_ONCE,
                                  .includes = listing->includes,
                                  .context = listing->context,
                                  .is_pinned = options->limit ? listing->is_pinned : NULL};
    for (struct tally last = {0};;) {
        g_auto(Ranking) ranking = order;
        ranking.after = last.top_unit ? &last : NULL;
        project_rank(project, listing->table, &ranking);
        add_rows(table, listing, &ranking);
        if (options->limit || ranking.rows->len < ROWS_AT_ONCE) {
            add_rests(table, listing, ranking.rest);
            return table;
        }
        last = *ranking_row(&ranking, ROWS_AT_ONCE - 1);
    }
}
