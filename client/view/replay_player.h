/* Recorded runs being watched together, with the view on one of them: for the game's viewer, for
 * screenshots and for the web site. The caller keeps the time. */
#pragma once

#include "view/ghost_set.h"
#include "view/standings.h"

/* Starts zeroed. Add runs to the set, then seek, before anything else. */
typedef struct {
    GhostSet set;
    size_t followed; /* an index into the set's ghosts; seek after changing it */
    SceneAnimation animation;
    SceneGhost *listed;
} ReplayPlayer;

/* Follows `run` from its start, with those of an array of guests that are on its course. */
void replay_player_open(ReplayPlayer *player, Run *run, Run *const *guests);
void replay_player_clear(ReplayPlayer *player);

static inline const RecordedGhost *replay_player_followed(const ReplayPlayer *player) {
    return player->set.ghosts[player->followed];
}

/* In ticks, of the longest run. */
uint32_t replay_player_length(const ReplayPlayer *player);
/* It stays at the length while the picture moves on. */
uint32_t replay_player_position(const ReplayPlayer *player);

/* Returns the followed run's events. Past its end they are NULL, while the picture moves on. */
const SimEvents *replay_player_step(ReplayPlayer *player);
/* Goes to the nearest tick that any run has. The last `run_up_ticks` are stepped through, so that
 * the particles and poses are as in play. */
void replay_player_seek(ReplayPlayer *player, int64_t tick, uint32_t run_up_ticks);

/* Who leads whom at this moment, whoever is followed, and however it was reached. Ties go to the
 * run that was added first. Fills a row for each run, up to STANDINGS_MAX, and returns how many. */
typedef struct {
    size_t run;     /* an index into the set's ghosts */
    int64_t behind; /* the leader, as in a StandingsRow */
} ReplayPlace;
size_t replay_player_order(ReplayPlayer *player, ReplayPlace places[STANDINGS_MAX]);

/* Sets the scene's course, runner and ghosts, which are valid until the next call. */
void replay_player_fill_scene(ReplayPlayer *player, Scene *scene);
