#include "game/online/live_ghost.h"

#include "base/array.h"
#include "base/macros.h"

#include <string.h>

/* In ticks. */
enum {
    FIRST_DELAY = 21,
    MARGIN = 3,
    MAX_DELAY = 75,
    BURST = 120, /* more at once is a late join, or the end of an outage, and no guide to jitter */
    MAX_CATCH_UP = 60, /* further behind, it jumps */
};

#define MAX_PACE_CHANGE 0.1
#define DELAY_DECAY 0.02 /* of the time that passes */

static double clock_of(int64_t now_us) {
    return (double)now_us * SIM_TICKS_PER_SECOND / 1e6;
}

LiveGhost *live_ghost_new(uint32_t id, const char *name) {
    LiveGhost *ghost = memory_new(LiveGhost, 1);
    ghost->rival.id = id;
    MESSAGE_SET_TEXT(ghost->rival.name, name);
    return ghost;
}

void live_ghost_free(LiveGhost *ghost) {
    arrfree(ghost->spans);
    free(ghost);
}

void live_ghost_hear(LiveGhost *ghost, Inputs inputs, bool ends, int64_t now_us) {
    if (!ghost->ended && inputs.count > 0) {
        double now = clock_of(now_us);
        uint32_t before = ghost->known_ticks;
        ghost->known_ticks += (uint32_t)inputs_ticks(inputs);
        memcpy(arraddnptr(ghost->spans, inputs.count), inputs.spans, inputs.count);

        double on_time = now - ghost->known_ticks;
        if (before == 0 || ghost->known_ticks - before > BURST) {
            ghost->start = on_time + FIRST_DELAY;
        } else {
            double needed = now - before + MARGIN;
            double decayed = ghost->start - DELAY_DECAY * (now - ghost->heard_at);
            ghost->start = MIN(MAX(needed, decayed), on_time + MAX_DELAY);
        }
        ghost->heard_at = now;
    }
    ghost->ended |= ends || ghost->known_ticks >= SIM_MAX_TICKS;
}

static void advance_position(LiveGhost *ghost, double now, bool is_new) {
    double passed = is_new ? 0 : now - ghost->moved_at;
    double behind = (now - ghost->start) - (ghost->position + passed);
    double change = MAX_PACE_CHANGE * passed;
    if (behind > MAX_CATCH_UP || is_new) {
        ghost->position += passed + behind;
    } else if (ghost->position > 0 || behind + passed > 0) {
        ghost->position += passed + CLAMP(behind, -change, change);
    }
    ghost->position = CLAMP(ghost->position, 0, ghost->known_ticks);
    ghost->moved_at = now;
}

void live_ghost_move(LiveGhost *ghost, const SimCourse *course, int64_t now_us) {
    Playback *playback = &ghost->playback;
    LiveRival *rival = &ghost->rival;
    bool is_new = course != playback->course;
    playback->course = course;
    playback->inputs = (Inputs){.spans = ghost->spans, .count = arrlenu(ghost->spans)};
    if (!course) {
        return;
    }
    if (is_new) {
        playback_start(playback, course, playback->inputs);
        rival->previous = rival->state = playback->state;
    }
    advance_position(ghost, clock_of(now_us), is_new);
    uint32_t tick = (uint32_t)ghost->position;
    tick += tick < ghost->position;
    if (tick > playback->state.tick && !sim_is_over(&playback->state)) {
        playback_seek(playback, tick - 1);
        rival->previous = playback->state;
        playback_step(playback, NULL);
        rival->state = playback->state;
    }
    rival->blend = CLAMP(ghost->position + 1 - rival->state.tick, 0, 1);
    rival->finished = rival->blend == 1 &&
                      (sim_is_over(&rival->state) || (ghost->ended && tick == ghost->known_ticks));
}
