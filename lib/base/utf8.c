#include "lib/base/utf8.h"

char *utf8_escape_invalid(const char *bytes)
{
    GString *text = g_string_new(NULL);
    const char *bad = NULL;
    while (!g_utf8_validate(bytes, -1, &bad)) {
        g_string_append_len(text, bytes, bad - bytes);
        g_string_append_printf(text, "\\x%02x", (unsigned char)*bad);
        bytes = bad + 1;
    }
    g_string_append(text, bytes);
    return g_string_free(text, FALSE);
}
