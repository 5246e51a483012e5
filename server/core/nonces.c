#include "core/nonces.h"

#include <glib.h>
#include <string.h>

struct Nonces {
    GHashTable *newer, *older; /* sets of hashes */
};

Nonces *nonces_new(void) {
    Nonces *nonces = g_new(Nonces, 1);
    *nonces = (Nonces){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    return nonces;
}

void *nonce_hash(const Salt *salt, const PlayerKey *key, const uint8_t nonce[PROTO_NONCE_SIZE]) {
    uint8_t both[PLAYER_KEY_SIZE + PROTO_NONCE_SIZE];
    memcpy(both, key->bytes, PLAYER_KEY_SIZE);
    memcpy(both + PLAYER_KEY_SIZE, nonce, PROTO_NONCE_SIZE);
    return GSIZE_TO_POINTER(salt_hash(salt, both, sizeof both));
}

bool nonces_use(Nonces *nonces, void *hash) {
    if (g_hash_table_contains(nonces->older, hash) || !g_hash_table_add(nonces->newer, hash)) {
        return false;
    }
    if (g_hash_table_size(nonces->newer) == NONCES_KEPT) {
        g_hash_table_unref(nonces->older);
        nonces->older = nonces->newer;
        nonces->newer = g_hash_table_new(NULL, NULL);
    }
    return true;
}

void nonces_free(Nonces *nonces) {
    g_hash_table_unref(nonces->newer);
    g_hash_table_unref(nonces->older);
    g_free(nonces);
}
