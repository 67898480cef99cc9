/* What the page adds to a comparison's document: its verdict, and how each unit moved. */
#pragma once

#include "lib/compare/comparison.h"
#include "render/html/encoder.h"

void encode_comparison(struct encoder *encoder, const struct comparison *comparison);
