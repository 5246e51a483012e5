#include "bot/bot.h"

#include "base/text.h"
#include "bot/ascent_bot.h"
#include "bot/level_bot.h"
#include "bot/tower_bot.h"

#include <assert.h>

static Run *play_level(Course *course, BotStyle style) {
    LevelBotSkill skill = level_bot_skill(style.skill);
    AUTO_CLEAR(RouteSolution) solution =
        route_solution_find(course, skill.daring, ROUTE_DEFAULT_BUDGET);
    uint64_t seed = style.variant * (BOT_MAX_SKILL + 1) + style.skill;
    return level_bot_play(course, &solution, skill, seed, style.max_ticks);
}

Run *bot_play(Course *course, BotStyle style) {
    assert(style.skill >= BOT_MIN_SKILL && style.skill <= BOT_MAX_SKILL);
    style.max_ticks = style.max_ticks ? style.max_ticks : SIM_MAX_TICKS;
    AUTO_FREE char *player = text_format("Skill %u bot", style.skill);
    AUTO(Run) run = course->sim.level                 ? play_level(course, style)
                    : course->sim.mode == MODE_ASCENT ? ascent_bot_play(course, style)
                                                      : tower_bot_play(course, style);
    return run_with_player(run, player);
}
