/* The tables that a report can show of a project. docs/report.md describes each. */
#ifndef PASSPROF_RENDER_VIEWS_H
#define PASSPROF_RENDER_VIEWS_H

#include "lib/analysis/project.h"
#include "render/document/document.h"

struct view_options {
    size_t limit;            /* rows, before the one for the rest; 0 for all */
    const struct sort *sort; /* NULL, or one that the view lacks, for the view's own order */
    /* For reading from top to bottom: phases form a tree, and headers are split into the
     * project's own and the system's. Such tables have no key. */
    bool is_brief;
    bool is_overview;     /* leaves out chains, and notes that help with one table */
    bool is_for_machines; /* as the format is */
};

struct view {
    const char *name; /* for --by. With underscores, it is the key in JSON. */
    unsigned tables;  /* the PROJECT_TABLE() bits that it needs */
    bool is_default;
    bool is_front_end; /* so it cannot be narrowed to a function or pass */
    const struct column *columns;
    void (*add)(struct document *document, const struct project *project,
                const struct view_options *options);
};

/* In the order of a report. The last has no name. */
extern const struct view views[];

/* NAME may be singular, and in any letter case. NULL if there is none. */
const struct view *view_named(const char *name);

struct sort {
    const char *name;   /* for --sort, which takes the column's key too */
    const char *column; /* the key of the column that it goes by */
    tally_measure *measure;
};

/* The last has no name. */
extern const struct sort sorts[];

const struct sort *sort_named(const char *name);
bool view_can_sort(const struct view *view, const struct sort *sort);

#endif
