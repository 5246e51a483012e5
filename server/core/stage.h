/* Where live runners see each other. Each course in play has a public stage, and each room its own.
 *
 * A peer sits at one stage and has a few slots, each following one runner's feed from its first
 * tick. A free slot takes the runner who started last, as the nearest rival and the quickest to
 * catch up with. A peer's news goes out in one message, and waits while the peer is behind. */
#pragma once

#include "core/feed.h"
#include "core/state.h"

typedef struct Stage Stage;

typedef struct {
    Feed *feed; /* NULL if the slot is free */
    uint32_t spans_sent;
} Slot;

typedef struct {
    Stage *stage; /* or NULL */
    Slot slots[PROTO_MAX_RACERS];
    int64_t next_news_ms;
} Seat;

/* Each returns a reference. */
Stage *stage_new_private(const Course *course);
Stage *stage_open_public(Core *core, const Course *course);
Stage *stage_ref(Stage *stage);
void stage_unref(Stage *stage);
DEFINE_AUTO(Stage, stage_unref)

/* The stage borrows a feed from the one call to the other, which ends it. */
void stage_enter(Stage *stage, Feed *feed);
void stage_exit(Stage *stage, Feed *feed);

/* Moves the peer to a stage, or with NULL to none. */
void stage_seat(Peer *peer, Stage *stage);
void stage_watch(Peer *peer, const Message *message);

/* How often runners are asked to send, and watchers are sent, keys. */
uint32_t stage_pace_ms(const Core *core);
/* Sends the peer its news if that is due. */
void stage_tick(Peer *peer);
/* Call on a runner's own keys: sends the peer its news now, and puts off that of the tick. */
void stage_reply(Peer *peer);
