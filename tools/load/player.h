/* One simulated player, on the game's own connection code. Times are monotonic microseconds. */
#pragma once

#include "load/plan.h"
#include "load/tally.h"

#include <glib.h>

typedef enum {
    PLAYER_AWAY,
    PLAYER_JOINING,
    PLAYER_IDLE, /* logged in, and not yet told to play, or done with it */
    PLAYER_BUSY,
    PLAYER_LOST,
    PLAYER_STATE_COUNT
} PlayerState;

typedef struct Player Player;

/* Borrows all three. */
Player *player_new(const Plan *plan, Role role, GRand *random, Tally *tally);

/* Returns its socket, or -1. */
int player_connect(Player *player, int64_t now_us, Error **error);
/* It asks nothing new from `end_us` on. */
void player_play(Player *player, int64_t now_us, int64_t end_us);
/* Call it when its socket is readable, and at the time that it last returned. */
int64_t player_serve(Player *player, int64_t now_us);

PlayerState player_state(const Player *player);
/* Why it is PLAYER_LOST. */
const char *player_problem(const Player *player);

void player_free(Player *player);
