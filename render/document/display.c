#include "render/document/display.h"

#include <glib.h>
#include <string.h>

#include "lib/base/names.h"
#include "lib/base/utf8.h"

char *display_safe(const char *bytes)
{
    if (ascii_is_printable(bytes))
        return g_strdup(bytes);
    g_autofree char *text = utf8_escape_invalid(bytes);
    GString *safe = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(c);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR ||
            c == 0xFFFE || c == 0xFFFF /* XML forbids these two */)
            g_string_append_printf(safe, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
        else
            g_string_append_unichar(safe, c);
    }
    return g_string_free(safe, FALSE);
}

static size_t char_width(const char *at)
{
    if (!(*at & 0x80))
        return 1;
    gunichar c = g_utf8_get_char(at);
    return g_unichar_iszerowidth(c) ? 0 : 1 + (size_t)g_unichar_iswide(c);
}

size_t display_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += char_width(text);
    return width;
}

/* Keeps at most HEAD columns of the start, and fills the rest of WIDTH from the end. */
static char *elide(const char *text, size_t width, size_t head)
{
    if (display_width(text) <= width)
        return g_strdup(text);
    size_t used = 1;
    const char *head_end = text;
    for (; used + char_width(head_end) <= MIN(head + 1, width);
         head_end = g_utf8_next_char(head_end))
        used += char_width(head_end);
    const char *tail = text + strlen(text);
    while (head < width && used + char_width(g_utf8_prev_char(tail)) <= width) {
        tail = g_utf8_prev_char(tail);
        used += char_width(tail);
    }
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail);
}

char *display_fit_text(const char *text, size_t width)
{
    return elide(text, width, width);
}

char *display_fit_path(const char *text, size_t width)
{
    if (display_width(text) <= width)
        return g_strdup(text);
    g_autofree char *path = path_simplify(text);
    if (display_width(path) <= width)
        return g_steal_pointer(&path);
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        if (display_width(slash) < width)
            return g_strconcat("…", slash, NULL);
    return elide(path, width, 0);
}

char *display_fit_name(const char *text, size_t width)
{
    if (display_width(text) <= width)
        return g_strdup(text);
    g_autofree char *abbreviated = name_abbreviate(text, width);
    return elide(abbreviated, width, width / 3);
}

char **display_wrap(const char *text, size_t width)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) lines = g_string_new(NULL);
    size_t used = 0;
    for (char **word = words; *word; word++) {
        size_t needed = display_width(*word);
        if (word > words) {
            used = used + 1 + needed > width ? 0 : used + 1;
            g_string_append_c(lines, used ? ' ' : '\n');
        }
        g_string_append(lines, *word);
        used += needed;
    }
    return g_strsplit(lines->str, "\n", -1);
}
