/* Chooses whom the player races: the ghosts that they asked for, their own best, the players just
 * above them and the leader, medal bots if there are no such players, and the crowd. */
#pragma once

#include "game/app/contest.h"
#include "game/app/pack.h"

typedef struct {
    App *app;
    Contest contest;
    Run *challenger; /* picked from a list, or NULL */
    OnlineQuery *rivals, *crowd;
    OnlineQuery *next_rivals; /* they take over between two runs, once they have all arrived */
    const Run *best_placed;   /* in the pack, or NULL */
    unsigned crowd_size;
    guint crowd_placed;
} Lineup;

/* Borrows the contest's course. */
void lineup_init(Lineup *lineup, App *app, Contest contest, Run *challenger);
void lineup_clear(Lineup *lineup);

/* Asks again, as the player's place has changed. */
void lineup_refresh(Lineup *lineup);
/* True if the next restart would bring other ghosts. */
bool lineup_is_stale(const Lineup *lineup);

/* Empties the pack, sets its clock, and fills it. */
void lineup_restart(Lineup *lineup, Pack *pack, uint32_t tick);
/* Adds the ghosts that have arrived since. */
void lineup_fill(Lineup *lineup, Pack *pack);

/* The player's best here or on the server, or NULL. Borrowed until the next frame. */
Run *lineup_best(const Lineup *lineup);

/* Adds a run under its player's name, or `otherwise`, marked unless a person simply played it. */
void lineup_add_named(Pack *pack, Run *run, const char *otherwise, GhostKind kind);
/* Adds each run of an array that is on the pack's course. */
void lineup_add_guests(Pack *pack, const GPtrArray *guests);
