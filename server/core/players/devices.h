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

/* Starts with only the first three set. */
typedef struct {
    const Logins *logins;
    const HashKey *hash_key;
    SharedMeters *meters;
    uint64_t codes_made;
} Devices;

void devices_act(Devices *devices, Peer *peer, const Message *message);

/* `code` is one that has just been made, or "". */
void devices_send_list(Peer *peer, uint32_t request, const StoreDevices *devices, const char *code);
/* A peer is one player for life, so one whose device has joined another, or has been removed, must
 * connect again. */
void devices_dismiss(Peer *peer, bool has_joined);
