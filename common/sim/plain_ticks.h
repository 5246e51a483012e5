/* Six ticks in seven of `ascent` only carry the body on, through the air or along its floor. These
 * loops pass a stretch of them, and leave the first tick on which anything else may happen to the
 * step function. Like the clearance that they rely on, they only save work. Private to the
 * simulation. */
#pragma once

#include "sim/climb.h"

/* Each goes at most to tick `last`, which must come before the tide next speeds up. */
void plain_ticks_fly(SimState *state, const Movement *movement, int32_t wanted_speed,
                     uint32_t last);
void plain_ticks_run(SimState *state, const Movement *movement, int32_t wanted_speed,
                     uint32_t last);

/* Passes plain ticks, at most to tick `last`. False if it stops at one that needs a step. */
static TICK_INLINE bool plain_ticks_pass(const Tick *tick, int32_t wanted_speed, uint32_t last) {
    SimState *state = tick->state;
    const Body *body = &state->body;
    if ((body->on_wall | body->buffer_left | body->coyote_left) ||
        movement_coasts(tick->movement, body, wanted_speed, state->tick + 1)) {
        return false;
    }
    if (tick->has_tide) {
        climb_hasten_tide_if_due(tick, state->tick + 1);
        last = (uint32_t)int_min(last, state->climb.tide_change_tick - 1);
    }
    if (!body->on_ground) {
        plain_ticks_fly(state, tick->movement, wanted_speed, last);
    } else if (body->floor_kind != BOX_ICE) {
        plain_ticks_run(state, tick->movement, wanted_speed, last);
    }
    return state->tick == last;
}
