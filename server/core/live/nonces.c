#include "core/live/nonces.h"

#include <string.h>

enum {
    KEPT = 1 << 17 /* at least */
};

void *nonce_hash(const HashKey *hash_key, const PlayerKey *key,
                 const uint8_t nonce[PROTO_NONCE_SIZE]) {
    uint8_t both[PLAYER_KEY_SIZE + PROTO_NONCE_SIZE];
    memcpy(both, key->bytes, PLAYER_KEY_SIZE);
    memcpy(both + PLAYER_KEY_SIZE, nonce, PROTO_NONCE_SIZE);
    return GSIZE_TO_POINTER(keyed_hash(hash_key, both, sizeof both));
}

bool nonces_use(Nonces *nonces, void *hash) {
    if (g_hash_table_contains(nonces->older, hash) || !g_hash_table_add(nonces->newer, hash)) {
        return false;
    }
    if (g_hash_table_size(nonces->newer) == KEPT) {
        g_hash_table_remove_all(nonces->older);
        *nonces = (Nonces){.newer = nonces->older, .older = nonces->newer};
    }
    return true;
}
