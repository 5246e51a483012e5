/* A room has a code, up to eight racers who play matches, and watchers. The longest-standing racer
 * is the host. An attempt in a heat is the live part of a run. */
#pragma once

#include "core/courses/catalog.h"
#include "core/courses/daily.h"
#include "core/rivals/broadcast.h"
#include "core/rooms/match.h"
#include "store/room_directory.h"

enum {
    ROOM_MAX_WATCHERS = 100, /* with those who wait for a seat */
    EMOTE_BURST = 3,         /* from one racer, in each EMOTE_PERIOD_MS */
    EMOTE_PERIOD_MS = 6 * SECOND_MS
};

typedef struct Room Room;

typedef struct {
    const Catalog *catalog;
    const Dailies *dailies;
    const HashKey *hash_key;
    const Clock *now;
    Broadcasts *broadcasts;
    GHashTable *by_code;
    GQueue listed; /* of Room, oldest first */
    uint64_t codes_drawn;
    ServerRoute route; /* as in Welcome */
    GArray *elsewhere; /* of RoomListing: those of the other servers; or NULL */
} Rooms;

/* One peer's dealings with rooms. */
struct RoomGuest {
    Peer *peer;
    Watcher *watcher;
    Rooms *rooms;
    Room *room; /* or NULL */
    Meter emotes;
};

/* Keeps every room's deadlines. */
void rooms_tick(Rooms *rooms);

/* This server's listed rooms with up to `most_racers`, oldest first. Returns how many it wrote. */
size_t rooms_list_own(const Rooms *rooms, uint32_t most_racers, OpenRoom open[PROTO_MAX_LISTED]);
/* The same, and then those of the other servers. */
size_t rooms_list(const Rooms *rooms, uint32_t most_racers, OpenRoom open[PROTO_MAX_LISTED]);

void room_act(RoomGuest *guest, const Message *message);
void room_leave(RoomGuest *guest);
/* Shows a racer under the name that their peer has now. */
void room_rename(RoomGuest *guest);

/* True while the guest's room plays a match, and so decides whom the guest is shown. */
bool room_is_in_match(const RoomGuest *guest);
/* True while the guest has a seat in that match. */
bool room_is_racing(const RoomGuest *guest);

/* These concern a run that says it is of `round`, and do nothing unless that is true. */

/* Lends the heat's broadcast, and raises `earliest_ms` to the countdown's end. Or returns NULL. */
Broadcast *room_start_run(RoomGuest *guest, const LiveStart *start, const Course *course,
                          int64_t *earliest_ms);
/* After each piece of the run, with its state then. */
void room_note_inputs(RoomGuest *guest, uint32_t round, Inputs inputs, const SimState *state);
/* `result` is NULL for a run that does not count. */
void room_finish_run(RoomGuest *guest, uint32_t round, const RunResult *result);
