/* How live runners see each other. Each course in play has a public broadcast, and each round of a
 * room a private one.
 *
 * A peer follows one broadcast and has a few slots, each showing one run from its first tick. A
 * free slot takes the run that started last, as the nearest rival and the quickest to catch up
 * with. A peer's news goes out in one message, and waits while the peer is behind. */
#pragma once

#include "core/players/peer.h"

typedef struct Broadcast Broadcast;
typedef struct Watcher Watcher;

typedef struct {
    GHashTable *by_course; /* each public Broadcast, by its course's id */
    size_t runs;           /* in all broadcasts */
} Broadcasts;

/* A live run's keys, as far as they have passed the lag rule and are known to be no copy. It has a
 * count of owners, as watchers go on reading after the run ends. */
typedef struct {
    char name[PROTO_NAME_SIZE];
    GByteArray *spans;     /* only ever appended to */
    const Watcher *runner; /* who is not to be shown it */
    Broadcast *broadcast;  /* NULL once it has ended */
    GList link;
    uint8_t look;
} BroadcastRun;

struct Watcher {
    Peer *peer;
    Broadcasts *all;
    Broadcast *broadcast; /* or NULL */
    struct {
        BroadcastRun *run; /* NULL if the slot is free */
        uint32_t spans_sent;
    } slots[PROTO_MAX_RACERS];
    BroadcastRun *preferred; /* for the next free slot, or NULL */
    int64_t next_news_ms;
};

/* How often runners are asked to send, and watchers are sent, keys. */
uint32_t broadcasts_pace_ms(const Broadcasts *all);

/* Each returns a reference: to the course's public broadcast, or to a new private one. */
Broadcast *broadcast_open(Broadcasts *all, const Course *course);
Broadcast *broadcast_new(Broadcasts *all, const Course *course);
void broadcast_unref(Broadcast *broadcast);
DEFINE_AUTO(Broadcast, broadcast_unref)

/* The run is the caller's until it ends it. */
BroadcastRun *broadcast_add_run(Broadcast *broadcast, const Watcher *runner);
void broadcast_end_run(BroadcastRun *run);

/* Moves to a broadcast, or with NULL to none. */
void watcher_follow(Watcher *watcher, Broadcast *broadcast);
/* Gives the next free slot to that player's present run, if the broadcast has one. */
void watcher_prefer(Watcher *watcher, const char *runner);
/* Sends the peer its news if that is due. */
void watcher_tick(Watcher *watcher);
/* Call on a runner's own keys: sends the peer its news now, and puts off that of the tick. */
void watcher_reply(Watcher *watcher);
