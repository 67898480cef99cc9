/* Users' text on a terminal. Every `char *` result is to be freed with g_free(). */
#pragma once

#include <stddef.h>

/* BYTES as one line of UTF-8 that can only be read: control characters, marks that reorder text
 * and invalid bytes are spelled out, as `\x1b` or `\u202e`. The others here need such text. */
char *display_safe(const char *bytes);

/* In terminal columns. */
size_t display_width(const char *text);

/* Each gives TEXT in at most WIDTH columns. */
char *display_fit_text(const char *text, size_t width); /* drops the end */
char *display_fit_path(const char *text, size_t width); /* drops directories, then the start */
char *display_fit_name(const char *text, size_t width); /* drops arguments, then the middle */

/* TEXT broken at spaces into lines of at most WIDTH columns; a longer word stays whole. Free the
 * result with g_strfreev(). */
char **display_wrap(const char *text, size_t width);
