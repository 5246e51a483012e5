/* SHA-256, which names levels and makes seeds of words. It guards no secret. It is written here as
 * no packaged library has it for WebAssembly. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SHA256_SIZE = 32
};

void sha256(uint8_t digest[SHA256_SIZE], const void *data, size_t size);
/* The first eight bytes of the digest, least significant first. */
uint64_t sha256_short(const void *data, size_t size);
