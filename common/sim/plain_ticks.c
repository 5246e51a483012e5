#include "sim/plain_ticks.h"

#include "sim/clearance.h"
#include "sim/near_pieces.h"

void plain_ticks_fly(SimState *restrict state, const Movement *movement, int32_t wanted_speed,
                     uint32_t last) {
    Body *body = &state->body;
    Climb *climb = &state->climb;
    int32_t rising = movement_gravity(movement, body, true);
    int32_t falling = movement_gravity(movement, body, false);
    while (state->tick < last) {
        int32_t vx = movement_accelerate(movement, body->vx, wanted_speed, movement->grip,
                                         movement->sprint_gain);
        int32_t vy = movement_pull(movement, body->vy, body->vy > 0 ? rising : falling);
        int32_t dx = vx + body->wind;
        int64_t y = body->y + vy;
        int64_t tide_y = climb_next_tide(climb, y);
        if (!clearance_fly(&state->clearance, body->x + dx, y) ||
            !near_pieces_let_fly(state, dx, vy) || y <= tide_y) {
            state->clearance = SIM_NO_CLEARANCE; /* so that the step does not try the same */
            break;
        }
        /* A peak that the next tick passes by a whole pixel need not be noted. */
        if (vy < SIM_PX(1) && body->vy > 0) {
            tick_note_peak(state);
        }
        state->tick++;
        body->x += dx;
        body->y = y;
        body->vx = vx;
        body->vy = vy;
        climb->tide_y = tide_y;
    }
    tick_note_peak(state);
}

void plain_ticks_run(SimState *restrict state, const Movement *movement, int32_t wanted_speed,
                     uint32_t last) {
    Body *body = &state->body;
    Climb *climb = &state->climb;
    while (state->tick < last) {
        int32_t vx = movement_accelerate(movement, body->vx, wanted_speed, movement->grip,
                                         movement->sprint_gain);
        int64_t tide_y = climb_next_tide(climb, body->y);
        if (!clearance_can_walk(&state->clearance, body->x, vx, state->tick + 1) ||
            !near_pieces_let_walk(state, vx) || body->y <= tide_y) {
            return;
        }
        state->tick++;
        body->x += clearance_walk(&state->clearance, vx);
        body->vx = vx;
        body->combo = (vx | wanted_speed) == 0 ? 0 : body->combo;
        climb->tide_y = tide_y;
    }
}
