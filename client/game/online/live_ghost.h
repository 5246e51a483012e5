/* One rival's run, played from keys that arrive in bursts.
 *
 * It stays just far enough behind them not to run dry: the delay grows at once when keys come late,
 * and shrinks slowly. It changes pace by a tenth at most, so the eye does not see it. */
#pragma once

#include "proto/message.h"
#include "replay/playback.h"

typedef struct {
    uint32_t id; /* differs for each run, and is never 0 */
    char name[PROTO_NAME_SIZE];
    /* Draw it `blend` of the way, from 0 to 1, between two ticks. */
    SimState previous, state;
    double blend;
    bool finished; /* it has played all that it ever will */
    uint8_t look;
} LiveRival;

typedef struct {
    LiveRival rival;

    Span *spans; /* an array */
    uint32_t known_ticks;
    bool ended;
    Playback playback; /* its course is NULL until it is shown */
    /* Both in ticks. It aims to be at tick (clock - start), and is at `position`. */
    double start, position;
    double heard_at, moved_at; /* on the clock */
} LiveGhost;

LiveGhost *live_ghost_new(uint32_t id, const char *name);
void live_ghost_hear(LiveGhost *ghost, Inputs inputs, bool ends, int64_t now_us);
/* Brings `rival` up to date. It borrows the course until it is given another, or NULL. */
void live_ghost_move(LiveGhost *ghost, const SimCourse *course, int64_t now_us);
void live_ghost_free(LiveGhost *ghost);
