/* Private races: a room has a code, up to eight racers who start on one countdown, and watchers.
 *
 * The longest-standing racer is the host. A racer's result is the live part of their run. A round
 * ends when each has finished, left or failed to start, or sooner if idlers keep somebody waiting.
 */
#pragma once

#include "core/stage.h"

enum {
    ROOM_MAX_WATCHERS = 100
};

typedef struct RaceRoom RaceRoom;

void room_act(Peer *peer, const Message *message);
void room_leave(Peer *peer);
/* Tells all in the peer's room, if any, how it stands. */
void room_announce(Peer *peer);
/* Keeps every room's deadlines. */
void room_tick_all(Core *core);

/* True while the peer's room counts down or races, and so decides whom the peer is shown. */
bool room_is_in_round(const Peer *peer);

/* True while the round waits for this peer. */
bool room_is_racing(const Peer *peer);

/* These concern a run that says it is of `round`, and do nothing unless that is true. */

/* Returns a reference to the room's stage, and sets `go_ms` to the countdown's end. Or NULL. */
Stage *room_enter_race(Peer *peer, uint32_t round, const Course *course, int64_t *go_ms);
/* After each piece of the run, with its state then. */
void room_note_inputs(Peer *peer, uint32_t round, Inputs inputs, const SimState *state);
/* `result` is NULL for a run that does not count. */
void room_finish(Peer *peer, uint32_t round, const RunResult *result);
