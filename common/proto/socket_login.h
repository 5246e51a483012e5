/* The login on a WebSocket. The server's first frame is a challenge, and the client answers with
 * its public key and its signature of socket_login_text(). docs/protocol.md has the rest. */
#pragma once

#include "proto/ids.h"

#include <string.h>

#define SOCKET_LOGIN_LABEL "ghostclimb websocket login 1"

enum {
    SOCKET_SERVER_KEY_SIZE = 32,
    SOCKET_NONCE_SIZE = 32,
    SOCKET_SIGNATURE_SIZE = 64,
    /* PROTO_VERSION, the server's key, a nonce. In every version, the first byte is the version. */
    SOCKET_CHALLENGE_SIZE = 1 + SOCKET_SERVER_KEY_SIZE + SOCKET_NONCE_SIZE,
    SOCKET_LOGIN_SIZE = PLAYER_KEY_SIZE + SOCKET_SIGNATURE_SIZE,
    SOCKET_SIGNED_SIZE = sizeof SOCKET_LOGIN_LABEL - 1 + SOCKET_CHALLENGE_SIZE
};

/* What a player signs. The nonce makes it worthless on any other connection. */
static inline void socket_login_text(uint8_t text[SOCKET_SIGNED_SIZE],
                                     const uint8_t challenge[SOCKET_CHALLENGE_SIZE]) {
    memcpy(text, SOCKET_LOGIN_LABEL, sizeof SOCKET_LOGIN_LABEL - 1);
    memcpy(text + sizeof SOCKET_LOGIN_LABEL - 1, challenge, SOCKET_CHALLENGE_SIZE);
}
