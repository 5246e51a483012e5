/* How players and stored runs are told apart. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    PLAYER_KEY_SIZE = 32,
    RUN_ID_SIZE = 16,
    RUN_ID_TEXT_SIZE = 2 * RUN_ID_SIZE + 1
};

/* A device's Ed25519 public key. A player goes by one too, for good: that of their first device, or
 * a hash of it if that device has been another player's. */
typedef struct {
    uint8_t bytes[PLAYER_KEY_SIZE];
} PlayerKey;

/* A hash of the player's key and the run's canonical content, made by the server. */
typedef struct {
    uint8_t bytes[RUN_ID_SIZE];
} RunId;

bool player_key_equal(const PlayerKey *a, const PlayerKey *b);

/* In lower-case hex. Returns `text`. */
const char *run_id_format(char text[RUN_ID_TEXT_SIZE], const RunId *id);
bool run_id_parse(RunId *id, const char *text, Error **error);
