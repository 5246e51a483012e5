#include "bot/bot.h"

#include "bot/climber.h"
#include "route/racer.h"

#include <stdlib.h>

const char *const bot_medal_names[] = {"bronze", "silver", "gold"};

Run *bot_play(Course *course, BotStyle style) {
    g_assert(style.skill >= BOT_MIN_SKILL && style.skill <= BOT_MAX_SKILL);
    g_autofree char *player = g_strdup_printf("Skill %u bot", style.skill);
    g_autoptr(Run) run = course->sim.mode == MODE_LEVEL
                             ? racer_play(course, style.skill, style.variant, style.max_ticks)
                             : climber_play(course, style);
    return run_with_player(run, player);
}

static int compare_heights(const void *a, const void *b) {
    return (*(Run *const *)a)->content.claim.height_px -
           (*(Run *const *)b)->content.claim.height_px;
}

static void climb_for_medals(Course *course, Run *runs[MEDAL_COUNT]) {
    /* Without a tide a careful bot would climb all day, so it is given a time to stop at. */
    static const struct {
        unsigned skill;
        uint32_t seconds_without_tide;
    } medals[MEDAL_COUNT] = {{2, 60}, {5, 90}, {8, 150}};

    bool has_tide = course->sim.rules->towers[course->sim.mode].tide != NULL;
    for (int i = 0; i < MEDAL_COUNT; i++) {
        uint32_t ticks = medals[i].seconds_without_tide * SIM_TICKS_PER_SECOND;
        runs[i] =
            climber_play(course, (BotStyle){medals[i].skill, 0, has_tide ? SIM_MAX_TICKS : ticks});
    }
    qsort(runs, MEDAL_COUNT, sizeof *runs, compare_heights); /* a better bot can have a bad day */
}

void bot_play_medals(Course *course, Run *runs[MEDAL_COUNT]) {
    static const char *const players[MEDAL_COUNT] = {"Bronze bot", "Silver bot", "Gold bot"};
    if (course->sim.mode == MODE_LEVEL) {
        racer_medals(course, runs);
    } else {
        climb_for_medals(course, runs);
    }
    for (int i = 0; i < MEDAL_COUNT; i++) {
        g_autoptr(Run) unnamed = runs[i];
        runs[i] = run_with_player(unnamed, players[i]);
    }
}
