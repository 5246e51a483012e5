/* The bot for levels. It presses the keys of a route as a person would: a little off, with stops to
 * look ahead, and with slips that it needs time to notice. Any thread. */
#pragma once

#include "bot/bot.h"
#include "route/route.h"

typedef struct {
    Daring daring;
    uint32_t greed_percent, press_ticks, stunt_ticks; /* see SearchOptions */
    int32_t reaction_ticks;                           /* to start, and to notice a slip */
    uint32_t patience_moves; /* under rules 2: that it searches for, before any route will do */
    int32_t most_off_ticks;  /* by which a change of keys is early or late */
    int32_t slip_percent;    /* that a change is off even though that spoils the route */
    int32_t stop_percent;    /* that it stops to look, at each change of keys on a floor */
    int32_t stop_ticks;      /* on average */
} LevelBotSkill;

/* From BOT_MIN_SKILL to BOT_MAX_SKILL. */
LevelBotSkill level_bot_skill(unsigned number);

/* The run has no label. With `slip_percent` 0 it reaches the goal, given the time. With no route in
 * the solution it stands at the start. */
Run *level_bot_play(Course *course, const RouteSolution *solution, LevelBotSkill skill,
                    uint64_t seed, uint32_t max_ticks);
