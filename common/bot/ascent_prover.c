#include "bot/ascent_prover.h"

#include "base/array.h"
#include "base/macros.h"
#include "bot/leap.h"
#include "sim/ascent.h"

enum {
    IDEAS = 4000, /* for one hop, before it doubts how it arrived */
    MAX_STEPS_BACK = 3,
    MAX_RETRIES = 20, /* on some ledges most places to land are bad ones */
    THROW_TARGETS = 3,
    LOOK_TICKS = 10 /* after each landing, so that no hop counts on the timing of the last */
};

typedef struct {
    Leap leap;
    SimState before;
} Hop;

typedef struct {
    Leaper runner;
    uint32_t box; /* of the safe line, that it last came to */
    uint64_t random, simulated;
} AscentProver;

static const TowerPiece *piece_of(const SimCourse *course, uint32_t box) {
    return ascent_placement(course, box / PIECE_MAX_BOXES).piece;
}

static uint32_t next_safe_box(const SimCourse *course, uint32_t box) {
    bool is_last = box % PIECE_MAX_BOXES + 1 == piece_of(course, box)->safe_count;
    return is_last ? (box / PIECE_MAX_BOXES + 1) * PIECE_MAX_BOXES : box + 1;
}

/* True if it comes to its target with only the moves that the piece needs. */
static bool works(AscentProver *prover, const Leap *leap, uint32_t *events) {
    uint32_t needs = piece_of(prover->runner.course, prover->box)->needs;
    uint32_t barred = (needs & NEEDS_KICK ? 0 : 1U << EVENT_KICK) |
                      (needs & NEEDS_DOUBLE_JUMP ? 0 : 1U << EVENT_DOUBLE_JUMP);
    Leaper trial = prover->runner;
    LeapOutcome outcome = leap_perform(&trial, leap);
    prover->simulated += trial.state.tick - prover->runner.state.tick;
    *events = outcome.events;
    return outcome.end != LEAP_FAILED && outcome.box == leap->target && !(outcome.events & barred);
}

/* Moves one timing of a leap that works to the middle of a window in which it does. */
static bool centre(AscentProver *prover, Leap *leap, int32_t *timing, int32_t least) {
    uint32_t events = 0;
    int32_t first = *timing;
    int32_t last = *timing;
    for (*timing = last + 1; last - first + 1 < PROVER_WINDOW_TICKS && works(prover, leap, &events);
         ++*timing) {
        last = *timing;
    }
    for (*timing = first - 1;
         last - first + 1 < PROVER_WINDOW_TICKS && *timing >= least && works(prover, leap, &events);
         --*timing) {
        first = *timing;
    }
    *timing = (first + last) / 2;
    return last - first + 1 == PROVER_WINDOW_TICKS;
}

/* True if each press has its window while the others are as the leap is left. Moving one may close
 * another's, so they are gone over until none moves. */
static bool has_windows(AscentProver *prover, Leap *leap, uint32_t events) {
    for (int round = 0; round < 3; round++) {
        unsigned presses = 0;
        int32_t *timings[LEAP_MAX_KICKS + 4];
        int32_t least[COUNT_OF(timings)];
        /* One that is thrown has no jump to time, only its steering. */
        timings[presses] =
            prover->runner.state.body.on_ground ? &leap->run_ticks : &leap->steer_tick;
        least[presses++] = 0;
        /* A runner who stops or turns lingers in one place, which gives any jump a window. */
        if (leap->walk_ticks > 0) {
            timings[presses] = &leap->walk_ticks;
            least[presses++] = 1;
        }
        for (int32_t kick = 0; kick < leap->kick_count; kick++) {
            timings[presses] = &leap->kick_ticks[kick];
            least[presses++] = -PROVER_WINDOW_TICKS;
        }
        if (leap->again_tick > 0) {
            timings[presses] = &leap->again_tick;
            least[presses++] = 4;
        }
        if (leap->orb_ticks > 0 && (events & 1U << EVENT_ORB)) {
            timings[presses] = &leap->orb_ticks;
            least[presses++] = 4;
        }
        bool later_moved = false;
        for (unsigned i = 0; i < presses; i++) {
            int32_t before = *timings[i];
            if (!centre(prover, leap, timings[i], least[i])) {
                return false;
            }
            later_moved |= i > 0 && *timings[i] != before;
        }
        if (!later_moved) {
            return true;
        }
    }
    return false;
}

/* A throw may be too strong to come down on the next ledge, so any of the next few will do. */
static uint32_t choose_target(AscentProver *prover, int idea) {
    const SimCourse *course = prover->runner.course;
    uint32_t target = next_safe_box(course, prover->box);
    bool may_skip = !prover->runner.state.body.on_ground && idea >= IDEAS / 20;
    for (int skipped = 0; may_skip && skipped < idea % THROW_TARGETS; skipped++) {
        target = next_safe_box(course, target);
    }
    return target;
}

static bool find_leap(AscentProver *prover, Leap *leap) {
    const SimCourse *course = prover->runner.course;
    uint32_t needs = piece_of(course, prover->box)->needs;
    LeapHabits habits = {needs & NEEDS_KICK ? 50 : 0, needs & NEEDS_DOUBLE_JUMP ? 60 : 0, 10};
    Leaper rested = prover->runner;
    int32_t look_ticks = rested.state.body.on_ground ? LOOK_TICKS : 0;
    sim_advance(&rested.state, course, KEYS_NONE, (uint32_t)look_ticks, NULL);
    LeapInventor inventor = leap_inventor(&rested, habits, &prover->random);
    for (int idea = 0; idea < IDEAS; idea++) {
        *leap = leap_invent(&inventor, choose_target(prover, idea));
        leap->wait_ticks += look_ticks;
        uint32_t events = 0;
        if (works(prover, leap, &events) && has_windows(prover, leap, events)) {
            return true;
        }
    }
    return false;
}

static void record(const SimCourse *course, const Hop *hops, Recorder *recorder) {
    Leaper runner = {.course = course, .recorder = recorder, .last_tick = SIM_MAX_TICKS};
    sim_start(&runner.state, course);
    for (size_t i = 0; i < arrlenu(hops); i++) {
        leap_perform(&runner, &hops[i].leap);
    }
}

Proof ascent_prover_climb(const SimCourse *course, uint32_t count, uint64_t budget,
                          Recorder *recorder) {
    Rules rules = *course->rules;
    rules.towers[MODE_ASCENT].tide = NULL;
    SimCourse dry = *course;
    dry.rules = &rules;
    AscentProver prover = {.runner = {.course = &dry, .last_tick = SIM_MAX_TICKS}};
    sim_start(&prover.runner.state, &dry);

    AUTO_ARRAY Hop *hops = NULL;
    Proof proof = {.verdict = PROOF_FOUND};
    unsigned retries = 0;
    while (arrlenu(hops) < count && proof.verdict == PROOF_FOUND) {
        Hop hop = {.before = prover.runner.state};
        if (arrlenu(hops) == proof.climbed) {
            proof.from = prover.box;
            proof.to = next_safe_box(&dry, prover.box);
        }
        if (prover.simulated >= budget) {
            proof.verdict = PROOF_UNDECIDED;
        } else if (find_leap(&prover, &hop.leap)) {
            leap_perform(&prover.runner, &hop.leap);
            prover.box = hop.leap.target;
            arrput(hops, hop);
        } else if (++retries > MAX_RETRIES) {
            proof.verdict = PROOF_FAILED;
        } else if (arrlenu(hops) > 0) {
            size_t kept = arrlenu(hops) - MIN(arrlenu(hops), 1 + retries % MAX_STEPS_BACK);
            prover.runner.state = hops[kept].before;
            prover.box = kept > 0 ? hops[kept - 1].leap.target : 0;
            arrsetlen(hops, kept);
        }
        if (arrlenu(hops) > proof.climbed) {
            proof.climbed++;
            proof.height_px = prover.runner.state.body.y / SIM_UNITS_PER_PX;
            retries = 0;
        }
    }
    if (recorder) {
        record(&dry, hops, recorder);
    }
    proof.simulated = prover.simulated;
    return proof;
}
