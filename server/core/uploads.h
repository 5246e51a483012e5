/* Runs that peers upload: received in pieces, then judged in turns. Each peer with a run waiting
 * gets one slice in its turn, so a minute's run never waits for all of a six-hour one. */
#pragma once

#include "core/state.h"
#include "proto/pieces.h"

typedef struct Upload Upload;

typedef struct {
    BlobReceiver receiver;
    Upload *arriving;     /* or NULL */
    size_t bytes_to_skip; /* of a run that was turned away at its first piece */
    int64_t last_piece_ms;

    GQueue waiting;  /* whole Uploads; the first is being judged */
    GList turn;      /* in Core.verifying while its data is set */
    unsigned filing; /* how many are with the store */
} Uploads;

void uploads_start(Peer *peer, const Message *message);
void uploads_add(Peer *peer, const Message *message);
/* Dismisses a peer whose upload has stalled. */
void uploads_tick(Peer *peer);

/* Simulates for about a millisecond. True if there is more to do. */
bool uploads_judge(Core *core);

/* Tells the peer to retry each run that is not with the store yet. */
void uploads_clear(Peer *peer);
