/* Players that only press keys, with a person's reaction times and slips. */
#pragma once

#include "replay/run.h"

enum {
    BOT_MIN_SKILL = 1,
    BOT_MAX_SKILL = 10
};

typedef struct {
    unsigned skill;
    uint64_t variant;   /* each plays differently */
    uint32_t max_ticks; /* it stops here if still going; 0 sets no limit */
} BotStyle;

/* The same course and style give the same run. Any thread. A level run may fall short of the goal:
 * by a slip into a pit that loses, at `max_ticks`, or because no route is known. */
Run *bot_play(Course *course, BotStyle style);

typedef enum {
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD,
    MEDAL_DIAMOND, /* a near-perfect line */
    MEDAL_COUNT
} Medal;
extern const char *const bot_medal_names[MEDAL_COUNT];

/* The runs to beat for each medal, labelled as bots. No medal is easier than the one before it. On
 * a level with no known route they fall short of the goal: see result_is_ranked(). */
void bot_play_medals(Course *course, Run *runs[MEDAL_COUNT]);

/* On a tower the same can be had a bot at a time, of which bronze is by far the quickest. A bot may
 * outclimb a better one, so ranking puts the first `count` runs in order, and labels them. */
Run *bot_climb_for_medal(Course *course, Medal medal);
void bot_rank_medals(Run *runs[], size_t count);
