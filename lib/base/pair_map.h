/* A hash table from two pointers to one, for sums by interned names. It is here because
 * GHashTable's calls through pointers would be most of the time that adding up takes. Start with
 * {0}. */
#pragma once

#include <glib.h>

#include "lib/base/hash.h"

typedef struct pair_map {
    struct pair_slot {
        const void *first, *second;
        void *value; /* NULL in a free slot */
    } * slots;
    size_t count, mask;
} PairMap;

static inline void pair_map_clear(struct pair_map *map)
{
    g_free(map->slots);
    *map = (struct pair_map){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairMap, pair_map_clear)

static inline struct pair_slot *pair_map_slot(const struct pair_map *map, const void *first,
                                              const void *second)
{
    for (size_t i = hash_mix((uintptr_t)first, (uint64_t)(uintptr_t)second * 33);; i++) {
        struct pair_slot *slot = &map->slots[i & map->mask];
        if (!slot->value || (slot->first == first && slot->second == second))
            return slot;
    }
}

/* NULL if there is none. */
static inline void *pair_map_get(const struct pair_map *map, const void *first, const void *second)
{
    return map->slots ? pair_map_slot(map, first, second)->value : NULL;
}

/* The key must be new. Returns VALUE. */
static inline void *pair_map_put(struct pair_map *map, const void *first, const void *second,
                                 void *value)
{
    if (2 * ++map->count > map->mask) {
        struct pair_map old = *map;
        map->mask = old.mask ? 2 * old.mask + 1 : 511;
        map->slots = g_new0(struct pair_slot, map->mask + 1);
        for (size_t i = 0; old.slots && i <= old.mask; i++)
            if (old.slots[i].value)
                *pair_map_slot(map, old.slots[i].first, old.slots[i].second) = old.slots[i];
        g_free(old.slots);
    }
    *pair_map_slot(map, first, second) = (struct pair_slot){first, second, value};
    return value;
}
