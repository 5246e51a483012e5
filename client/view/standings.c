#include "view/standings.h"

static int64_t own_order(const Scene *scene) {
    return scene->course->level ? scene->state->tick : -(int64_t)scene->state->height_px;
}

static int64_t order_of(const Scene *scene, const SceneGhost *ghost) {
    if (!scene->course->level) {
        return -(int64_t)ghost->figure->height_px;
    }
    if (ghost->finish_ticks > 0) {
        return ghost->finish_ticks;
    }
    return ghost->figure->end == END_GOAL ? ghost->figure->tick : STANDING_UNKNOWN;
}

/* The runner wins ties, and ghosts that tie keep the scene's order. */
static bool is_ahead(Standing a, Standing b) {
    if (a.order != b.order) {
        return a.order < b.order;
    }
    return b.ghost && (!a.ghost || a.ghost < b.ghost);
}

static Standing standing_of(const Scene *scene, const SceneGhost *ghost) {
    return (Standing){ghost, ghost ? order_of(scene, ghost) : own_order(scene), 0};
}

static size_t place_of(const Scene *scene, Standing standing) {
    size_t place = 1 + is_ahead(standing_of(scene, NULL), standing);
    for (size_t i = 0; i < scene->ghost_count; i++) {
        place += is_ahead(standing_of(scene, &scene->ghosts[i]), standing);
    }
    return place;
}

size_t scene_place(const Scene *scene) {
    return place_of(scene, standing_of(scene, NULL));
}

/* The named ghost just ahead of a standing, or just behind it. */
static Standing neighbour(const Scene *scene, Standing of, bool ahead) {
    Standing best = {0};
    for (size_t i = 0; i < scene->ghost_count; i++) {
        const SceneGhost *ghost = &scene->ghosts[i];
        if (ghost->kind == GHOST_CROWD || ghost == of.ghost) {
            continue;
        }
        Standing other = standing_of(scene, ghost);
        if (is_ahead(other, of) == ahead && (!best.ghost || is_ahead(best, other) == ahead)) {
            best = other;
        }
    }
    return best;
}

size_t standings_ladder(const Scene *scene, Standing rows[LADDER_ROWS]) {
    Standing around[2 * LADDER_ROWS];
    size_t first = LADDER_ROWS;
    size_t last = LADDER_ROWS;
    around[first] = standing_of(scene, NULL);
    for (unsigned turn = 0; turn < 2 * LADDER_ROWS && last - first + 1 < LADDER_ROWS; turn++) {
        bool ahead = turn % 2 == 0;
        Standing next = neighbour(scene, around[ahead ? first : last], ahead);
        if (next.ghost) {
            around[ahead ? --first : ++last] = next;
        }
    }
    for (size_t i = first; i <= last; i++) {
        rows[i - first] = around[i];
        rows[i - first].place = place_of(scene, around[i]);
    }
    return last - first + 1;
}

const SceneGhost *standings_nearest(const Scene *scene, int64_t *gap) {
    Standing own = standing_of(scene, NULL);
    Standing ahead = neighbour(scene, own, true);
    Standing nearest = neighbour(scene, own, false);
    if (!nearest.ghost || nearest.order == STANDING_UNKNOWN ||
        (!scene->course->level && ahead.ghost &&
         own.order - ahead.order < nearest.order - own.order)) {
        nearest = ahead;
    }
    *gap = nearest.order - own.order;
    return nearest.ghost;
}
