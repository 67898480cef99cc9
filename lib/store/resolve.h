/* Once every record has been seen: which one stands for each unit, and with what verdict. The
 * result depends on no order of reading. */
#pragma once

#include "lib/store/loader.h"

/* Fills in LOAD, but for its problems. */
void resolve_units(struct load *load);
