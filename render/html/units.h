/* What the page shows when a unit is clicked: a small report on it, and its memory over time. */
#pragma once

#include "lib/analysis/pictures/schedule.h"
#include "lib/analysis/pictures/stacks.h"
#include "lib/analysis/subjects.h"
#include "render/html/encoder.h"

/* Writes them as elements. On its way through the units, it adds each to SUBJECTS, SCHEDULE and
 * STACKS, which may be NULL. */
void encode_unit_details(struct encoder *encoder, const struct document *document,
                         struct subjects *subjects, struct schedule *schedule,
                         struct stacks *stacks);
