/* The figures that both ends of a connection agree on. docs/protocol.md explains them. */
#pragma once

#include "replay/run.h"

enum {
    PROTO_VERSION = 2,
    PROTO_DEFAULT_PORT = 24816,

    PROTO_MAX_MESSAGE = 16 * 1024,
    PROTO_PIECE_SIZE = 8 * 1024,    /* of a run or a level, in one message */
    PROTO_BULK_BACKLOG = 32 * 1024, /* pieces wait while this much is unacknowledged */
    PROTO_MAX_BLOB = CONTENT_MAX_SIZE,

    PROTO_MAX_ROWS = 100,    /* in a page of a board */
    PROTO_MAX_GHOSTS = 1000, /* in answer to one request */
    PROTO_MAX_LEVELS = 100,  /* in one message; a longer list takes several */
    PROTO_MAX_RACERS = 8,    /* in a room, and so the live ghosts that a watcher sees */
    PROTO_MAX_RIVALS = 7,    /* live ghosts that a runner sees */
    PROTO_MAX_LISTED = 20,   /* open rooms, or connected players, in one answer */
    PROTO_MAX_DEVICES = 8,   /* of one player */
    PROTO_MAX_EVENTS = 20,   /* that players are told of */
    PROTO_MAX_SPANS = 1024,  /* of one runner, in one live message */

    /* How long a client gathers its keys before sending them, until the server says otherwise. */
    PROTO_DEFAULT_SEND_MS = 100,
    PROTO_MIN_SEND_MS = 16,
    PROTO_MAX_SEND_MS = 500,

    /* A live run survives a hold-up this long: a late start, a stall, or a lost connection. */
    PROTO_HOLD_UP_MS = 10000,
    PROTO_NONCE_SIZE = 16,

    PROTO_MATCH_WINS = 3, /* heats that win a match */
    PROTO_MIN_HEAT_S = 15,
    PROTO_MAX_HEAT_S = 180,

    /* Room for text, with its NUL. */
    PROTO_NAME_SIZE = RUN_PLAYER_SIZE,
    PROTO_REASON_SIZE = 32,
    PROTO_DETAIL_SIZE = 320,
    PROTO_ROOM_CODE_SIZE = 9,
    PROTO_PREFIX_SIZE = 4,
    PROTO_ADDRESS_SIZE = 264,
    PROTO_MOTD_SIZE = 241,
    PROTO_URL_SIZE = 320,
};
