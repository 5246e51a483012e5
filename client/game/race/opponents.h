/* Chooses whom the player races: the ghosts that they asked for, their own best, the players just
 * above them and the leader, medal bots if there are no such players, and the crowd.
 * It also gathers the pool that nearby_ghosts.h draws on. */
#pragma once

#include "game/race/course_choice.h"
#include "view/ghost_set.h"

typedef struct {
    const Services *services;
    CourseChoice choice;
    Run *challenger; /* picked from a list, or NULL */
    OnlineQuery *rivals, *crowd;
    OnlineQuery *next_rivals; /* they take over between two runs, once they have all arrived */
    const Run *best_placed;   /* in the set, or NULL */
    unsigned crowd_size;
    size_t crowd_placed;
    OnlineQuery *field; /* for the pool; NULL until the first run starts */
    size_t field_placed;
    unsigned medals_pooled, company_pooled;
    bool wants_company;
} Opponents;

/* Borrows the choice's course. */
void opponents_init(Opponents *opponents, const Services *services, CourseChoice choice,
                    Run *challenger);
void opponents_clear(Opponents *opponents);

/* Asks again, as the player's place has changed. */
void opponents_refresh(Opponents *opponents);
/* True if the next restart would bring other ghosts. */
bool opponents_is_stale(const Opponents *opponents);

/* Empties the set, sets its clock, and fills it. */
void opponents_restart(Opponents *opponents, GhostSet *set, uint32_t tick);
/* Adds the ghosts that have arrived since. */
void opponents_fill(Opponents *opponents, GhostSet *set);

/* Likewise for the pool, which lasts through restarts. The first call asks for the players. The
 * bots of every skill are much work, which waits until the player `is_alone`. */
void opponents_fill_pool(Opponents *opponents, GhostSet *pool, bool is_alone);

/* The player's best here or on the server, or NULL. Borrowed until the next frame. */
Run *opponents_best(const Opponents *opponents);
/* Their best on the board that is raced for, likewise. */
const OnlineGhost *opponents_stored_best(const Opponents *opponents);
