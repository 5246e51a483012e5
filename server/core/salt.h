/* A random key, new at each start, that makes hashes and room codes which nobody can predict. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[16];
} Salt;

uint64_t salt_hash(const Salt *salt, const void *data, size_t size);
