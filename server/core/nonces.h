/* The starts of live runs that have been seen, so that each counts once. The oldest are forgotten
 * to keep memory fixed; a start played again after that is still held to the clock. */
#pragma once

#include "core/salt.h"
#include "proto/message.h"

enum {
    NONCES_KEPT = 1 << 17 /* at least */
};

typedef struct Nonces Nonces;

/* What a player's start is known by, as the key of a GHashTable. */
void *nonce_hash(const Salt *salt, const PlayerKey *key, const uint8_t nonce[PROTO_NONCE_SIZE]);

Nonces *nonces_new(void);
/* False if it has been used before. */
bool nonces_use(Nonces *nonces, void *hash);
void nonces_free(Nonces *nonces);
