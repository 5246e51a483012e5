/* A run that is streamed as it is played: held to the lag rule, judged as it arrives, and only then
 * shown to others.
 *
 * The server keeps a run only while it counts as live. When that stops, its live part goes on
 * the boards of its daily and of any event on its tower, and the whole run has to be uploaded like
 * any other. A run outlasts its connection: the same start, from the same player on another,
 * carries it on. */
#pragma once

#include "core/events/schedule.h"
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
    const Schedule *schedule;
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

/* Hands in the runs under way on the event's towers, as far as they have come. They go on. */
void live_runs_close_event(LiveRuns *all, const StoreEvent *event);
/* Whether the store has every run that could count for an event that is over. */
bool live_runs_are_stored(const LiveRuns *all, const StoreEvent *event, Clock now);

void live_start(LivePlayer *player, const Message *message);
void live_add_inputs(LivePlayer *player, Inputs inputs);
void live_end(LivePlayer *player, const Message *message);

bool live_is_under_way(const LivePlayer *player);
/* Notices silence, and saves a run in progress for its daily or event. */
void live_tick(LivePlayer *player);
/* Shows the run, if any, under the name that the peer has now. */
void live_rename(LivePlayer *player);

/* Ends the run, if any. Its live part stands. */
void live_clear(LivePlayer *player);
/* The same for a player who has been erased, for whom nothing more is to be stored. */
void live_discard(LivePlayer *player);
