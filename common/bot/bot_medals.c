#include "bot/bot_medals.h"

#include "base/embedded.h"
#include "base/text.h"
#include "bot/ascent_bot.h"
#include "bot/level_bot.h"
#include "bot/skill.h"
#include "bot/tower_bot.h"
#include "replay/recorder.h"
#include "route/best_line.h"
#include "sim/integer.h"

const char *const bot_medal_names[] = {"bronze", "silver", "gold", "diamond"};

extern const EmbeddedFile bot_kept_medals[];

enum {
    PAR_TRIES = 4,
    PACE_TRIES = 12,
    DIAMOND_GREED_PERCENT = 110,
    DIAMOND_TRIES = 12,      /* under rules 2, where each is planned a stretch at a time */
    DIAMOND_LINE_WIDTH = 250 /* twice this climbs 3% faster, for twice the work */
};

typedef struct {
    unsigned skill;
    uint32_t slower_percent; /* than the next better run, which for gold is the par */
} MedalPace;

/* Bronze takes the safe route at leisure, silver takes it cleanly, and gold takes the risks. */
static const MedalPace PACES[MEDAL_DIAMOND] = {{2, 35}, {6, 20}, {9, 4}};

static uint32_t ticks_of(const Run *run) {
    return run->content.claim.ticks;
}

static LevelBotSkill without_slips(unsigned number) {
    LevelBotSkill skill = level_bot_skill(number);
    skill.slip_percent = 0;
    return skill;
}

/* Keeps whichever run's time is nearer to `aim`. */
static void keep_nearer(Run **kept, Run *run, uint32_t aim) {
    if (!*kept || int_abs((int64_t)ticks_of(run) - aim) < int_abs((int64_t)ticks_of(*kept) - aim)) {
        RELEASE(*kept, run_unref);
        *kept = run_ref(run);
    }
}

/* The fastest of a few tries. */
static Run *play_best(Course *course, const RouteSolution *solution, LevelBotSkill skill,
                      unsigned tries) {
    Run *best = NULL;
    for (uint64_t seed = 0; seed < tries; seed++) {
        AUTO(Run) run = level_bot_play(course, solution, skill, seed, SIM_MAX_TICKS);
        if (run->content.claim.end == END_GOAL || !solution->run) {
            keep_nearer(&best, run, 0);
        }
    }
    return best ? best : run_ref(solution->run);
}

/* The same keys after a wait, where the start lets a runner wait. Otherwise the run itself. */
static Run *delayed(Run *run, uint32_t ticks) {
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
    recorder_hold(recorder, KEYS_NONE, ticks, NULL);
    recorder_feed(recorder, run->content.inputs, SIM_MAX_TICKS);
    return recorder_state(recorder)->end == END_GOAL ? recorder_run(recorder, NULL) : run_ref(run);
}

/* Lengthens or shortens its stops to come near its pace. */
static Run *play_paced(const RouteSolution *solution, MedalPace pace, Run *better) {
    uint32_t gap = ticks_of(better) * pace.slower_percent / 100 + 1;
    uint32_t aim = ticks_of(better) + gap;
    LevelBotSkill skill = without_slips(pace.skill);
    Run *nearest = NULL;
    for (uint64_t seed = 0; seed < PACE_TRIES; seed++) {
        AUTO(Run) run = level_bot_play(better->course, solution, skill, seed, SIM_MAX_TICKS);
        if (ticks_of(run) >= aim - gap / 2 && run->content.claim.end == END_GOAL) {
            keep_nearer(&nearest, run, aim);
        }
        /* These runs cost more under rules 2, so near enough will do. */
        if (nearest && better->course->sim.rules->extended &&
            int_abs((int64_t)ticks_of(nearest) - aim) < gap / 4) {
            break;
        }
        skill.stop_ticks += (ticks_of(run) < aim ? 1 : -1) * skill.stop_ticks / 5;
    }
    return nearest ? nearest : delayed(better, gap);
}

/* It looks harder for the fastest route than an expert does, and presses each key on time. */
static Run *play_diamond(const RouteSolution *solution, Run *par) {
    LevelBotSkill skill = without_slips(BOT_MAX_SKILL);
    skill.greed_percent = DIAMOND_GREED_PERCENT;
    skill.press_ticks = 1;
    skill.most_off_ticks = 0;
    unsigned tries = par->course->sim.rules->extended ? DIAMOND_TRIES : PAR_TRIES;
    Run *best = play_best(par->course, solution, skill, tries);
    keep_nearer(&best, par, 0);
    return best;
}

bool bot_medals_make(Course *course, Run *runs[MEDAL_COUNT]) {
    Daring daring = level_bot_skill(BOT_MAX_SKILL).daring;
    AUTO_CLEAR(RouteSolution) solution = route_solution_find(course, daring, ROUTE_DEFAULT_BUDGET);
    bool found = solution.verdict == ROUTE_FOUND;
    AUTO(Run) par = play_best(course, &solution, without_slips(BOT_MAX_SKILL), PAR_TRIES);
    runs[MEDAL_DIAMOND] = play_diamond(&solution, par);
    Run *better = par;
    for (unsigned medal = MEDAL_DIAMOND; medal-- > 0;) {
        if (found && level_bot_skill(PACES[medal].skill).daring != daring) {
            daring = level_bot_skill(PACES[medal].skill).daring;
            route_solution_clear(&solution);
            solution = route_solution_find(course, daring, ROUTE_DEFAULT_BUDGET);
        }
        runs[medal] = found ? play_paced(&solution, PACES[medal], better) : run_ref(par);
        better = runs[medal];
    }
    return found;
}

char *bot_medals_file_name(const Course *course, Medal medal) {
    return text_format("%s-%s.run", course->record.level_name, bot_medal_names[medal]);
}

bool bot_medals_load(Course *course, Run *runs[MEDAL_COUNT]) {
    bool has_all = true;
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        AUTO_FREE char *name = bot_medals_file_name(course, medal);
        const EmbeddedFile *file = embedded_find(bot_kept_medals, name);
        AUTO(Blob) content = file ? blob_copy(file->data, file->size) : NULL;
        runs[medal] = content ? run_new_on(course, content, NULL, NULL) : NULL;
        has_all &= runs[medal] != NULL;
    }
    for (Medal medal = 0; !has_all && medal < MEDAL_COUNT; medal++) {
        RELEASE(runs[medal], run_unref);
    }
    return has_all;
}

static int compare_heights(const void *a, const void *b) {
    return (*(Run *const *)a)->content.claim.height_px -
           (*(Run *const *)b)->content.claim.height_px;
}

/* A medal should not come cheap because its bot slipped early, so the bot gets a few more tries. */
Run *bot_climb_for_medal(Course *course, Medal medal) {
    enum {
        TRIES = 4
    };
    /* With a tide, `seconds` is a typical run at that skill. Without one a careful bot would climb
     * all day, so it stops there. */
    static const struct {
        unsigned skill;
        uint32_t seconds, ascent_seconds;
    } medals[MEDAL_COUNT] = {
        {1, 40, 30}, {4, 100, 55}, {8, 180, 100}, {BOT_FLAWLESS_SKILL, 200, 0}};

    bool is_ascent = course->sim.mode == MODE_ASCENT;
    if (is_ascent && medal == MEDAL_DIAMOND) {
        return best_line_play(course, DIAMOND_LINE_WIDTH);
    }
    Run *(*play)(Course *, BotStyle) = is_ascent ? ascent_bot_play : tower_bot_play;
    uint32_t typical_ticks =
        (is_ascent ? medals[medal].ascent_seconds : medals[medal].seconds) * SIM_TICKS_PER_SECOND;
    bool has_tide = course->sim.rules->towers[course->sim.mode].tide != NULL;
    BotStyle style = {medals[medal].skill, 0, has_tide ? SIM_MAX_TICKS : typical_ticks};
    Run *run = play(course, style);
    while (run->content.claim.ticks < typical_ticks && ++style.variant < TRIES) {
        run_unref(run);
        run = play(course, style);
    }
    return run;
}

void bot_rank_medals(Run *runs[], size_t count) {
    static const char *const players[MEDAL_COUNT] = {"Bronze bot", "Silver bot", "Gold bot",
                                                     "Diamond bot"};
    if (runs[0]->course->sim.mode != MODE_LEVEL) {
        qsort(runs, count, sizeof *runs, compare_heights);
    }
    for (size_t i = 0; i < count; i++) {
        AUTO(Run) unnamed = runs[i];
        runs[i] = run_with_player(unnamed, players[i]);
    }
}

void bot_play_medals(Course *course, Run *runs[MEDAL_COUNT]) {
    if (course->sim.mode != MODE_LEVEL) {
        for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
            runs[medal] = bot_climb_for_medal(course, medal);
        }
    } else if (!bot_medals_load(course, runs)) {
        bot_medals_make(course, runs);
    }
    bot_rank_medals(runs, MEDAL_COUNT);
}
