#include "game/race/nearby_ghosts.h"

#include "base/macros.h"
#include "view/maths.h"

enum {
    WANTED_PLAYERS = 2,
    FADE_IN_TICKS = 20,
    LINGER_TICKS = 60, /* out of sight, as a jump or a fall may bring it back */
    PACER_AFTER_TICKS = 30,
    PACER_LEAD_PX = 60,
    PACER_LEAST_CLIMB_PX = 300,
    SEEK_TICKS = 6,
    EDGE_PX = 20,
};

void nearby_ghosts_clear(NearbyGhosts *nearby) {
    ghost_set_clear(&nearby->pool);
    ghost_set_clear(&nearby->pacer);
}

void nearby_ghosts_restart(NearbyGhosts *nearby, uint32_t tick) {
    *nearby = (NearbyGhosts){nearby->pool, .pacer = nearby->pacer};
    ghost_set_clear(&nearby->pacer);
    ghost_set_seek(&nearby->pool, tick);
}

static bool is_in_sight(const RecordedGhost *ghost, const SceneAnimation *player) {
    SimPoint at = ghost->avatar.to;
    return ghost->avatar.over_age == 0 &&
           int_abs(at.y - player->camera.to.y) < SIM_PX(VIEW_HEIGHT / 2 - EDGE_PX) &&
           int_abs(at.x - player->camera.to.x) <= SIM_PX(VIEW_WIDTH / 2);
}

static bool is_bot(const RecordedGhost *ghost) {
    return ghost->shown.kind != GHOST_NEARBY;
}

static bool is_shown(const NearbyGhosts *nearby, const GhostSet *named,
                     const RecordedGhost *ghost) {
    bool shown = false;
    for (size_t i = 0; i < NEARBY_MAX_SHOWN; i++) {
        shown |= nearby->shown[i].ghost == ghost;
    }
    for (size_t i = 0; i < arrlenu(named->ghosts) && !shown; i++) {
        shown = named->ghosts[i]->shown.kind != GHOST_CROWD &&
                blob_equal(named->ghosts[i]->run->bytes, ghost->run->bytes);
    }
    return shown;
}

/* Of the pool's players, or of its bots. NULL if none is in sight. */
static const RecordedGhost *find_nearest(const NearbyGhosts *nearby, const GhostSet *named,
                                         const SceneAnimation *player, bool bots) {
    const RecordedGhost *nearest = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < arrlenu(nearby->pool.ghosts); i++) {
        const RecordedGhost *ghost = nearby->pool.ghosts[i];
        int64_t gap = int_abs(ghost->avatar.to.y - player->avatar.to.y);
        if (is_bot(ghost) == bots && gap < least && is_in_sight(ghost, player) &&
            !is_shown(nearby, named, ghost)) {
            nearest = ghost;
            least = gap;
        }
    }
    return nearest;
}

static float pace_of(int32_t height_px, uint32_t ticks) {
    return (float)height_px / (float)MAX(ticks, 1);
}

/* NULL if no bot climbs much higher than this. */
static Run *choose_pacer(const GhostSet *pool, const Avatar *runner) {
    Run *chosen = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < arrlenu(pool->ghosts); i++) {
        const RunResult *result = &pool->ghosts[i]->run->content.claim;
        float gap = fabsf(pace_of(result->height_px, result->height_tick) -
                          pace_of(runner->height_px, runner->tick));
        if (is_bot(pool->ghosts[i]) && gap < least &&
            result->height_px > runner->to.y / SIM_UNITS_PER_PX + PACER_LEAST_CLIMB_PX) {
            chosen = pool->ghosts[i]->run;
            least = gap;
        }
    }
    return chosen;
}

/* It takes the place of the last, which is out of sight. */
static const RecordedGhost *start_pacer(NearbyGhosts *nearby, const Avatar *runner) {
    Run *run = choose_pacer(&nearby->pool, runner);
    if (!run) {
        return NULL;
    }
    for (size_t i = 0; i < NEARBY_MAX_SHOWN; i++) {
        if (nearby->shown[i].ghost && nearby->shown[i].ghost->shown.kind == GHOST_PACER) {
            nearby->shown[i].ghost = NULL;
        }
    }
    GhostSet *set = &nearby->pacer;
    ghost_set_clear(set);
    ghost_set_append(set, run, "Pace bot", GHOST_PACER);
    while (set->ghosts[0]->avatar.to.y < runner->to.y + SIM_PX(PACER_LEAD_PX) &&
           set->tick < run->content.claim.ticks) {
        ghost_set_seek(set, set->tick + SEEK_TICKS);
    }
    return set->ghosts[0];
}

/* A free place, or else that of whoever has been out of sight longest. NULL if all are in sight. */
static NearbyGhost *find_place(NearbyGhosts *nearby) {
    NearbyGhost *place = nearby->shown;
    for (NearbyGhost *each = place; each < nearby->shown + NEARBY_MAX_SHOWN; each++) {
        if (!each->ghost) {
            return each;
        }
        place = each->unseen_ticks > place->unseen_ticks ? each : place;
    }
    return place->unseen_ticks > 0 ? place : NULL;
}

void nearby_ghosts_step(NearbyGhosts *nearby, const GhostSet *named, const SceneAnimation *player) {
    ghost_set_step(&nearby->pool);
    ghost_set_step(&nearby->pacer);
    unsigned company = 0;
    unsigned players = 0;
    for (size_t i = 0; i < arrlenu(named->ghosts); i++) {
        GhostKind kind = named->ghosts[i]->shown.kind;
        bool seen = kind != GHOST_CROWD && is_in_sight(named->ghosts[i], player);
        company += seen;
        players += seen && (kind == GHOST_RIVAL || kind == GHOST_LEADER);
    }
    for (NearbyGhost *each = nearby->shown; each < nearby->shown + NEARBY_MAX_SHOWN; each++) {
        bool seen = each->ghost && is_in_sight(each->ghost, player);
        company += seen;
        players += seen && !is_bot(each->ghost);
        each->age++;
        each->unseen_ticks = seen ? 0 : each->unseen_ticks + 1;
        each->ghost = each->unseen_ticks < LINGER_TICKS ? each->ghost : NULL;
    }
    nearby->alone_ticks = company > 0 ? 0 : nearby->alone_ticks + 1;
    NearbyGhost *place = find_place(nearby);
    if (!place || player->avatar.over_age > 0) {
        return;
    }
    const RecordedGhost *ghost =
        players < WANTED_PLAYERS ? find_nearest(nearby, named, player, false) : NULL;
    if (!ghost && company == 0) {
        ghost = find_nearest(nearby, named, player, true);
    }
    if (!ghost && nearby->alone_ticks >= PACER_AFTER_TICKS && !nearby->pool.course->sim.level) {
        nearby->alone_ticks = 0;
        ghost = start_pacer(nearby, &player->avatar);
    }
    if (ghost) {
        *place = (NearbyGhost){.ghost = ghost};
    }
}

void nearby_ghosts_list(const NearbyGhosts *nearby, SceneGhost **listed) {
    for (const NearbyGhost *each = nearby->shown; each < nearby->shown + NEARBY_MAX_SHOWN; each++) {
        if (each->ghost) {
            SceneGhost ghost = each->ghost->shown;
            ghost.faded = 1 - fminf((float)each->age / FADE_IN_TICKS, 1);
            arrput(*listed, ghost);
        }
    }
}
