#include "bot/prover.h"

#include "base/macros.h"
#include "sim/integer.h"

/* A jump is tried by walking to a spot, waiting, and then holding the key towards the next platform
 * from a fixed tick until the body is over it. Only the tick on which jump is pressed varies. */
enum {
    EARLIEST_PRESS = -12, /* counted from when the direction is first held */
    LATEST_PRESS = 30,
    FLIGHT_MAX_TICKS = 90,
    WAIT_STEP_TICKS = 16,
};

/* How far back from the floor's edge the body's leading side starts. */
static const int32_t run_ups_px[] = {30, 10, 50, -10};

typedef struct {
    SimCourse course;
    Rules rules;
    uint64_t simulated;
} Prover;

typedef struct {
    SimState state;
    Recorder *recorder; /* NULL while it is only a trial */
} ProofRunner;

static void hold(Prover *prover, ProofRunner *runner, SimKeys keys, int64_t ticks) {
    prover->simulated += sim_advance(&runner->state, &prover->course, keys, (uint32_t)ticks, NULL);
    if (runner->recorder) {
        recorder_hold(runner->recorder, keys, (uint32_t)ticks, NULL);
    }
}

static uint32_t next_safe_platform(const SimState *state) {
    uint32_t id = state->body.floor + 1;
    return climb_platform(&state->climb, id)->shortcut ? id + 1 : id;
}

typedef struct {
    uint32_t target;
    SimKeys towards;
    int32_t run_up_px, wait_ticks;
    int32_t first_press; /* the earliest that is tried; nothing happens before it */
} JumpApproach;

static void take_position(Prover *prover, ProofRunner *runner, const JumpApproach *approach) {
    const Movement *movement = sim_movement(&prover->course);
    const SimState *state = &runner->state;
    const Platform *floor = climb_platform(&state->climb, state->body.floor);
    int64_t left = platform_x_at(floor, state->tick);
    int64_t run_up = int_min(SIM_PX(approach->run_up_px), floor->width - movement->width / 2);
    int64_t spot = approach->towards == KEYS_LEFT ? left + run_up
                                                  : left + floor->width - movement->width - run_up;
    int64_t walk = spot - state->body.x;
    hold(prover, runner, walk < 0 ? KEYS_LEFT : KEYS_RIGHT, int_abs(walk) / movement->run_speed);
    hold(prover, runner, KEYS_NONE, approach->wait_ticks);
}

/* How far the body's middle has yet to go to the target's. It is over the target at 0 or less. */
static int64_t way_to_target(const Prover *prover, const SimState *state,
                             const JumpApproach *approach) {
    const Platform *target = climb_platform(&state->climb, approach->target);
    int64_t middle = state->body.x + sim_movement(&prover->course)->width / 2;
    int64_t target_middle = platform_x_at(target, state->tick) + target->width / 2;
    return approach->towards == KEYS_LEFT ? middle - target_middle : target_middle - middle;
}

/* For how long a jumping body can neither pass the target's middle nor land on it: it rises, and
 * meets no ceiling above the target. One hold for those ticks is much quicker than one for each. */
static int32_t steady_ticks(const Prover *prover, const SimState *state,
                            const JumpApproach *approach, int64_t way) {
    const Movement *movement = sim_movement(&prover->course);
    const Body *body = &state->body;
    if (body->vy < 2 * movement->gravity) {
        return 1;
    }
    const Platform *above = climb_platform(&state->climb, approach->target + 1);
    int64_t headroom = above->top - prover->rules.thickness - movement->height - body->y;
    int64_t ticks = int_min(body->vy / movement->gravity, headroom / body->vy);
    int32_t closing_speed = climb_platform(&state->climb, approach->target)->drift +
                            (way > 0 ? movement->run_speed : 0);
    if (closing_speed > 0) {
        ticks = int_min(ticks, int_abs(way) / closing_speed);
    }
    return (int32_t)int_max(ticks, 1);
}

/* True if one jump, from the ground, ends on the target. */
static bool fly(Prover *prover, ProofRunner *runner, const JumpApproach *approach, int32_t press) {
    const SimState *state = &runner->state;
    for (int32_t tick = approach->first_press, ticks; tick < press + FLIGHT_MAX_TICKS;
         tick += ticks) {
        int64_t way = way_to_target(prover, state, approach);
        SimKeys steering = tick >= 0 && way > 0 ? approach->towards : KEYS_NONE;
        ticks = tick > press && tick >= 0 ? steady_ticks(prover, state, approach, way) : 1;
        hold(prover, runner, steering | (tick == press ? KEYS_JUMP : KEYS_NONE), ticks);
        if (state->body.air_jumped || sim_is_over(state)) {
            return false;
        }
        if (tick > press && state->body.on_ground) {
            return state->body.floor == approach->target;
        }
    }
    return false;
}

/* Looks for PROVER_WINDOW_TICKS presses in a row that all work, and gives one from their middle.
 * Each window is tried from its end, since a miss there rules out the most. */
static bool find_window(Prover *prover, const ProofRunner *runner, const JumpApproach *approach,
                        int32_t *press) {
    ProofRunner ready = {.state = runner->state};
    take_position(prover, &ready, approach);
    int32_t start = approach->first_press;
    int32_t proven = start; /* all from `start` up to here work */
    while (start + PROVER_WINDOW_TICKS <= LATEST_PRESS) {
        int32_t end = start + PROVER_WINDOW_TICKS;
        int32_t tick = end - 1;
        for (; tick >= proven; tick--) {
            ProofRunner trial = ready;
            if (!fly(prover, &trial, approach, tick)) {
                break;
            }
        }
        if (tick < proven) {
            *press = start + PROVER_WINDOW_TICKS / 2;
            return true;
        }
        start = tick + 1;
        proven = end;
    }
    return false;
}

static bool climb_one(Prover *prover, ProofRunner *runner) {
    const Climb *climb = &runner->state.climb;
    JumpApproach approach = {.target = next_safe_platform(&runner->state)};
    bool leftwards = climb_platform(climb, approach.target)->x <
                     climb_platform(climb, runner->state.body.floor)->x;
    approach.towards = leftwards ? KEYS_LEFT : KEYS_RIGHT;

    /* A running jump, failing that a standing one, and failing both, wait for what moves. */
    for (; approach.wait_ticks < 2 * PLATFORM_SWING_TICKS; approach.wait_ticks += WAIT_STEP_TICKS) {
        for (size_t i = 0; i < 2 * COUNT_OF(run_ups_px); i++) {
            approach.run_up_px = run_ups_px[i % COUNT_OF(run_ups_px)];
            approach.first_press = i < COUNT_OF(run_ups_px) ? 0 : EARLIEST_PRESS;
            int32_t press = 0;
            if (find_window(prover, runner, &approach, &press)) {
                take_position(prover, runner, &approach);
                return fly(prover, runner, &approach, press);
            }
        }
    }
    return false;
}

/* A long proof outlasts the six hours that a run may take. Turning the clock back by whole swings
 * of the moving platforms changes nothing else. */
static void wind_back(SimState *state) {
    enum {
        TICKS = 1024 * 2 * PLATFORM_SWING_TICKS
    };
    if (state->tick >= 2 * TICKS) {
        state->tick -= TICKS;
        for (Platform *platform = state->climb.window;
             platform < state->climb.window + CLIMB_WINDOW; platform++) {
            platform->touched_tick -= MIN(platform->touched_tick, TICKS);
        }
    }
}

Proof prover_climb(const SimCourse *course, uint32_t count, uint64_t budget, Recorder *recorder) {
    Prover prover = {.course = *course, .rules = *course->rules};
    prover.course.rules = &prover.rules;
    prover.rules.towers[course->mode].tide = NULL;
    ProofRunner runner = {.recorder = recorder};
    sim_start(&runner.state, &prover.course);

    Proof proof = {.verdict = PROOF_FOUND};
    while (proof.climbed < count && proof.verdict == PROOF_FOUND) {
        proof.from = runner.state.body.floor;
        proof.to = next_safe_platform(&runner.state);
        if (prover.simulated >= budget) {
            proof.verdict = PROOF_UNDECIDED;
        } else if (climb_one(&prover, &runner)) {
            proof.climbed++;
            proof.height_px = runner.state.body.y / SIM_UNITS_PER_PX;
            wind_back(&runner.state);
        } else {
            proof.verdict = PROOF_FAILED;
        }
    }
    proof.simulated = prover.simulated;
    return proof;
}
