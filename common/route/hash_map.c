#include "route/hash_map.h"

#include <string.h>

static HashMap hash_map_sized(size_t capacity) {
    HashMap map = {memory_new(uint64_t, capacity), memory_new(uint32_t, capacity), capacity, 0};
    memset(map.values, 0xFF, capacity * sizeof *map.values);
    return map;
}

HashMap hash_map_new(void) {
    return hash_map_sized(1024);
}

void hash_map_clear(HashMap *map) {
    RELEASE(map->hashes, free);
    RELEASE(map->values, free);
}

static size_t place_of(const HashMap *map, uint64_t hash) {
    size_t place = (size_t)hash & (map->capacity - 1);
    while (map->values[place] != HASH_MAP_NONE && map->hashes[place] != hash) {
        place = (place + 1) & (map->capacity - 1);
    }
    return place;
}

uint32_t hash_map_get(const HashMap *map, uint64_t hash) {
    return map->values[place_of(map, hash)];
}

static uint32_t *claim(HashMap *map, uint64_t hash) {
    size_t place = place_of(map, hash);
    map->count += map->values[place] == HASH_MAP_NONE;
    map->hashes[place] = hash;
    return &map->values[place];
}

static void grow(HashMap *map) {
    HashMap old = *map;
    *map = hash_map_sized(old.capacity * 2);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.values[i] != HASH_MAP_NONE) {
            *claim(map, old.hashes[i]) = old.values[i];
        }
    }
    hash_map_clear(&old);
}

uint32_t *hash_map_slot(HashMap *map, uint64_t hash) {
    if (map->count * 2 >= map->capacity) {
        grow(map);
    }
    return claim(map, hash);
}
