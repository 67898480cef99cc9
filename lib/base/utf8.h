/* All text inside the tool is UTF-8. Other bytes become `\xNN`, as they do in a record. */
#ifndef PASSPROF_LIB_UTF8_H
#define PASSPROF_LIB_UTF8_H

#include "lib/base/hash.h"
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Nearly every name is ASCII, which is quicker to check. */
static inline bool utf8_is_valid(const char *text, size_t length)
{
    uint64_t bits = 0;
    size_t i = 0;
    for (; i + sizeof bits <= length; i += sizeof bits)
        bits |= word_at(text + i);
    if (i > 0) /* the last word, which overlaps the one before */
        bits |= word_at(text + length - sizeof bits);
    for (; length < sizeof bits && i < length; i++)
        bits |= (unsigned char)text[i];
    return !(bits & 0x8080808080808080U) || g_utf8_validate(text, -1, NULL);
}

char *utf8_escape_invalid(const char *bytes);

#endif
