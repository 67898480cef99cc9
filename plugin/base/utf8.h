/* Paths and flags are bytes, JSON is UTF-8, and json-c checks nothing. */
#pragma once

#include <stdbool.h>

bool utf8_is_ascii(const char *bytes);

/* A copy to free, with each byte that is not UTF-8 written as the text \xNN. */
char *utf8_escaped(const char *bytes);
