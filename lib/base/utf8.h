/* All text inside the tool is UTF-8. Other bytes become `\xNN`, as they do in a record. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Nearly every name is, and then needs no escaping of any kind. */
bool ascii_is_printable(const char *text);

/* Free the result with g_free(). */
char *utf8_escape_invalid(const char *bytes);

/* Appends LENGTH BYTES to TEXT, with LEAD in place of the `\x`. */
void utf8_append_escaped(GString *text, const char *bytes, size_t length, const char *lead);
