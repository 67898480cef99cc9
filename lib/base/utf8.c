#include "lib/base/utf8.h"

#include "lib/base/hash.h"

bool ascii_is_printable(const char *text)
{
    const uint64_t ones = 0x0101010101010101U;
    size_t length = strlen(text), i = 0;
    uint64_t faults = 0;
    /* A byte below the space borrows, and one above the tilde has or gains its top bit. */
    for (; i + sizeof faults <= length; i += sizeof faults)
        faults |= (word_at(text + i) - ' ' * ones) | (word_at(text + i) + ones) | word_at(text + i);
    while (text[i] >= ' ' && text[i] <= '~')
        i++;
    return i == length && !(faults & 0x80 * ones);
}

void utf8_append_escaped(GString *text, const char *bytes, size_t length, const char *lead)
{
    const char *end = bytes + length, *bad = NULL;
    while (!g_utf8_validate_len(bytes, (size_t)(end - bytes), &bad)) {
        g_string_append_len(text, bytes, bad - bytes);
        g_string_append_printf(text, "%s%02x", lead, (unsigned char)*bad);
        bytes = bad + 1;
    }
    g_string_append_len(text, bytes, end - bytes);
}

char *utf8_escape_invalid(const char *bytes)
{
    if (ascii_is_printable(bytes))
        return g_strdup(bytes);
    GString *text = g_string_new(NULL);
    utf8_append_escaped(text, bytes, strlen(bytes), "\\x");
    return g_string_free(text, FALSE);
}
