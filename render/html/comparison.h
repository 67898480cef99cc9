/* What the page adds to a comparison's document: its verdict, and how each unit moved. */
#ifndef PASSPROF_RENDER_HTML_COMPARISON_H
#define PASSPROF_RENDER_HTML_COMPARISON_H

#include "lib/compare/compare.h"
#include "render/html/encoder.h"

json_object *encode_comparison(struct encoder *encoder, const struct comparison *comparison);

#endif
