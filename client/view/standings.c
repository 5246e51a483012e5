#include "view/standings.h"

#include "base/memory.h"
#include "sim/integer.h"

/* The time of a ghost that has already beaten a runner who has not finished, or 0. */
static uint32_t winning_ticks(const Scene *scene, const Avatar *avatar) {
    const SimState *own = scene->state;
    bool has_ended = sim_is_over(own) || scene->out_of_keys;
    bool too_late = own->end != END_GOAL && (own->tick > avatar->tick || has_ended);
    return too_late && avatar->end == END_GOAL ? avatar->tick : 0;
}

static int64_t ticks_behind(const Scene *scene, const SceneGhost *ghost, bool has_won) {
    const Avatar *avatar = ghost->avatar;
    const Avatar *own = &scene->animation->avatar;
    uint32_t finish = avatar->end == END_GOAL ? avatar->tick : ghost->finish_ticks;
    int64_t untimed = avatar->progress > own->progress ? -STANDING_UNKNOWN : STANDING_UNKNOWN;
    if (scene->state->end == END_GOAL && finish > 0) {
        return (int64_t)finish - scene->state->tick;
    }
    int64_t lag = 0;
    bool is_timed = path_history_lag(&own->path, &avatar->path, &lag);
    if (scene->state->end == END_GOAL) {
        return ghost->undecided && is_timed && lag >= 0 ? lag : STANDING_UNKNOWN;
    }
    if (has_won) {
        return is_timed && lag < 0 ? lag : -STANDING_UNKNOWN;
    }
    /* All were at the start on tick 0, so whoever still waits there would tie with everybody. */
    if ((own->tick == 0) != (avatar->tick == 0)) {
        return untimed;
    }
    if (is_timed) {
        return lag;
    }
    return avatar->end == END_GOAL ? (int64_t)finish - scene->state->tick : untimed;
}

static StandingsRow row_of(const Scene *scene, const SceneGhost *ghost) {
    StandingsRow row = {ghost, .winning_ticks = winning_ticks(scene, ghost->avatar)};
    row.behind = scene->course->level ? ticks_behind(scene, ghost, row.winning_ticks > 0)
                                      : (int64_t)scene->state->height_px - ghost->avatar->height_px;
    return row;
}

/* Only ghosts that cannot be timed go by progress, so no place contradicts a gap that is shown. */
static bool is_ahead(StandingsRow row, StandingsRow other) {
    if (other.winning_ticks > 0 || row.winning_ticks > 0) {
        return other.winning_ticks == 0 ||
               (row.winning_ticks > 0 && row.winning_ticks < other.winning_ticks);
    }
    bool untimed = row.behind == other.behind && int_abs(row.behind) == STANDING_UNKNOWN;
    return untimed ? row.ghost->avatar->progress > other.ghost->avatar->progress
                   : row.behind < other.behind;
}

static void add_row(Standings *standings, StandingsRow standing) {
    size_t row = standings->count++;
    for (; row > 0 && is_ahead(standing, standings->rows[row - 1]); row--) {
        standings->rows[row] = standings->rows[row - 1];
    }
    standings->rows[row] = standing;
    standings->own += standing.behind < 0;
}

Standings standings_of(const Scene *scene) {
    Standings standings = {.count = 1};
    AUTO_FREE int32_t *unlisted = memory_new(int32_t, scene->ghost_count); /* px behind */
    size_t unlisted_count = 0;
    for (size_t i = 0; i < scene->ghost_count; i++) {
        const SceneGhost *ghost = &scene->ghosts[i];
        if (ghost->kind == GHOST_PACER) {
            continue;
        }
        if (ghost->kind != GHOST_CROWD && standings.count < STANDINGS_MAX) {
            add_row(&standings, row_of(scene, ghost));
        } else if (!scene->course->level) {
            unlisted[unlisted_count++] = (int32_t)row_of(scene, ghost).behind;
        }
    }
    for (size_t row = 0; row < standings.count; row++) {
        uint32_t ahead = 0;
        for (size_t i = 0; i < unlisted_count; i++) {
            ahead += unlisted[i] < (int32_t)standings.rows[row].behind;
        }
        standings.rows[row].place = row + 1 + ahead;
    }
    return standings;
}

size_t scene_place(const Scene *scene) {
    Standings standings = standings_of(scene);
    return standings.rows[standings.own].place;
}

const StandingsRow *standings_nearest(const Standings *standings) {
    const StandingsRow *nearest = NULL;
    int64_t gap = STANDING_UNKNOWN;
    for (size_t row = 0; row < standings->count; row++) {
        if (row != standings->own && int_abs(standings->rows[row].behind) < gap) {
            nearest = &standings->rows[row];
            gap = int_abs(nearest->behind);
        }
    }
    return nearest;
}
