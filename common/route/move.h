/* What searches are made of. A move is some keys held for a few ticks of the real simulation. */
#pragma once

#include "sim/sim.h"

/* How much work a search may still do, in moves. */
typedef struct {
    uint64_t limit, spent;
    bool ran_out; /* of moves, or of the memory that one of the stages allows itself */
} MoveBudget;

/* False, now and from here on, if there are not that many left. */
static inline bool move_budget_spend(MoveBudget *budget, uint64_t moves) {
    budget->ran_out |= moves > budget->limit - budget->spent;
    budget->spent += budget->ran_out ? 0 : moves;
    return !budget->ran_out;
}

typedef struct {
    uint32_t ticks; /* of each move */
    /* How much of the body must be over a floor to jump from it or land on it, and half the
     * width that the floor must have. Above 0 there are no coyote jumps either, and a route leaves
     * room for a person's timing. */
    int32_t footing_px;
    int32_t height_detail; /* 1, or more to tell heights apart that much better */
} MoveStyle;

enum {
    MOVE_MAX_CHOICES = 6
};

/* Lists the keys that are worth trying, and returns how many. */
unsigned move_choices(const Body *body, const Movement *movement,
                      SimKeys choices[MOVE_MAX_CHOICES]);

/* Moves a scratch state, of which only the body, tick, wear and progress need be set, and sets
 * `events` to those of the move. False if the style forbids it, or if it loses the run. */
bool move_make(SimState *state, const SimCourse *course, MoveStyle style, SimKeys keys,
               uint32_t *events);

static inline bool move_made_progress(uint32_t events) {
    return events & (1U << EVENT_COIN | 1U << EVENT_KEY | 1U << EVENT_CHECKPOINT);
}

/* True while holding jump makes a difference. */
static inline bool move_is_cuttable(const Body *body, const Movement *movement) {
    return movement->cut_gravity > 0 && body->vy > 0 && !body->thrown;
}

/* A hash that is the same for bodies less than 1/`fineness` of a move apart, and different for
 * different values of `extra`. */
uint64_t move_hash_body(const SimState *state, const SimCourse *course, MoveStyle style,
                        int32_t fineness, uint64_t extra);
