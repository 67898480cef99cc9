/* Ranks a table of sums, cuts it, and adds the row for the rest: what the views have in common. */
#ifndef PASSPROF_RENDER_LISTING_H
#define PASSPROF_RENDER_LISTING_H

#include "render/views/report/views.h"

struct listing {
    const char *key, *title;
    const struct column *columns;
    enum project_table table;
    tally_measure *measure; /* the default order; NULL for CPU time */
    /* `cpu_ns` and `ggc_bytes` include nested rows, so those of the rest cannot be summed. */
    bool is_inclusive;
    /* Sets what is not a figure. If NULL, `name` is the row's name. */
    void (*describe)(struct row *row, const struct tally *tally, void *context);
    /* If not NULL, only these rows are listed. */
    bool (*includes)(const struct tally *tally, void *context);
    /* If not NULL, these rows are never cut. */
    bool (*is_pinned)(const struct tally *tally);
    void *context;
    /* If not NULL, the name of a last row, for cost that belongs to no row. Left out if 0. */
    const char *remainder_name;
    struct cost remainder;
    /* If not NULL, what records left out. It joins the row for the rest. */
    const struct figures *unlisted;
};

struct table *add_listing(struct document *document, const struct project *project,
                          const struct view_options *options, const struct listing *listing);

/* The same for rows that are ranked already. */
struct table *add_ranking(struct document *document, int64_t whole_ns,
                          const struct ranking *ranking, const struct listing *listing);

/* Sets every figure that the row's table has a column for. */
void row_set_figures(struct row *row, const struct tally *tally);

/* Sets `file`, `line` and, for people, `place`. FILE may be NULL, and LINE 0. */
void row_set_place(struct row *row, const char *file, int32_t line);

/* Adds a row for the rest, with NAME in the table's first column for people and for machines. */
struct row *table_add_rest(struct table *table, const char *name);

/* For `describe`. */
void describe_function(struct row *row, const struct tally *function, void *context);
void describe_pass(struct row *row, const struct tally *pass, void *context);

/* The views, in views_*.c. */
#define DECLARE_VIEW(name)                                                                         \
    extern const struct column name##_columns[];                                                   \
    void add_##name##_view(struct document *document, const struct project *project,               \
                           const struct view_options *options);
DECLARE_VIEW(phases)
DECLARE_VIEW(units)
DECLARE_VIEW(directories)
DECLARE_VIEW(functions)
DECLARE_VIEW(function_families)
DECLARE_VIEW(repeats)
DECLARE_VIEW(passes)
DECLARE_VIEW(pass_families)
DECLARE_VIEW(hotspots)
DECLARE_VIEW(headers)
DECLARE_VIEW(templates)
DECLARE_VIEW(instantiations)

#endif
