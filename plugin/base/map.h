/* Maps from a number, a pair or a string to a row, on libiberty's hash table. The key is the row's
 * first member: a uintptr_t, a struct pair, or a `const char *`. A zeroed map is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct map {
    struct htab *table;
};

/* The row with this key. A new one has SIZE bytes, all zero but for the key. */
void *map_by_number(struct map *map, uintptr_t key, size_t size);

struct pair {
    int64_t first;
    int64_t second;
};

void *map_by_pair(struct map *map, struct pair key, size_t size);

/* The same; a new row gets a copy of the key. */
void *map_by_string(struct map *map, const char *key, size_t size);
