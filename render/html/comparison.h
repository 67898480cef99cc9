/* What the page adds to a comparison's document: its verdict, and how each unit moved. */
#ifndef PASSPROF_RENDER_HTML_COMPARISON_H
#define PASSPROF_RENDER_HTML_COMPARISON_H

#include "lib/compare/comparison.h"
#include "render/html/encoder.h"

void encode_comparison(struct encoder *encoder, const struct comparison *comparison);

#endif
