/* What to fix first: a few sentences about a project's sums, each with what to try.
 *
 * A finding quotes only measured costs, which the report's tables also show. It never predicts a
 * saving. Each option that it suggests helps on a case in testsuite/explain/measure-advice. */
#pragma once

#include "lib/advice/inquiry.h"

/* The struct finding of PROJECT, most CPU time first. PROJECT needs the tables of PROJECT_ALL, and
 * no filter. Free the array with g_ptr_array_unref(). */
GPtrArray *findings_find(const struct project *project);
