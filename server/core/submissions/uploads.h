/* Runs that peers upload: received in pieces, then judged in turns. Each peer with a run waiting
 * gets one slice in its turn, so a minute's run never waits for all of a six-hour one. */
#pragma once

#include "core/courses/catalog.h"
#include "core/submissions/judge.h"
#include "core/submissions/submitter.h"
#include "proto/pieces.h"

typedef struct {
    const Catalog *catalog;
    const Judge *judge;
    Submitter *submitter;
    GQueue turns; /* the Uploads of each peer that has a run to be judged */
} UploadQueue;

typedef struct UploadedRun UploadedRun;

/* One peer's. */
typedef struct {
    Peer *peer;
    UploadQueue *queue;

    BlobReceiver receiver;
    UploadedRun *arriving; /* or NULL */
    size_t bytes_to_skip;  /* of a run that was turned away at its first piece */
    int64_t last_piece_ms;

    GQueue waiting;      /* whole UploadedRuns; the first is being judged */
    GList turn;          /* in the queue while its data is set */
    unsigned with_store; /* runs */
} Uploads;

/* Simulates for about a millisecond. True if there is more to do. */
bool upload_queue_work(UploadQueue *queue);

void uploads_start(Uploads *uploads, const Message *message);
void uploads_add(Uploads *uploads, Piece piece);
/* Dismisses a peer whose upload has stalled. */
void uploads_tick(Uploads *uploads);
/* Tells the peer to retry each run that is not with the store yet. */
void uploads_clear(Uploads *uploads);
