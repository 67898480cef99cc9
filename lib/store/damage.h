/* What is wrong with the files of a load. Any thread may call the first two. */
#pragma once

#include "lib/store/loader.h"

/* INDEX is as in struct record_text, or 0 for the whole file. */
void damage_note(struct loader *loader, const struct source *source, size_t index,
                 const char *cause);

/* A bundle's header adds to the lines that are due, and each line that is read takes one off. */
void damage_expect_lines(struct loader *loader, const struct source *bundle, gssize lines);

/* Turns all that into problems. */
void damage_list(struct loader *loader);
