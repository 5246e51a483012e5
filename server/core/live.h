/* A run that is streamed as it is played: simulated as it arrives, held to the lag rule, claimed
 * against copying, and only then shown to others.
 *
 * The server keeps a run only while it counts as live. When that stops, a daily run's live part
 * goes on the daily board, and the whole run has to be uploaded like any other. A run outlasts its
 * connection: the same start, from the same player on another, carries it on. */
#pragma once

#include "core/state.h"

typedef struct LiveRun LiveRun;

typedef struct {
    LiveRun *run;     /* NULL unless one counts */
    Verdict *refusal; /* the answer to MSG_LIVE_END, if it would be no use to upload the run */
    uint32_t request;
} Live;

void live_start(Peer *peer, const Message *message);
void live_add_inputs(Peer *peer, const Message *message);
void live_end(Peer *peer, const Message *message);

bool live_is_under_way(const Peer *peer);

/* Notices silence, and saves a daily run in progress. */
void live_tick(Peer *peer);

/* The peer is going: its live part stands. */
void live_clear(Peer *peer);
/* The player has been erased: nothing more is to be stored for them. */
void live_discard(Peer *peer);

/* Shows the run, if any, under the name that the peer has now. */
void live_rename(Peer *peer);

/* Adds who is climbing now. */
void live_describe(const Core *core, Outlook *outlook);
