#include "plugin/base/list.h"

#include <libiberty.h>
#include <stdlib.h>

void *list_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity ? *capacity * 2 : 16;
    return xrealloc(items, *capacity * item_size);
}

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *))
{
    if (count > 1) /* an empty list has no array */
        qsort(items, count, item_size, compare);
}
