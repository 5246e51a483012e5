#include "bot/bot.h"

#include "bot/climber.h"
#include "route/racer.h"

#include <assert.h>
#include <stdlib.h>

const char *const bot_medal_names[] = {"bronze", "silver", "gold"};

Run *bot_play(Course *course, BotStyle style) {
    assert(style.skill >= BOT_MIN_SKILL && style.skill <= BOT_MAX_SKILL);
    AUTO_FREE char *player = text_format("Skill %u bot", style.skill);
    AUTO(Run)
    run = course->sim.mode == MODE_LEVEL
              ? racer_play(course, style.skill, style.variant, style.max_ticks)
              : climber_play(course, style);
    return run_with_player(run, player);
}

static int compare_heights(const void *a, const void *b) {
    return (*(Run *const *)a)->content.claim.height_px -
           (*(Run *const *)b)->content.claim.height_px;
}

/* A medal should not come cheap because its bot slipped early, so the bot gets a few more goes. */
static Run *climb_for_medal(Course *course, Medal medal) {
    enum {
        GOES = 4
    };
    /* With a tide, `seconds` is a fair go at that skill. Without one a careful bot would climb all
     * day, so it stops there. */
    static const struct {
        unsigned skill;
        uint32_t seconds;
    } medals[MEDAL_COUNT] = {{1, 40}, {4, 100}, {8, 180}};

    uint32_t fair_ticks = medals[medal].seconds * SIM_TICKS_PER_SECOND;
    bool has_tide = course->sim.rules->towers[course->sim.mode].tide != NULL;
    BotStyle style = {medals[medal].skill, 0, has_tide ? SIM_MAX_TICKS : fair_ticks};
    Run *run = climber_play(course, style);
    while (run->content.claim.ticks < fair_ticks && ++style.variant < GOES) {
        run_unref(run);
        run = climber_play(course, style);
    }
    return run;
}

void bot_play_medals(Course *course, Run *runs[MEDAL_COUNT]) {
    static const char *const players[MEDAL_COUNT] = {"Bronze bot", "Silver bot", "Gold bot"};
    if (course->sim.mode == MODE_LEVEL) {
        racer_medals(course, runs);
    } else {
        for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
            runs[medal] = climb_for_medal(course, medal);
        }
        qsort(runs, MEDAL_COUNT, sizeof *runs, compare_heights);
    }
    for (int i = 0; i < MEDAL_COUNT; i++) {
        AUTO(Run) unnamed = runs[i];
        runs[i] = run_with_player(unnamed, players[i]);
    }
}
