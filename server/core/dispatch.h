/* Takes each message of a peer to the part that handles it, within the peer's limits.
 *
 * A client need not wait for its welcome. What it sends meanwhile is kept, with its time of
 * arrival, and handled in order once the store has said who it is. */
#pragma once

#include "core/live/live.h"
#include "core/players/devices.h"
#include "core/queries/downloads.h"
#include "core/submissions/uploads.h"

/* A peer, and what each part keeps for it. They live and die together. */
typedef struct {
    Peer peer;
    const Logins *logins;
    Devices *devices;
    const BoardSources *boards;
    Uploads uploads;
    Downloads downloads;
    Watcher watcher;
    RoomGuest guest;
    LivePlayer live;
    GQueue early; /* messages that wait for the login; free each with g_free() */
    int64_t may_resume_until_ms, sees_score_until_ms; /* in a drain */
} PeerParts;

static inline PeerParts *peer_parts(Peer *peer) {
    return (PeerParts *)peer;
}

void dispatch_message(Peer *peer, const uint8_t *data, size_t size);
/* Call when the login is done. */
void dispatch_early(Peer *peer);
