/* The colours of phases and frames, for the page and the SVG alike. Each carries dark text, and
 * stands out from a light and from a dark ground. The front end is warm, the middle end green and
 * the back end blue. */
#pragma once

#include "lib/analysis/pictures/frames.h"

/* As "#rrggbb". NAME may be any leaf or branch of the phase tree. */
const char *phase_colour(const char *name);

/* That of the phase that the frame is in, or else that of its kind. */
const char *frame_colour(const struct frame *frame);
