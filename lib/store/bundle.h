/* Writes a load as one file of JSON Lines, which docs/bundles.md describes. */
#ifndef PASSPROF_LIB_BUNDLE_H
#define PASSPROF_LIB_BUNDLE_H

#include <stdio.h>

#include "lib/store/load.h"

/* Reads the records again. Fails if one has changed meanwhile; the caller checks OUT for errors,
 * and errno is then theirs. */
bool bundle_write(const struct load *load, FILE *out, bool gzip, GError **error);

#endif
