/* The CRC-32 of zlib and PNG, for code that cannot have zlib. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint32_t crc32_of(const uint8_t *data, size_t size);
