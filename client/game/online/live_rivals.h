/* The others who are on the same course right now, as live ghosts. Each is simulated here from its
 * keys, a little behind them, so that it moves evenly however they arrive. */
#pragma once

#include "game/online/connection.h"
#include "game/online/live_ghost.h"

typedef struct LiveRivals LiveRivals;

/* Chooses the course whose runners to see, or none with NULL. Starting a run does this too. In a
 * room, call it with the room's course to see the race. */
void live_rivals_watch(LiveRivals *rivals, Course *course);
/* Asks that the next course chosen show this player's run, however many others it has. */
void live_rivals_prefer(LiveRivals *rivals, const char *runner);

/* The rival in a slot below PROTO_MAX_RACERS, on the course last chosen, or NULL. */
const LiveRival *live_rivals_at(const LiveRivals *rivals, size_t slot);

/* The rest is for this folder. */

LiveRivals *live_rivals_new(const OnlineContext *online);
void live_rivals_free(LiveRivals *rivals);
/* As live_rivals_watch(), without telling the server. True if it is another course. */
bool live_rivals_choose(LiveRivals *rivals, Course *course);
void live_rivals_receive(LiveRivals *rivals, const Message *message);
void live_rivals_update(LiveRivals *rivals);
void live_rivals_connected(LiveRivals *rivals);
void live_rivals_disconnected(LiveRivals *rivals);
