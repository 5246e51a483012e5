/* What the bots share about skill. */
#pragma once

#include "bot/bot.h"

enum {
    /* One more skill, for the diamond medal of classic and rush: an expert who never slips. */
    BOT_FLAWLESS_SKILL = BOT_MAX_SKILL + 1
};

/* The figure for a skill, on the straight line from a beginner's to an expert's. */
static inline int32_t skill_scale(unsigned skill, int32_t beginner, int32_t expert) {
    int32_t steps = (int32_t)(skill < BOT_MAX_SKILL ? skill : BOT_MAX_SKILL) - BOT_MIN_SKILL;
    return beginner + (expert - beginner) * steps / (BOT_MAX_SKILL - BOT_MIN_SKILL);
}
