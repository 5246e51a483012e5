#include "route/hands.h"

#include "base/macros.h"
#include "replay/recorder.h"
#include "route/racer.h"
#include "sim/random.h"

#include <assert.h>

enum {
    DARING_SKILL = 7,
    LEAST_HOLD_TICKS = 3, /* nobody taps a key for less */
    GLANCE_TICKS = 45,    /* a long hold has a chance of a stop this often */
    RETHINK_BUDGET = 500 * 1000,
    WHOLE_RUN_BUDGET = ROUTE_DEFAULT_BUDGET,
    MAX_TIMES_LOST = 4,
    LOST_TICKS = 30,
};

typedef struct {
    const SimCourse *course;
    const Solution *solution;
    Hands hands;
    Recorder *recorder;
    uint32_t max_ticks;
    uint64_t random;
    uint64_t moves; /* spent on thinking */
    GArray *route;  /* what it means to press; the first hold comes next */
} Player;

static int32_t by_skill(unsigned skill, int32_t worst, int32_t best) {
    return worst + (best - worst) * (int32_t)(skill - RACER_MIN_SKILL) /
                       (RACER_MAX_SKILL - RACER_MIN_SKILL);
}

Hands hands_of_skill(unsigned skill) {
    assert(skill >= RACER_MIN_SKILL && skill <= RACER_MAX_SKILL);
    return (Hands){
        .daring = skill >= DARING_SKILL ? DARING_MUCH : DARING_LITTLE,
        .greed_percent = (uint32_t)by_skill(skill, 200, 125),
        .press_ticks = (uint32_t)by_skill(skill, 8, 2),
        .reaction_ticks = by_skill(skill, 27, 11),
        .most_off_ticks = by_skill(skill, 10, 2),
        .slip_percent = by_skill(skill, 20, 2),
        .stop_percent = by_skill(skill, 80, 0),
        .stop_ticks = by_skill(skill, 40, 12),
    };
}

static const SimState *state_of(const Player *player) {
    return recorder_state(player->recorder);
}

static bool is_done(const Player *player) {
    return sim_is_over(state_of(player)) || state_of(player)->tick >= player->max_ticks;
}

static void press(Player *player, Hold hold) {
    uint32_t ticks_left = player->max_ticks - state_of(player)->tick;
    recorder_hold(player->recorder, hold.keys, MIN(hold.ticks, ticks_left), NULL);
}

static Hold *hold_at(const GArray *route, guint index) {
    return &g_array_index(route, Hold, index);
}

static bool finishes(const Player *player, const SimState *from, const GArray *route) {
    SimState state = *from;
    for (guint i = 0; i < route->len; i++) {
        sim_advance(&state, player->course, hold_at(route, i)->keys, hold_at(route, i)->ticks,
                    NULL);
    }
    return state.end == END_GOAL;
}

/* Takes up a new route from a state, if it finds one. */
static bool rethink(Player *player, const SimState *from, bool reckless) {
    Taste taste = {player->hands.greed_percent, player->hands.press_ticks,
                   random_next(&player->random), reckless};
    Budget budget = {.limit = MIN(RETHINK_BUDGET, WHOLE_RUN_BUDGET - player->moves)};
    GArray *route = search_route(player->solution->guide, from, taste, &budget);
    player->moves += budget.spent;
    if (route) {
        g_array_unref(player->route);
        player->route = route;
    }
    return route != NULL;
}

/* Lets go of the keys for a while, if it is on a floor and can go on afterwards. */
static void stop_to_look(Player *player, int32_t ticks) {
    SimState after = *state_of(player);
    bool stays = after.body.on_ground;
    sim_advance(&after, player->course, KEYS_NONE, (uint32_t)ticks, NULL);
    stays &= after.body.on_ground && after.body.y == state_of(player)->body.y;
    if (stays && (finishes(player, &after, player->route) || rethink(player, &after, false))) {
        press(player, (Hold){KEYS_NONE, (uint32_t)ticks});
    }
}

/* Goes on with a spoilt route until it notices, and then looks for another. */
static bool recover(Player *player) {
    uint32_t unaware = hold_at(player->route, 0)->ticks + (uint32_t)player->hands.reaction_ticks;
    for (guint i = 0; i < player->route->len && unaware > 0; i++) {
        Hold hold = *hold_at(player->route, i);
        press(player, (Hold){hold.keys, MIN(hold.ticks, unaware)});
        unaware -= MIN(hold.ticks, unaware);
    }
    for (int lost = 0; lost < MAX_TIMES_LOST && !is_done(player); lost++) {
        if (rethink(player, state_of(player), false) || rethink(player, state_of(player), true)) {
            return true;
        }
        press(player, (Hold){KEYS_NONE, LOST_TICKS});
    }
    return false;
}

static int32_t spare_ticks(const Hands *hands, const Hold *hold) {
    return CLAMP((int32_t)hold->ticks - LEAST_HOLD_TICKS, 0, hands->most_off_ticks);
}

static void move_ticks(Hold *to, Hold *from, int32_t ticks) {
    to->ticks += (uint32_t)ticks;
    from->ticks -= (uint32_t)ticks;
}

/* Makes the next change of keys early or late. False if that is a slip, which spoils the route. */
static bool mistime(Player *player) {
    if (player->route->len < 2) {
        return true;
    }
    Hold *now = hold_at(player->route, 0);
    /* A tap of jump moves as a whole. */
    Hold *later = now + (player->route->len > 2 && (now[1].keys & KEYS_JUMP) ? 2 : 1);
    int32_t late = random_between(&player->random, -spare_ticks(&player->hands, now),
                                  spare_ticks(&player->hands, later));
    move_ticks(now, later, late);
    if (late == 0 || finishes(player, state_of(player), player->route)) {
        return true;
    }
    if (random_chance(&player->random, player->hands.slip_percent)) {
        return false;
    }
    move_ticks(now, later, -late);
    return true;
}

/* False if it gives up. */
static bool play_hold(Player *player) {
    const Hands *hands = &player->hands;
    assert(player->route->len > 0); /* a route ends at the goal */
    if (random_chance(&player->random, hands->stop_percent)) {
        stop_to_look(player, random_between(&player->random, hands->stop_ticks / 2,
                                            hands->stop_ticks * 3 / 2));
    }
    Hold *hold = hold_at(player->route, 0);
    if (hold->ticks >= 2 * GLANCE_TICKS) {
        press(player, (Hold){hold->keys, GLANCE_TICKS});
        hold->ticks -= GLANCE_TICKS;
        return true;
    }
    if (!mistime(player)) {
        return recover(player);
    }
    press(player, *hold);
    g_array_remove_index(player->route, 0);
    return true;
}

Run *hands_play(Course *course, const Solution *solution, Hands hands, uint64_t seed,
                uint32_t max_ticks) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    if (solution->verdict == ROUTE_FOUND) {
        Player player = {.course = &course->sim,
                         .solution = solution,
                         .hands = hands,
                         .recorder = recorder,
                         .max_ticks = max_ticks,
                         .random = random_scramble(seed),
                         .route = g_array_copy(solution->route)};
        rethink(&player, state_of(&player), false);
        stop_to_look(&player, random_between(&player.random, hands.reaction_ticks / 2,
                                             hands.reaction_ticks));
        while (!is_done(&player) && play_hold(&player)) {
        }
        g_array_unref(player.route);
    }
    return recorder_run(recorder, NULL);
}
