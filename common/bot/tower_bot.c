#include "bot/tower_bot.h"

#include "base/macros.h"
#include "bot/skill.h"
#include "replay/recorder.h"
#include "sim/integer.h"

typedef struct {
    int32_t pause_ticks;    /* it looks about for up to this long after a landing */
    int32_t reaction_ticks; /* from a miss, or a spring, until it does something about it */
    int32_t wobble_ticks;   /* each timing is out by up to this */
    int32_t slip_percent;   /* that a jump is out by far more */
    int32_t plans;          /* plans that it simulates for each jump */
    int32_t daring_px;      /* the highest platform that it goes for */
} TowerBotSkill;

static const TowerBotSkill skills[BOT_FLAWLESS_SKILL] = {
    {110, 28, 8, 30, 8, 90},  {80, 26, 7, 22, 8, 90},   {56, 24, 6, 16, 10, 90},
    {42, 22, 5, 12, 12, 140}, {32, 20, 5, 10, 14, 150}, {24, 18, 4, 8, 16, 160},
    {18, 16, 3, 6, 18, 170},  {12, 14, 3, 4, 20, 180},  {8, 13, 2, 3, 24, 180},
    {4, 12, 2, 2, 28, 180},   {2, 10, 1, 0, 28, 180},
};

enum {
    ATTEMPT_MAX_TICKS = 240,
    /* Outcomes are priced in units of height. */
    TICK_COST = SIM_PX(1),
    SPRING_WORTH = SIM_PX(200),
    STALL_COST = SIM_PX(150), /* or a quick hop on the spot would beat a slow climb */
    FALL_COST = SIM_PX(1000),
};

typedef struct {
    const SimCourse *course;
    const TowerBotSkill *skill;
    uint64_t random;
    Recorder *recorder;
    uint32_t max_ticks;
} TowerBot;

/* One jump of a climb, as a player thinks of it: run to there, jump, steer for that platform, and
 * perhaps jump again. */
typedef struct {
    uint32_t target;     /* a platform's id */
    int64_t takeoff_x;   /* where to jump from, as an offset from the body when the jump begins */
    int64_t aim_x;       /* where to come down, as the body's offset from the target's left edge */
    int32_t steer_tick;  /* when to start steering, counted from the take-off */
    int32_t again_tick;  /* when to jump again, counted likewise, or 0 for never */
    int32_t press_ticks; /* how long a press of jump is held */
} JumpPlan;

/* Turns a plan into keys, tick by tick. */
typedef struct {
    JumpPlan plan;
    int32_t run_ticks; /* still to go before the take-off */
    int32_t air_ticks; /* since then */
    int32_t press_left;
    SimKeys steering;
    bool airborne, arrived;
} JumpAttempt;

static SimKeys keys_towards(int64_t offset) {
    return offset < 0 ? KEYS_LEFT : KEYS_RIGHT;
}

/* From mid-air there is no take-off, and the counts start at once. */
static JumpAttempt attempt_begin(JumpPlan plan, const SimState *state, const SimCourse *course) {
    return (JumpAttempt){.plan = plan,
                         .run_ticks =
                             (int32_t)(int_abs(plan.takeoff_x) / sim_movement(course)->run_speed),
                         .airborne = !state->body.on_ground};
}

static int64_t distance_to_aim(const JumpAttempt *attempt, const SimState *state) {
    const Platform *target = climb_platform(&state->climb, attempt->plan.target);
    return platform_x_at(target, state->tick) + attempt->plan.aim_x - state->body.x;
}

/* Holds one direction until the aim is passed, and then lets go, as a thumb does. */
static SimKeys steer(JumpAttempt *attempt, const SimState *state) {
    if (attempt->arrived || attempt->air_ticks < attempt->plan.steer_tick) {
        return KEYS_NONE;
    }
    SimKeys wanted = keys_towards(distance_to_aim(attempt, state));
    attempt->arrived = attempt->steering != KEYS_NONE && attempt->steering != wanted;
    attempt->steering = wanted;
    return attempt->arrived ? KEYS_NONE : wanted;
}

static SimKeys attempt_keys(JumpAttempt *attempt, const SimState *state) {
    bool holding_jump = state->body.keys & KEYS_JUMP;
    if (!attempt->airborne) {
        if (attempt->run_ticks > 0) {
            attempt->run_ticks--;
            return keys_towards(attempt->plan.takeoff_x);
        }
        if (holding_jump) {
            return KEYS_NONE;
        }
        attempt->airborne = true;
        attempt->press_left = attempt->plan.press_ticks;
    }
    int32_t again_tick = attempt->plan.again_tick;
    if (again_tick > 0 && attempt->air_ticks == again_tick - 1) {
        attempt->press_left = 0;
    } else if (again_tick > 0 && attempt->air_ticks == again_tick) {
        attempt->press_left = attempt->plan.press_ticks;
    }
    SimKeys keys = steer(attempt, state) | (attempt->press_left-- > 0 ? KEYS_JUMP : KEYS_NONE);
    attempt->air_ticks++;
    return keys;
}

/* Goes on past the ticks of a run-up or a rise that are sure to have the same keys as the one
 * just chosen, and returns how many, up to `most`. Several ticks at once are far cheaper to
 * simulate. */
static int64_t attempt_skip(JumpAttempt *attempt, const SimState *state, const Movement *movement,
                            int64_t most) {
    if (!attempt->airborne) {
        int64_t run_up = int_min(most, attempt->run_ticks);
        attempt->run_ticks -= (int32_t)run_up;
        return run_up;
    }
    const JumpPlan *plan = &attempt->plan;
    int64_t ticks = int_min(most, state->body.vy / movement->gravity - 1);
    if (attempt->press_left >= 0) {
        ticks = int_min(ticks, attempt->press_left);
    }
    if (attempt->air_ticks <= plan->again_tick + 1) {
        ticks = int_min(ticks, plan->again_tick - 1 - attempt->air_ticks);
    }
    if (attempt->air_ticks <= plan->steer_tick) {
        ticks = int_min(ticks, plan->steer_tick - attempt->air_ticks);
    } else if (!attempt->arrived) {
        const Platform *target = climb_platform(&state->climb, plan->target);
        int64_t distance = int_abs(distance_to_aim(attempt, state));
        ticks = int_min(ticks, (distance - 1) / (movement->run_speed + target->drift));
    }
    ticks = int_max(ticks, 0);
    attempt->air_ticks += (int32_t)ticks;
    attempt->press_left -= (int32_t)ticks;
    return ticks;
}

/* True once the runner has landed, or been thrown by a spring, or the run is over. */
static bool attempt_is_over(const JumpAttempt *attempt, const SimState *state,
                            const SimEvents *events) {
    return sim_is_over(state) || sim_happened(events, EVENT_SPRING) ||
           (attempt->airborne && state->body.on_ground);
}

/* True once the runner is falling, and already below the target. */
static bool attempt_has_missed(const JumpAttempt *attempt, const SimState *state) {
    const Platform *target = climb_platform(&state->climb, attempt->plan.target);
    bool jump_to_come =
        attempt->air_ticks <= attempt->plan.again_tick && state->body.jumps_left > 0;
    return attempt->airborne && !jump_to_come && state->body.vy < 0 && state->body.y < target->top;
}

static int32_t roll(TowerBot *bot, int64_t least, int64_t most) {
    return random_between(&bot->random, (int32_t)least, (int32_t)most);
}

/* Moves each part of a plan by its own number of ticks' worth. */
static JumpPlan shift_plan(const TowerBot *bot, JumpPlan plan, const int32_t ticks[SKILL_TIMINGS]) {
    int32_t run_speed = sim_movement(bot->course)->run_speed;
    plan.takeoff_x += ticks[0] * run_speed;
    plan.aim_x += ticks[1] * run_speed;
    plan.steer_tick += plan.steer_tick > 0 ? ticks[2] : 0;
    plan.again_tick = plan.again_tick > 0 ? (int32_t)int_max(plan.again_tick + ticks[3], 2) : 0;
    return plan;
}

static JumpPlan mistime(TowerBot *bot, JumpPlan plan) {
    int32_t ticks[SKILL_TIMINGS];
    skill_roll_errors(&bot->random, bot->skill->wobble_ticks, bot->skill->slip_percent, ticks);
    return shift_plan(bot, plan, ticks);
}

/* How far the body is to the side of the nearest platform of the next row up. */
static int64_t walk_ahead(const SimState *state) {
    uint32_t id = state->body.floor;
    while (climb_platform(&state->climb, id)->top <= state->body.y) {
        id++;
    }
    const Platform *next = climb_platform(&state->climb, id);
    return int_abs(state->body.x - int_clamp(state->body.x, next->x, next->x + next->width));
}

/* Plays a plan to its end. False if it may have skipped past that, as after a ceiling. */
static bool rehearse(const TowerBot *bot, SimState *state, JumpPlan plan, bool skips,
                     SimEvents *events) {
    JumpAttempt attempt = attempt_begin(plan, state, bot->course);
    uint32_t last = state->tick + ATTEMPT_MAX_TICKS;
    do {
        SimKeys keys = attempt_keys(&attempt, state);
        int64_t skipped =
            skips ? attempt_skip(&attempt, state, sim_movement(bot->course), last - state->tick - 1)
                  : 0;
        sim_advance(state, bot->course, keys, (uint32_t)skipped + 1, events);
        if (skipped > 0 &&
            (sim_happened(events, EVENT_LAND) || sim_happened(events, EVENT_SPRING))) {
            return false;
        }
    } while (!attempt_is_over(&attempt, state, events) && state->tick < last);
    return true;
}

/* Simulates a plan, and returns what its outcome is worth. */
static int64_t rate_plan(const TowerBot *bot, const SimState *from, JumpPlan plan) {
    SimState state = *from;
    SimEvents events;
    if (!rehearse(bot, &state, plan, true, &events)) {
        state = *from;
        rehearse(bot, &state, plan, false, &events);
    }

    int64_t worth = state.body.y - from->body.y - TICK_COST * (int64_t)(state.tick - from->tick);
    if (from->body.on_ground && state.body.y <= from->body.y) {
        worth -= state.body.floor == from->body.floor ? 2 * STALL_COST : STALL_COST;
    }
    if (sim_happened(&events, EVENT_SPRING)) {
        return worth + SPRING_WORTH;
    }
    return worth -
           (state.body.on_ground && !sim_is_over(&state) ? walk_ahead(&state) / 6 : FALL_COST);
}

/* The platforms worth going for, as ids from *first to the one returned. */
static uint32_t targets(const TowerBot *bot, const SimState *state, uint32_t *first) {
    const Body *body = &state->body;
    int64_t gravity = sim_movement(bot->course)->gravity;
    int64_t apex = body->y + (body->vy > 0 ? (int64_t)body->vy * body->vy / (2 * gravity) : 0);
    int64_t lowest = body->on_ground ? body->y : apex - SIM_PX(250);
    int64_t highest = apex + SIM_PX(body->on_ground ? bot->skill->daring_px : 90);

    const Climb *climb = &state->climb;
    for (*first = climb->first; climb_platform(climb, *first)->top < lowest;) {
        ++*first;
    }
    *first += body->on_ground && *first == body->floor;
    uint32_t last = *first;
    while (last + 1 < climb->end && climb_platform(climb, last + 1)->top <= highest) {
        last++;
    }
    return last;
}

static JumpPlan make_plan(TowerBot *bot, const SimState *state, uint32_t target_id) {
    const Body *body = &state->body;
    const Platform *target = climb_platform(&state->climb, target_id);
    int32_t width = sim_movement(bot->course)->width;
    JumpPlan plan = {.target = target_id, .press_ticks = roll(bot, 6, 14)};
    plan.aim_x = roll(bot, -width / 4, target->width - width * 3 / 4);
    if (!body->on_ground) {
        plan.again_tick = random_chance(&bot->random, 75) ? roll(bot, 2, 70) : 0;
        return plan;
    }

    /* Take off from somewhere between here and the nearest that the floor gets to the target. */
    const Platform *floor = climb_platform(&state->climb, body->floor);
    int64_t left = platform_x_at(floor, state->tick) - width / 2;
    int64_t near = platform_x_at(target, state->tick) + plan.aim_x;
    near = int_clamp(near + roll(bot, -SIM_PX(160), SIM_PX(160)), left, left + floor->width);
    plan.takeoff_x = random_chance(&bot->random, 20) ? 0 : near - body->x;
    plan.steer_tick = random_chance(&bot->random, 35) ? roll(bot, 4, 36) : 0;
    bool too_high = target->top - body->y > SIM_PX(bot->course->rules->max_gap_px);
    if (too_high || random_chance(&bot->random, 15)) {
        plan.again_tick = roll(bot, 14, 38);
    }
    return plan;
}

/* The plan whose worst outcome, over a few likely errors of timing, is best. */
static JumpPlan choose_plan(TowerBot *bot, const SimState *state) {
    uint32_t first = 0;
    uint32_t last = targets(bot, state, &first);
    int32_t out = (2 * bot->skill->wobble_ticks + 2) / 3;
    const int32_t errors[][SKILL_TIMINGS] = {{out, out, -out, -out},
                                             {-out, -out, out, out},
                                             {out, -out, out, -out},
                                             {-out, out, -out, out}};

    JumpPlan best = {0};
    int64_t best_worth = INT64_MIN;
    /* It tries more plans while all of them look bad. */
    int32_t plans = bot->skill->plans;
    for (int32_t i = 0; i < (best_worth < -STALL_COST ? 3 * plans : plans); i++) {
        JumpPlan plan = make_plan(bot, state, first + (uint32_t)i % (last - first + 1));
        int64_t worth = INT64_MAX;
        for (size_t error = 0; error < COUNT_OF(errors) && worth > best_worth; error++) {
            worth = int_min(worth, rate_plan(bot, state, shift_plan(bot, plan, errors[error])));
        }
        if (worth > best_worth) {
            best = plan;
            best_worth = worth;
        }
    }
    return best;
}

static bool is_playing(const TowerBot *bot) {
    const SimState *state = recorder_state(bot->recorder);
    return !sim_is_over(state) && state->tick < bot->max_ticks;
}

static void hold(TowerBot *bot, SimKeys keys, int32_t ticks) {
    uint32_t left = bot->max_ticks - recorder_state(bot->recorder)->tick;
    recorder_hold(bot->recorder, keys, MIN((uint32_t)ticks, left), NULL);
}

/* Goes on with a jump until it ends, or until the bot notices that it has gone wrong. */
static void perform(TowerBot *bot, JumpPlan plan) {
    const SimState *state = recorder_state(bot->recorder);
    JumpAttempt attempt = attempt_begin(plan, state, bot->course);
    int32_t until_noticed = bot->skill->reaction_ticks;
    while (is_playing(bot) && until_noticed > 0) {
        SimEvents events;
        recorder_hold(bot->recorder, attempt_keys(&attempt, state), 1, &events);
        if (attempt_is_over(&attempt, state, &events)) {
            return;
        }
        until_noticed -= attempt_has_missed(&attempt, state);
    }
}

/* The pause before the next jump, which is short on a crumbling platform. */
static int32_t pause_ticks(TowerBot *bot) {
    const SimState *state = recorder_state(bot->recorder);
    if (!state->body.on_ground) {
        return state->body.vy > 0 ? bot->skill->reaction_ticks : 0;
    }
    int32_t most = bot->skill->pause_ticks;
    if (climb_platform(&state->climb, state->body.floor)->kind == PLATFORM_CRUMBLING) {
        most = MIN(most, bot->skill->reaction_ticks);
    }
    return roll(bot, most / 4, most);
}

Run *tower_bot_play(Course *course, BotStyle style) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    TowerBot bot = {
        .course = &course->sim,
        .skill = &skills[style.skill - BOT_MIN_SKILL],
        .random = random_scramble(random_scramble(style.variant) + course->sim.seed) + style.skill,
        .recorder = recorder,
        .max_ticks = style.max_ticks,
    };
    hold(&bot, KEYS_NONE, bot.skill->reaction_ticks);
    while (is_playing(&bot)) {
        hold(&bot, KEYS_NONE, pause_ticks(&bot));
        if (is_playing(&bot)) {
            perform(&bot, mistime(&bot, choose_plan(&bot, recorder_state(recorder))));
        }
    }
    return recorder_run(recorder, NULL);
}
