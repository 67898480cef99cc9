#include "plugin/base/utf8.h"

#include <libiberty.h>
#include <stdio.h>
#include <string.h>

bool utf8_is_ascii(const char *bytes)
{
    unsigned char all = 0;
    for (size_t i = 0, length = strlen(bytes); i < length; i++)
        all |= (unsigned char)bytes[i];
    return all < 0x80;
}

/* The length of the character at TEXT, or 0 if it is malformed. libc cannot tell: its iconv()
 * lets code points past U+10FFFF through, and mbrtowc() would need the compiler's locale changed.
 */
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    size_t length = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    unsigned long code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

char *utf8_escaped(const char *bytes)
{
    char *copy = xmalloc(strlen(bytes) * strlen("\\xNN") + 1);
    char *end = copy;
    for (const unsigned char *at = (const unsigned char *)bytes; *at;) {
        size_t length = character_length(at);
        end = length ? mempcpy(end, at, length) : end + sprintf(end, "\\x%02x", *at);
        at += length ? length : 1;
    }
    *end = '\0';
    return copy;
}
