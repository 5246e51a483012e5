/* Private races: a room has a code, up to eight racers who start on one countdown, and watchers.
 * The longest-standing racer is the host. A racer's result is the live part of their run. */
#pragma once

#include "core/courses/catalog.h"
#include "core/courses/daily.h"
#include "core/rivals/broadcast.h"

enum {
    ROUND_COUNTDOWN_MS = 3 * SECOND_MS,
    ROUND_START_DEADLINE_MS = PROTO_HOLD_UP_MS + SECOND_MS, /* after the countdown */
    ROUND_IDLE_MS = 30 * SECOND_MS                          /* with no key pressed */
};

typedef struct Room Room;

typedef struct {
    const Catalog *catalog;
    const Dailies *dailies;
    const HashKey *hash_key;
    const Clock *now;
    Broadcasts *broadcasts;
    GHashTable *by_code;
    uint64_t codes_drawn;
} Rooms;

/* One peer's dealings with rooms. */
typedef struct {
    Peer *peer;
    Watcher *watcher;
    Rooms *rooms;
    Room *room; /* or NULL */
} RoomGuest;

/* Keeps every room's deadlines. */
void rooms_tick(Rooms *rooms);

void room_act(RoomGuest *guest, const Message *message);
void room_leave(RoomGuest *guest);
/* Tells all in the guest's room, if any, how it stands. */
void room_announce(RoomGuest *guest);

/* True while the guest's room counts down or races, and so decides whom the guest is shown. */
bool room_is_in_round(const RoomGuest *guest);
/* True while the round waits for this guest. */
bool room_is_racing(const RoomGuest *guest);

/* These concern a run that says it is of `round`, and do nothing unless that is true. */

/* Lends the round's broadcast, and sets `go_ms` to the countdown's end. Or returns NULL. */
Broadcast *room_start_run(RoomGuest *guest, uint32_t round, const Course *course, int64_t *go_ms);
/* After each piece of the run, with its state then. */
void room_note_inputs(RoomGuest *guest, uint32_t round, Inputs inputs, const SimState *state);
/* `result` is NULL for a run that does not count. */
void room_finish_run(RoomGuest *guest, uint32_t round, const RunResult *result);
