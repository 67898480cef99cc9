/* What to fix first: a few sentences about a project's sums, each with what to try.
 *
 * A finding quotes only measured costs, which the report's tables also show. It never predicts a
 * saving. Each option that it suggests helps on a case in testsuite/explain/measure-advice. */
#ifndef PASSPROF_LIB_FINDINGS_H
#define PASSPROF_LIB_FINDINGS_H

#include "lib/analysis/project.h"

struct finding {
    const char *kind; /* for scripts; docs/explain.md lists them */
    char *subject;    /* the function, header, template, pass or unit that it is about */
    int64_t cpu_ns;   /* the cost at stake, or ABSENT for those that are not ranked */
    char *message;
    char *advice;
};

/* The struct finding of PROJECT, most CPU time first. PROJECT needs the tables of PROJECT_ALL, and
 * no filter. Free the array with g_ptr_array_unref(). */
GPtrArray *findings_find(const struct project *project, const struct load *load);

#endif
