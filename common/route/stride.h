/* The move that searches are made of: some keys held for a few ticks of the real simulation.
 * Private to this folder. */
#pragma once

#include "sim/sim.h"

typedef struct {
    uint32_t ticks; /* of each stride */
    /* How much of the body must be over a floor to jump from it or land on it, and half the
     * width that the floor must have. Above 0 there are no coyote jumps either, and a route leaves
     * room for a person's timing. */
    int32_t footing_px;
    int32_t height_detail; /* 1, or more to tell heights apart that much better */
} Gait;

enum {
    STRIDE_MAX_CHOICES = 6
};

/* Lists the keys that are worth trying, and returns how many. */
unsigned stride_choices(const Body *body, SimKeys choices[STRIDE_MAX_CHOICES]);

/* Moves a scratch state, of which only the body and the quest need be set, and sets `events` to
 * those of the stride. False if the gait forbids it, or if it loses the run. */
bool stride_take(SimState *state, const SimCourse *course, Gait gait, SimKeys keys,
                 uint32_t *events);

static inline bool stride_took_something(uint32_t events) {
    return events & (1U << EVENT_COIN | 1U << EVENT_KEY);
}

/* A hash that is the same for bodies less than 1/`fineness` of a stride apart, and different for
 * different values of `extra`. */
uint64_t stride_cell(const Body *body, const Movement *movement, Gait gait, int32_t fineness,
                     uint64_t extra);

/* The corners at which a body overlaps a box lie strictly between these edges. In units. */
typedef struct {
    int64_t left, right, bottom, top;
} Outline;

static inline Outline outline_of(const LevelBox *box, const Movement *movement) {
    return (Outline){SIM_PX(box->x_px) - movement->width, SIM_PX(box->x_px + box->width_px),
                     SIM_PX(box->y_px) - movement->height, SIM_PX(box->y_px + box->height_px)};
}

static inline bool outline_holds(Outline outline, int64_t x, int64_t y) {
    return outline.left < x && x < outline.right && outline.bottom < y && y < outline.top;
}
