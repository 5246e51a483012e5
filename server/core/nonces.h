/* The starts of live runs that have been seen, so that each counts once. The oldest are forgotten
 * to keep memory fixed; a start played again after that is still held to the clock. */
#pragma once

#include "core/salt.h"
#include "proto/message.h"

enum {
    NONCES_KEPT = 1 << 17 /* at least */
};

typedef struct Nonces Nonces;

Nonces *nonces_new(const Salt *salt);
/* False if the player has used it before. */
bool nonces_use(Nonces *nonces, const PlayerKey *key, const uint8_t nonce[PROTO_NONCE_SIZE]);
void nonces_free(Nonces *nonces);
