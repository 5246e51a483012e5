/* Keeps somebody in sight, whatever the player's pace.
 *
 * A pool of players' and bots' runs is played in step and unseen. When the player has too little
 * company, one who is near comes into view: a player if there is one, or else a bot. If nobody is
 * near, a pacer does: the bot of the nearest pace, from where its run passed the player's height.
 * It is on another clock, so it takes no place in the standings. */
#pragma once

#include "view/ghost_set.h"

enum {
    NEARBY_MAX_SHOWN = 3
};

typedef struct {
    const RecordedGhost *ghost; /* NULL if the place is free */
    uint32_t age, unseen_ticks;
} NearbyGhost;

/* Start with only the course of both sets set. */
typedef struct {
    GhostSet pool; /* the caller adds to it */
    GhostSet pacer;
    NearbyGhost shown[NEARBY_MAX_SHOWN];
    uint32_t alone_ticks;
} NearbyGhosts;

void nearby_ghosts_clear(NearbyGhosts *nearby);
/* Hides them all, and takes the pool back to that tick. */
void nearby_ghosts_restart(NearbyGhosts *nearby, uint32_t tick);
/* Once a tick. `named` are the ghosts that are always shown. */
void nearby_ghosts_step(NearbyGhosts *nearby, const GhostSet *named, const SceneAnimation *player);
/* Adds those that are shown to an array. */
void nearby_ghosts_list(const NearbyGhosts *nearby, SceneGhost **listed);
