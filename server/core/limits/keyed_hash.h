/* Hashes that nobody can predict, for tables and room codes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[16];
} HashKey;

uint64_t keyed_hash(const HashKey *hash_key, const void *data, size_t size);
