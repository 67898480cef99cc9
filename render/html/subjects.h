/* What the page shows when a function, pass, header or template is clicked. */
#pragma once

#include "lib/analysis/subjects.h"
#include "render/html/encoder.h"

/* Follows each such row of DOCUMENT. */
void follow_subjects(struct subjects *subjects, const struct document *document);

/* Writes them as elements, once they are closed. */
void encode_subjects(struct encoder *encoder, const struct subjects *subjects,
                     const struct document *document);
