/* The starts of live runs that have been seen, so that each counts once. The oldest are forgotten
 * to keep memory fixed; a start played again after that is still held to the clock. */
#pragma once

#include "core/limits/keyed_hash.h"
#include "proto/message.h"

#include <glib.h>

typedef struct {
    GHashTable *newer, *older; /* sets of nonce_hash() */
} Nonces;

/* What a player's start is known by, as the key of a GHashTable. */
void *nonce_hash(const HashKey *hash_key, const PlayerKey *key,
                 const uint8_t nonce[PROTO_NONCE_SIZE]);
/* False if it has been used before. */
bool nonces_use(Nonces *nonces, void *hash);
