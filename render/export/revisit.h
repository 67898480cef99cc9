/* A second reading of a load's records, for output that must know the totals and the units' names
 * before it can say anything about one unit. */
#ifndef PASSPROF_RENDER_REVISIT_H
#define PASSPROF_RENDER_REVISIT_H

#include <stdio.h>

#include "lib/store/load.h"

/* Free the array with g_ptr_array_unref(). */
GPtrArray *counted_units(const struct load *load);

/* Calls VISIT, on any thread, for each counted unit. */
typedef void unit_visitor(void *context, struct unit *unit, const struct record *record);
bool revisit_all(struct load *load, unit_visitor *visit, void *context, GError **error);

/* The same for a WRITE that appends a unit's part of the output to TEXT. The parts wait in a
 * temporary file, not in memory, and reach OUT in the order of the units. */
typedef void unit_writer(void *context, const struct unit *unit, const struct record *record,
                         GString *text);
bool revisit_writing(struct load *load, unit_writer *write, void *context, FILE *out,
                     GError **error);

#endif
