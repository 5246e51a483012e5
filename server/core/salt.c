#include "core/salt.h"

#include "base/bytes.h"

#include <sodium.h>

_Static_assert(sizeof(Salt) == crypto_shorthash_KEYBYTES, "a salt is a SipHash key");

uint64_t salt_hash(const Salt *salt, const void *data, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, data, size, salt->bytes);
    ByteReader reader = bytes_reader(hash, sizeof hash);
    return bytes_read_uint(&reader, sizeof hash);
}
