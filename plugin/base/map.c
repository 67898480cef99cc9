#include "plugin/base/map.h"

#include "plugin/base/pool.h"

#include <hashtab.h>
#include <string.h>

enum { INITIAL_SLOTS = 250 };

static hashval_t hash_number(const void *row)
{
    return (hashval_t) * (const uintptr_t *)row;
}

static int same_number(const void *a, const void *b)
{
    return *(const uintptr_t *)a == *(const uintptr_t *)b;
}

static hashval_t hash_pair(const void *row)
{
    return iterative_hash(row, sizeof(struct pair), 0);
}

static int same_pair(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct pair)) == 0;
}

static hashval_t hash_string(const void *row)
{
    const char *key = *(const char *const *)row;
    return iterative_hash(key, strlen(key), 0);
}

static int same_string(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b) == 0;
}

static void **find_slot(struct map *map, const void *key, htab_hash hash, htab_eq same)
{
    if (!map->table)
        map->table = htab_create(INITIAL_SLOTS, hash, same, NULL);
    return htab_find_slot_with_hash(map->table, key, hash(key), INSERT);
}

void *map_by_number(struct map *map, uintptr_t key, size_t size)
{
    void **slot = find_slot(map, &key, hash_number, same_number);
    if (!*slot) {
        *slot = pool_take(size);
        *(uintptr_t *)*slot = key;
    }
    return *slot;
}

void *map_by_pair(struct map *map, struct pair key, size_t size)
{
    void **slot = find_slot(map, &key, hash_pair, same_pair);
    if (!*slot) {
        *slot = pool_take(size);
        *(struct pair *)*slot = key;
    }
    return *slot;
}

void *map_by_string(struct map *map, const char *key, size_t size)
{
    void **slot = find_slot(map, &key, hash_string, same_string);
    if (!*slot) {
        *slot = pool_take(size);
        *(const char **)*slot = pool_copy(key);
    }
    return *slot;
}
