#include "bot/climber.h"

#include "base/macros.h"
#include "bot/leap.h"
#include "replay/recorder.h"
#include "sim/integer.h"
#include "sim/random.h"

typedef struct {
    int32_t pause_ticks;    /* it looks about for up to this long after a landing */
    int32_t reaction_ticks; /* from a miss, or a spring, until it does something about it */
    int32_t wobble_ticks;   /* each timing is out by up to this */
    int32_t slip_chance;    /* that a leap is out by far more, in percent */
    int32_t ideas;          /* leaps that it imagines for each that it makes */
    int32_t daring_px;      /* the highest platform that it goes for */
} Skill;

static const Skill skills[BOT_MAX_SKILL] = {
    {110, 28, 8, 30, 8, 90},  {80, 26, 7, 22, 8, 90},   {56, 24, 6, 16, 10, 90},
    {42, 22, 5, 12, 12, 140}, {32, 20, 5, 10, 14, 150}, {24, 18, 4, 8, 16, 160},
    {18, 16, 3, 6, 18, 170},  {12, 14, 3, 4, 20, 180},  {8, 13, 2, 3, 24, 180},
    {4, 12, 2, 2, 28, 180},
};

enum {
    SLIP_FACTOR = 4,
    LEAP_MAX_TICKS = 240,
    /* Outcomes are priced in units of height. */
    TICK_COST = SIM_PX(1),
    SPRING_WORTH = SIM_PX(200),
    STALL_COST = SIM_PX(150), /* or a quick hop on the spot would beat a slow climb */
    FALL_COST = SIM_PX(1000),
};

typedef struct {
    const SimCourse *course;
    const Skill *skill;
    uint64_t random;
    Recorder *recorder;
    uint32_t max_ticks;
} Climber;

static int32_t roll(Climber *climber, int64_t least, int64_t most) {
    return random_between(&climber->random, (int32_t)least, (int32_t)most);
}

/* Moves each part of a plan by its own number of ticks' worth. */
static LeapPlan skew(const Climber *climber, LeapPlan plan, const int32_t ticks[4]) {
    int32_t run_speed = sim_movement(climber->course)->run_speed;
    plan.takeoff_x += ticks[0] * run_speed;
    plan.aim_x += ticks[1] * run_speed;
    plan.steer_tick += plan.steer_tick > 0 ? ticks[2] : 0;
    plan.again_tick = plan.again_tick > 0 ? (int32_t)int_max(plan.again_tick + ticks[3], 2) : 0;
    return plan;
}

static LeapPlan fumble(Climber *climber, LeapPlan plan) {
    bool slips = random_chance(&climber->random, climber->skill->slip_chance);
    int32_t most = climber->skill->wobble_ticks * (slips ? SLIP_FACTOR : 1);
    int32_t ticks[4];
    for (int i = 0; i < 4; i++) {
        ticks[i] = roll(climber, 0, most);
        ticks[i] -= roll(climber, 0, most);
    }
    return skew(climber, plan, ticks);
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

static int64_t imagine(const Climber *climber, const SimState *from, LeapPlan plan) {
    SimState state = *from;
    Leap leap = leap_begin(plan, &state, climber->course);
    SimEvents events;
    do {
        sim_advance(&state, climber->course, leap_keys(&leap, &state), 1, &events);
    } while (!leap_is_over(&leap, &state, &events) && state.tick - from->tick < LEAP_MAX_TICKS);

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
static uint32_t targets(const Climber *climber, const SimState *state, uint32_t *first) {
    const Body *body = &state->body;
    int64_t gravity = sim_movement(climber->course)->gravity;
    int64_t apex = body->y + (body->vy > 0 ? (int64_t)body->vy * body->vy / (2 * gravity) : 0);
    int64_t lowest = body->on_ground ? body->y : apex - SIM_PX(250);
    int64_t highest = apex + SIM_PX(body->on_ground ? climber->skill->daring_px : 90);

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

static LeapPlan think_up(Climber *climber, const SimState *state, uint32_t target_id) {
    const Body *body = &state->body;
    const Platform *target = climb_platform(&state->climb, target_id);
    int32_t width = sim_movement(climber->course)->width;
    LeapPlan plan = {.target = target_id, .press_ticks = roll(climber, 6, 14)};
    plan.aim_x = roll(climber, -width / 4, target->width - width * 3 / 4);
    if (!body->on_ground) {
        plan.again_tick = random_chance(&climber->random, 75) ? roll(climber, 2, 70) : 0;
        return plan;
    }

    /* Take off from somewhere between here and the nearest that the floor gets to the target. */
    const Platform *floor = climb_platform(&state->climb, body->floor);
    int64_t left = platform_x_at(floor, state->tick) - width / 2;
    int64_t near = platform_x_at(target, state->tick) + plan.aim_x;
    near = int_clamp(near + roll(climber, -SIM_PX(160), SIM_PX(160)), left, left + floor->width);
    plan.takeoff_x = random_chance(&climber->random, 20) ? 0 : near - body->x;
    plan.steer_tick = random_chance(&climber->random, 35) ? roll(climber, 4, 36) : 0;
    bool too_high = target->top - body->y > SIM_PX(climber->course->rules->max_gap_px);
    if (too_high || random_chance(&climber->random, 15)) {
        plan.again_tick = roll(climber, 14, 38);
    }
    return plan;
}

static LeapPlan choose(Climber *climber, const SimState *state) {
    uint32_t first = 0;
    uint32_t last = targets(climber, state, &first);
    int32_t out = (2 * climber->skill->wobble_ticks + 2) / 3;
    const int32_t doubts[][4] = {{out, out, -out, -out},
                                 {-out, -out, out, out},
                                 {out, -out, out, -out},
                                 {-out, out, -out, out}};

    LeapPlan best = {0};
    int64_t best_worth = INT64_MIN;
    /* It thinks for longer while every idea looks bad. */
    int32_t ideas = climber->skill->ideas;
    for (int32_t i = 0; i < (best_worth < -STALL_COST ? 3 * ideas : ideas); i++) {
        LeapPlan plan = think_up(climber, state, first + (uint32_t)i % (last - first + 1));
        int64_t worth = INT64_MAX;
        for (size_t doubt = 0; doubt < COUNT_OF(doubts) && worth > best_worth; doubt++) {
            worth = int_min(worth, imagine(climber, state, skew(climber, plan, doubts[doubt])));
        }
        if (worth > best_worth) {
            best = plan;
            best_worth = worth;
        }
    }
    return best;
}

static bool is_playing(const Climber *climber) {
    const SimState *state = recorder_state(climber->recorder);
    return !sim_is_over(state) && state->tick < climber->max_ticks;
}

static void hold(Climber *climber, SimKeys keys, int32_t ticks) {
    uint32_t left = climber->max_ticks - recorder_state(climber->recorder)->tick;
    recorder_hold(climber->recorder, keys, MIN((uint32_t)ticks, left), NULL);
}

/* Goes on with a leap until it ends, or until the bot notices that it has gone wrong. */
static void perform(Climber *climber, LeapPlan plan) {
    const SimState *state = recorder_state(climber->recorder);
    Leap leap = leap_begin(plan, state, climber->course);
    int32_t until_noticed = climber->skill->reaction_ticks;
    while (is_playing(climber) && until_noticed > 0) {
        SimEvents events;
        recorder_hold(climber->recorder, leap_keys(&leap, state), 1, &events);
        if (leap_is_over(&leap, state, &events)) {
            return;
        }
        until_noticed -= leap_has_missed(&leap, state);
    }
}

/* The pause before the next leap. Ground that is giving way concentrates the mind. */
static int32_t hesitation(Climber *climber) {
    const SimState *state = recorder_state(climber->recorder);
    if (!state->body.on_ground) {
        return state->body.vy > 0 ? climber->skill->reaction_ticks : 0;
    }
    int32_t most = climber->skill->pause_ticks;
    if (climb_platform(&state->climb, state->body.floor)->kind == PLATFORM_CRUMBLING) {
        most = MIN(most, climber->skill->reaction_ticks);
    }
    return roll(climber, most / 4, most);
}

Run *climber_play(Course *course, BotStyle style) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    Climber climber = {
        .course = &course->sim,
        .skill = &skills[style.skill - BOT_MIN_SKILL],
        .random = random_scramble(random_scramble(style.variant) + course->sim.seed) + style.skill,
        .recorder = recorder,
        .max_ticks = style.max_ticks,
    };
    hold(&climber, KEYS_NONE, climber.skill->reaction_ticks);
    while (is_playing(&climber)) {
        hold(&climber, KEYS_NONE, hesitation(&climber));
        if (is_playing(&climber)) {
            perform(&climber, fumble(&climber, choose(&climber, recorder_state(recorder))));
        }
    }
    return recorder_run(recorder, NULL);
}
