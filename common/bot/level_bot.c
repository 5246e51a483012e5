#include "bot/level_bot.h"

#include "base/array.h"
#include "base/macros.h"
#include "bot/skill.h"
#include "replay/recorder.h"

#include <assert.h>

enum {
    DARING_SKILL = 7,
    LEAST_HOLD_TICKS = 3, /* nobody taps a key for less */
    GLANCE_TICKS = 45,    /* a long hold has a chance of a stop this often */
    REPLAN_BUDGET = 500 * 1000,
    WHOLE_RUN_BUDGET = ROUTE_DEFAULT_BUDGET,
    MAX_TIMES_LOST = 4,
    LOST_TICKS = 30,
    /* Under rules 2 a small change alters all that follows, so it plans only a stretch at a time,
     * and plans on before that runs out. */
    HORIZON_TICKS = 150,
    PLAN_ON_TICKS = 50,
    ANY_WAY_GREED_PERCENT = 600,
    SETBACK_TICKS = 20, /* a route that ends no further back than this is as good */
};

typedef struct {
    const SimCourse *course;
    const RouteSolution *solution;
    LevelBotSkill skill;
    Recorder *recorder;
    uint32_t max_ticks;
    uint64_t random;
    uint64_t moves; /* spent on thinking */
    KeyHold *route; /* what it means to press; the first hold comes next */
    uint32_t aim;   /* of a route that ends short of the goal: the ticks that are left there */
} LevelBot;

LevelBotSkill level_bot_skill(unsigned number) {
    assert(number >= BOT_MIN_SKILL && number <= BOT_MAX_SKILL);
    return (LevelBotSkill){
        .daring = number >= DARING_SKILL ? DARING_MUCH : DARING_LITTLE,
        .greed_percent = (uint32_t)skill_scale(number, 200, 125),
        .press_ticks = (uint32_t)skill_scale(number, 8, 2),
        .stunt_ticks = (uint32_t)skill_scale(number, 6, 0),
        .patience_moves = (uint32_t)skill_scale(number, 10, 100) * 1000,
        .reaction_ticks = skill_scale(number, 27, 11),
        .most_off_ticks = skill_scale(number, 10, 2),
        .slip_percent = skill_scale(number, 20, 2),
        .stop_percent = skill_scale(number, 80, 0),
        .stop_ticks = skill_scale(number, 40, 12),
    };
}

static const SimState *state_of(const LevelBot *bot) {
    return recorder_state(bot->recorder);
}

static bool is_done(const LevelBot *bot) {
    return sim_is_over(state_of(bot)) || state_of(bot)->tick >= bot->max_ticks;
}

static void press(LevelBot *bot, KeyHold hold) {
    uint32_t ticks_left = bot->max_ticks - state_of(bot)->tick;
    recorder_hold(bot->recorder, hold.keys, MIN(hold.ticks, ticks_left), NULL);
}

/* The ticks that are left after a route: 0 at the goal, and UINT32_MAX if it goes wrong. */
static uint32_t ticks_after(const LevelBot *bot, const SimState *from, const KeyHold *route) {
    SimState state = *from;
    for (size_t i = 0; i < arrlenu(route); i++) {
        sim_advance(&state, bot->course, route[i].keys, route[i].ticks, NULL);
    }
    if (state.end == END_GOAL) {
        return 0;
    }
    return bot->course->rules->extended ? a_star_ticks_from_rest(bot->solution->heuristic, &state)
                                        : UINT32_MAX;
}

static bool finishes(const LevelBot *bot, const SimState *from, const KeyHold *route) {
    return ticks_after(bot, from, route) <= (bot->aim > 0 ? bot->aim + SETBACK_TICKS : 0);
}

static KeyHold *search(LevelBot *bot, const SimState *from, SearchOptions options, uint64_t moves) {
    MoveBudget budget = {.limit = MIN(moves, WHOLE_RUN_BUDGET - bot->moves)};
    KeyHold *route = a_star_search(bot->solution->heuristic, from, options, &budget);
    bot->moves += budget.spent;
    return route;
}

/* Searches for a new route from a state, and takes it if there is one. */
static bool replan(LevelBot *bot, const SimState *from, bool reckless) {
    bool extended = bot->course->rules->extended;
    SearchOptions options = {.greed_percent = bot->skill.greed_percent,
                             .press_ticks = bot->skill.press_ticks,
                             .seed = random_next(&bot->random),
                             .reckless = reckless,
                             .stunt_ticks = bot->skill.stunt_ticks,
                             .horizon_ticks = extended ? HORIZON_TICKS : 0};
    KeyHold *route =
        search(bot, from, options, extended ? bot->skill.patience_moves : REPLAN_BUDGET);
    /* The heuristic knows nothing of what presses and stunts cost. So where they cannot be
     * avoided, a search tries all else first, unless it is greedy. */
    if (!route && extended) {
        options.greed_percent = ANY_WAY_GREED_PERCENT;
        route = search(bot, from, options, REPLAN_BUDGET);
    }
    if (route) {
        arrfree(bot->route);
        bot->route = route;
        bot->aim = ticks_after(bot, from, route);
    }
    return route != NULL;
}

/* From wherever it is. False if it stays lost. */
static bool find_way(LevelBot *bot) {
    for (int lost = 0; lost < MAX_TIMES_LOST && !is_done(bot); lost++) {
        if (replan(bot, state_of(bot), false) || replan(bot, state_of(bot), true)) {
            return true;
        }
        press(bot, (KeyHold){KEYS_NONE, LOST_TICKS});
    }
    return false;
}

/* False if its route has run out, and it finds no other. */
static bool plan_on(LevelBot *bot) {
    uint32_t planned = 0;
    for (size_t i = 0; i < arrlenu(bot->route); i++) {
        planned += bot->route[i].ticks;
    }
    if (planned == 0) {
        return find_way(bot);
    }
    if (bot->aim > 0 && planned - bot->route[0].ticks < PLAN_ON_TICKS) {
        replan(bot, state_of(bot), false);
    }
    return true;
}

/* Lets go of the keys for a while, if it is on a floor and can go on afterwards. */
static void stop_to_look(LevelBot *bot, int32_t ticks) {
    SimState after = *state_of(bot);
    bool stays = after.body.on_ground;
    sim_advance(&after, bot->course, KEYS_NONE, (uint32_t)ticks, NULL);
    stays &= after.body.on_ground && after.body.y == state_of(bot)->body.y;
    if (stays && (finishes(bot, &after, bot->route) || replan(bot, &after, false))) {
        press(bot, (KeyHold){KEYS_NONE, (uint32_t)ticks});
    }
}

/* Goes on with a spoilt route until it notices, and then looks for another. */
static bool recover(LevelBot *bot) {
    uint32_t unaware = bot->route[0].ticks + (uint32_t)bot->skill.reaction_ticks;
    for (size_t i = 0; i < arrlenu(bot->route) && unaware > 0; i++) {
        KeyHold hold = bot->route[i];
        press(bot, (KeyHold){hold.keys, MIN(hold.ticks, unaware)});
        unaware -= MIN(hold.ticks, unaware);
    }
    return find_way(bot);
}

static int32_t spare_ticks(const LevelBotSkill *skill, const KeyHold *hold) {
    return CLAMP((int32_t)hold->ticks - LEAST_HOLD_TICKS, 0, skill->most_off_ticks);
}

static void move_ticks(KeyHold *to, KeyHold *from, int32_t ticks) {
    to->ticks += (uint32_t)ticks;
    from->ticks -= (uint32_t)ticks;
}

/* Makes the next change of keys early or late. False if that is a slip, which spoils the route. */
static bool mistime(LevelBot *bot) {
    if (arrlenu(bot->route) < 2) {
        return true;
    }
    KeyHold *now = &bot->route[0];
    /* A tap of jump moves as a whole. */
    KeyHold *later = now + (arrlenu(bot->route) > 2 && (now[1].keys & KEYS_JUMP) ? 2 : 1);
    int32_t late = random_between(&bot->random, -spare_ticks(&bot->skill, now),
                                  spare_ticks(&bot->skill, later));
    move_ticks(now, later, late);
    if (late == 0 || finishes(bot, state_of(bot), bot->route)) {
        return true;
    }
    if (random_chance(&bot->random, bot->skill.slip_percent)) {
        return false;
    }
    move_ticks(now, later, -late);
    return true;
}

/* False if it gives up. */
static bool play_hold(LevelBot *bot) {
    const LevelBotSkill *skill = &bot->skill;
    if (!plan_on(bot)) {
        return false;
    }
    if (random_chance(&bot->random, skill->stop_percent)) {
        stop_to_look(
            bot, random_between(&bot->random, skill->stop_ticks / 2, skill->stop_ticks * 3 / 2));
    }
    KeyHold *hold = &bot->route[0];
    if (hold->ticks >= 2 * GLANCE_TICKS) {
        press(bot, (KeyHold){hold->keys, GLANCE_TICKS});
        hold->ticks -= GLANCE_TICKS;
        return true;
    }
    if (!mistime(bot)) {
        return recover(bot);
    }
    press(bot, *hold);
    arrdel(bot->route, 0);
    return true;
}

Run *level_bot_play(Course *course, const RouteSolution *solution, LevelBotSkill skill,
                    uint64_t seed, uint32_t max_ticks) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    if (solution->verdict == ROUTE_FOUND) {
        LevelBot bot = {.course = &course->sim,
                        .solution = solution,
                        .skill = skill,
                        .recorder = recorder,
                        .max_ticks = max_ticks,
                        .random = random_scramble(seed)};
        size_t count = arrlenu(solution->route);
        memcpy(arraddnptr(bot.route, count), solution->route, count * sizeof *bot.route);
        replan(&bot, state_of(&bot), false);
        stop_to_look(&bot,
                     random_between(&bot.random, skill.reaction_ticks / 2, skill.reaction_ticks));
        while (!is_done(&bot) && play_hold(&bot)) {
        }
        arrfree(bot.route);
    }
    return recorder_run(recorder, NULL);
}
