/* From a record to the rows of its summary: the only place that knows both. */
#pragma once

#include "lib/summary/rows.h"

/* The rows belong to PARSER. A loose function has no `id` yet, and is appended to LOOSE. */
struct summary summarise(const struct record *record, struct json_parser *parser, GString *loose);
