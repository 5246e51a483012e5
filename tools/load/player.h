/* One simulated player, on the game's own connection code. Times are monotonic microseconds. */
#pragma once

#include "load/plan.h"
#include "load/stats.h"

#include <glib.h>

typedef enum {
    PLAYER_UNCONNECTED,
    PLAYER_JOINING,
    PLAYER_IDLE, /* logged in, and not yet told to play, or done with it */
    PLAYER_BUSY,
    PLAYER_LOST,
    PLAYER_STATE_COUNT
} LoadPlayerState;

typedef struct LoadPlayer LoadPlayer;

/* Borrows all three. */
LoadPlayer *load_player_new(const LoadPlan *plan, LoadRole role, GRand *random, LoadStats *stats);

/* Returns its socket, or -1. */
int load_player_connect(LoadPlayer *player, int64_t now_us, Error **error);
/* It asks nothing new from `end_us` on. */
void load_player_play(LoadPlayer *player, int64_t now_us, int64_t end_us);
/* Call it when its socket is readable, and at the time that it last returned. */
int64_t load_player_serve(LoadPlayer *player, int64_t now_us);

LoadPlayerState load_player_state(const LoadPlayer *player);
/* Why it is PLAYER_LOST. */
const char *load_player_problem(const LoadPlayer *player);

void load_player_free(LoadPlayer *player);
