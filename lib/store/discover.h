/* The reading of a load: from texts to candidates and problems. */
#pragma once

#include "lib/store/loader.h"
#include "lib/store/request.h"

void discover(struct loader *loader, const GPtrArray *sources, const struct load_options *options,
              const struct digester *digester);
