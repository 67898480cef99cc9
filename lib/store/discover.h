/* The reading of a load: from texts to candidates and problems. */
#ifndef PASSPROF_LIB_DISCOVER_H
#define PASSPROF_LIB_DISCOVER_H

#include "lib/store/loader.h"
#include "lib/store/request.h"

void discover(struct loader *loader, const GPtrArray *sources, const struct load_options *options,
              const struct digester *digester);

/* Turns what discover() noted about damaged files into problems. */
void list_damage(struct loader *loader);

#endif
