/* A name under construction, in a buffer of fixed size. What does not fit is replaced by an
 * ellipsis: a type can be exponentially longer written out than it is in the compiler. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct text {
    char *data; /* always terminated */
    size_t length;
    size_t capacity;
    bool full;
};

struct text text_in(char *buffer, size_t capacity);
void text_add(struct text *text, const char *more);
