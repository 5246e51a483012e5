/* A map from 64-bit hashes to numbers. Searches run on any thread, where stb_ds's maps cannot. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

#define HASH_MAP_NONE UINT32_MAX

/* Zeroed, it is empty. */
typedef struct {
    uint64_t *hashes;
    uint32_t *values;
    size_t capacity, count;
} HashMap;

void hash_map_clear(HashMap *map);
/* Keeps its memory. */
void hash_map_empty(HashMap *map);

/* HASH_MAP_NONE if it is not there. */
uint32_t hash_map_get(const HashMap *map, uint64_t hash);
/* Where the value is kept until the next call. A new one is HASH_MAP_NONE, to be set. */
uint32_t *hash_map_slot(HashMap *map, uint64_t hash);
