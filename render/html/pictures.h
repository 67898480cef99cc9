/* The data of the page's pictures, in the shapes of page/types.d.ts. */
#pragma once

#include "lib/analysis/pictures/schedule.h"
#include "lib/analysis/pictures/stacks.h"
#include "render/html/encoder.h"

/* Those that are not empty, as elements. */
void encode_trees(struct encoder *encoder, const struct stacks *stacks);

void encode_build(struct encoder *encoder, const struct schedule *schedule);

/* One compile over time. It needs no encoder, so any thread may call it. */
void encode_run(struct json_writer *json, const struct summary *summary);

/* The colour of every phase, whose explanations it adds too. */
void encode_colours(struct encoder *encoder);
