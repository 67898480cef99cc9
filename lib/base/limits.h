/* The limits on input, all far above what real builds make. docs/bundles.md lists them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MIB ((size_t)1 << 20)

/* The most that json-c, and so the plugin, can write. */
#define MAX_RECORD_BYTES (2048 * MIB)
/* Of a line in a bundle that does not even begin like a record. */
#define MAX_OTHER_LINE_BYTES (64 * MIB)
#define MAX_JSON_DEPTH 32
/* GCC's own limit is 200, unless the user raises it. */
#define MAX_INCLUDE_DEPTH 2000
/* 13 days, or a petabyte. Exact as a double, too. */
#define MAX_FIGURE ((int64_t)1 << 50)
/* Bundles shrink to about a quarter. The ratio counts only past the allowance. */
#define MAX_GZIP_RATIO 200
#define GZIP_ALLOWANCE_BYTES (32 * MIB)
