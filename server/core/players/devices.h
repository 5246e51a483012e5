/* What a player may do about their devices: list them, join one by a code, and remove one.
 *
 * A short code is safe only while guesses are few, so all the world shares one allowance of wrong
 * ones, besides each player's and each address's. Whoever uses that up locks nobody out: new codes
 * are then so long that they need none. */
#pragma once

#include "core/players/login.h"

enum {
    DEVICES_GUESSES_A_MINUTE = 600
};

/* Starts with only the first two set. */
typedef struct {
    const Logins *logins;
    const HashKey *hash_key;
    uint64_t codes_made;
    Meter guesses;
    int64_t flooded_until_ms;
} Devices;

void devices_act(Devices *devices, Peer *peer, const Message *message);
