/* A comparison's changes as sentences, for every format. Free each result with g_free(). */
#pragma once

#include "lib/compare/comparison.h"

/* "Allocated +38.0% (27.0 MiB -> 37.3 MiB); the limit is 20% and 2.00 MiB" */
char *describe_change(const struct change *change);

/* "new include of <regex> through util.h (+10.3 MiB allocated)", with DELTA for the amount. */
char *describe_cause(const struct cause *cause, int64_t delta);

/* "b.o +38.0%" */
char *describe_briefly(const struct change *change);

/* "b.o +38.0%: new include of <regex> through util.h (+10.3 MiB allocated)" */
char *describe_headline(const struct change *change);

/* "FAIL: 2 units regressed. Compared 18 units." */
char *describe_outcome(const struct comparison *comparison);

/* What is known of the machine's speed. */
char *describe_noise(const struct comparison *comparison);
