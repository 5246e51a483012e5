/* The others who are on the same course right now, as live ghosts. Each is simulated here from its
 * keys, a little behind them, so that it moves evenly however they arrive. */
#pragma once

#include "game/online/online.h"

typedef struct {
    uint32_t id; /* differs for each run, and is never 0 */
    char name[PROTO_NAME_SIZE];
    /* Draw it `blend` of the way, from 0 to 1, between two ticks. */
    SimState previous, state;
    double blend;
    bool finished; /* it has played all that it ever will */
} LiveRival;

/* Chooses the course whose runners to see, or none with NULL. Starting a run does this too. In a
 * room, call it with the room's course to see the race. */
void online_watch(Online *online, Course *course);

/* The rival in a slot below PROTO_MAX_RACERS, on the course last chosen, or NULL. */
const LiveRival *online_rival(const Online *online, size_t slot);
