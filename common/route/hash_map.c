#include "route/hash_map.h"

void hash_map_clear(HashMap *map) {
    RELEASE(map->hashes, free);
    RELEASE(map->values, free);
}

void hash_map_empty(HashMap *map) {
    for (size_t i = 0, capacity = map->capacity; i < capacity; i++) {
        map->values[i] = HASH_MAP_NONE;
    }
    map->count = 0;
}

static size_t place_of(const HashMap *map, uint64_t hash) {
    size_t place = (size_t)hash & (map->capacity - 1);
    while (map->values[place] != HASH_MAP_NONE && map->hashes[place] != hash) {
        place = (place + 1) & (map->capacity - 1);
    }
    return place;
}

uint32_t hash_map_get(const HashMap *map, uint64_t hash) {
    return map->values ? map->values[place_of(map, hash)] : HASH_MAP_NONE;
}

static uint32_t *claim(HashMap *map, uint64_t hash) {
    size_t place = place_of(map, hash);
    map->count += map->values[place] == HASH_MAP_NONE;
    map->hashes[place] = hash;
    return &map->values[place];
}

static void grow(HashMap *map) {
    HashMap old = *map;
    size_t capacity = old.capacity ? old.capacity * 2 : 1024;
    *map = (HashMap){memory_new(uint64_t, capacity), memory_new(uint32_t, capacity), capacity, 0};
    hash_map_empty(map);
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
