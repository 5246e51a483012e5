/* The rounds of one room: who is ready, the countdown, who is still going, and the standings.
 * It knows racers only by pointer, and sends nothing. */
#pragma once

#include "core/clock.h"
#include "proto/message.h"

enum {
    RACE_COUNTDOWN_MS = 3 * SECOND_MS,
    RACE_START_DEADLINE_MS = PROTO_HOLD_UP_MS + SECOND_MS, /* after the countdown */
    RACE_IDLE_MS = 30 * SECOND_MS                          /* with no key pressed */
};

typedef struct Peer Peer;

typedef struct {
    Peer *peer;
    bool ready;
    bool racing; /* in this round, and not yet done */
    bool started;
    int64_t deadline_ms; /* to start, and then to press a key */
    bool placed;
    RunResult result;
} Racer;

/* Zeroed, it is an empty lobby. */
typedef struct {
    RoomPhase phase;
    uint32_t round;
    int64_t go_ms;
    Racer racers[PROTO_MAX_RACERS]; /* in the order of joining */
    size_t count;
} Race;

/* NULL if the peer is not a racer. */
Racer *race_find(Race *race, const Peer *peer);
/* False if it is full. */
bool race_add(Race *race, Peer *peer);
void race_remove(Race *race, Racer *racer);

/* True in a lobby of two or more who are all ready. */
bool race_is_all_ready(const Race *race);
/* Starts a round for those who are ready. */
void race_count_down(Race *race, int64_t now_ms);
/* Ends the countdown, drops those who have not started in time, and ends the round when all are
 * done, or when somebody is waiting and the rest are idle. True if anything changed. */
bool race_update(Race *race, int64_t now_ms);
void race_clear_standings(Race *race);

/* From 1, and shared by equal results; 0 without a result. */
uint32_t race_place(const Race *race, const Racer *racer, SimMode mode);
