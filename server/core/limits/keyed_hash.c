#include "core/limits/keyed_hash.h"

#include "base/bytes.h"

#include <sodium.h>

_Static_assert(sizeof(HashKey) == crypto_shorthash_KEYBYTES, "the hash is SipHash");

uint64_t keyed_hash(const HashKey *hash_key, const void *data, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, data, size, hash_key->bytes);
    ByteReader reader = bytes_reader(hash, sizeof hash);
    return bytes_read_uint(&reader, sizeof hash);
}
