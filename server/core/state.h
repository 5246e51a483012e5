/* The inside of the core, for the files of this folder alone. */
#pragma once

#include "core/core.h"
#include "core/filing.h"
#include "core/limits.h"
#include "core/nonces.h"

#include <glib.h>

typedef struct Peer Peer;

enum {
    CORE_CHORES = 4
};

struct Core {
    CoreConfig config;
    Clock now;
    Limits *limits;

    Peer *slots[NET_MAX_PEERS];
    GQueue peers;
    size_t absent_peers;
    GQueue dismissed;   /* peers to be freed at the next step */
    GQueue verifying;   /* peers with an upload to simulate, in turn */
    GQueue downloading; /* peers with ghosts or a level to be sent */

    GQueue live_runs;        /* oldest first */
    GHashTable *live_starts; /* the same, by nonce_hash() */
    uint64_t live_runs_started;
    Nonces *nonces;
    GHashTable *stages; /* the public Stage of each course that has one, by the course's id */
    GHashTable *rooms;  /* RaceRoom by its code */
    uint64_t room_codes_drawn;
    GQueue unsaved; /* daily runs that the store could not take yet */

    int32_t day; /* that peers know to be today */
    int64_t due_ms[CORE_CHORES];
};
