#include "plugin/base/text.h"

#include <string.h>

static const char ELLIPSIS[] = "…";

struct text text_in(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (struct text){.data = buffer, .capacity = capacity};
}

static bool is_utf8_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void text_add(struct text *text, const char *more)
{
    if (text->full)
        return;
    size_t room = text->capacity - sizeof ELLIPSIS - text->length;
    size_t length = strnlen(more, room + 1);
    if (length > room) {
        text->full = true;
        for (length = room; length > 0 && is_utf8_continuation(more[length]);)
            length--;
    }
    char *end = mempcpy(text->data + text->length, more, length);
    text->length += length;
    if (text->full)
        memcpy(end, ELLIPSIS, sizeof ELLIPSIS);
    else
        *end = '\0';
}
