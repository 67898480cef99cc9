/* Growable arrays. Like everything in the plugin they live in malloc memory, never in GGC, and
 * last until the process ends. */
#pragma once

#include <stddef.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

void *list_grow(void *items, size_t *capacity, size_t item_size);

/* The new last item, not initialised, to be assigned to. */
#define LIST_ADD(list)                                                                             \
    (*(!(list).items || (list).count == (list).capacity                                            \
           ? (void)((list).items =                                                                 \
                        list_grow((list).items, &(list).capacity, sizeof(*(list).items)))          \
           : (void)0,                                                                              \
       &(list).items[(list).count++]))

#define LIST_LAST(list) ((list).items[(list).count - 1])

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *));

#define LIST_SORT(list, compare)                                                                   \
    list_sort((list).items, (list).count, sizeof(*(list).items), compare)

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
