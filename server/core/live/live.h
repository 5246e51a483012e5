/* A run that is streamed as it is played: held to the lag rule, judged as it arrives, and only then
 * shown to others.
 *
 * The server keeps a run only while it counts as live. When that stops, a daily run's live part
 * goes on the daily board, and the whole run has to be uploaded like any other. A run outlasts its
 * connection: the same start, from the same player on another, carries it on. */
#pragma once

#include "core/rooms/room.h"
#include "core/submissions/judge.h"
#include "core/submissions/submitter.h"

typedef struct LiveRun LiveRun;

typedef struct {
    const Catalog *catalog;
    const Dailies *dailies;
    const HashKey *hash_key;
    const Judge *judge;
    Submitter *submitter;
    GHashTable *newer_starts, *older_starts; /* the hashes of those that have been used */
    GQueue under_way;                        /* of LiveRun, oldest first */
    GHashTable *by_start;                    /* the same, by the hash of its start */
    uint64_t started;
} LiveRuns;

/* One peer's dealings with live runs. */
typedef struct {
    Peer *peer;
    Watcher *watcher;
    RoomGuest *guest;
    LiveRuns *all;
    LiveRun *run;     /* NULL unless one counts */
    Verdict *refusal; /* the answer to MSG_LIVE_END, if it would be no use to upload the run */
    uint32_t pace_ms; /* that it was last told to send at */
    uint32_t request;
} LivePlayer;

/* Adds who is climbing now. */
void live_runs_describe(const LiveRuns *all, ServerStatus *status);

void live_start(LivePlayer *player, const Message *message);
void live_add_inputs(LivePlayer *player, Inputs inputs);
void live_end(LivePlayer *player, const Message *message);

bool live_is_under_way(const LivePlayer *player);
/* Notices silence, and saves a daily run in progress. */
void live_tick(LivePlayer *player);
/* Shows the run, if any, under the name that the peer has now. */
void live_rename(LivePlayer *player);

/* Ends the run, if any. Its live part stands. */
void live_clear(LivePlayer *player);
/* The same for a player who has been erased, for whom nothing more is to be stored. */
void live_discard(LivePlayer *player);
