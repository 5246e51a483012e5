/* What the bots share about skill. */
#pragma once

#include "bot/bot.h"
#include "sim/random.h"

enum {
    /* One more skill, for the diamond medal of classic and rush: an expert who never slips. */
    BOT_FLAWLESS_SKILL = BOT_MAX_SKILL + 1,
    SKILL_TIMINGS = 4, /* of one jump in a tower, each of which may be out */
    SKILL_SLIP_FACTOR = 4
};

/* The figure for a skill, on the straight line from a beginner's to an expert's. */
static inline int32_t skill_scale(unsigned skill, int32_t beginner, int32_t expert) {
    int32_t steps = (int32_t)(skill < BOT_MAX_SKILL ? skill : BOT_MAX_SKILL) - BOT_MIN_SKILL;
    return beginner + (expert - beginner) * steps / (BOT_MAX_SKILL - BOT_MIN_SKILL);
}

/* Each timing is out by up to `wobble_ticks`, or after a slip by far more. */
static inline void skill_roll_errors(uint64_t *random, int32_t wobble_ticks, int32_t slip_percent,
                                     int32_t ticks[SKILL_TIMINGS]) {
    int32_t most = wobble_ticks * (random_chance(random, slip_percent) ? SKILL_SLIP_FACTOR : 1);
    for (int i = 0; i < SKILL_TIMINGS; i++) {
        ticks[i] = random_between(random, 0, most);
        ticks[i] -= random_between(random, 0, most);
    }
}
