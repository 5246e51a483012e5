#include "bot/leap.h"

#include "sim/integer.h"

static SimKeys keys_towards(int64_t offset) {
    return offset < 0 ? KEYS_LEFT : KEYS_RIGHT;
}

Leap leap_begin(LeapPlan plan, const SimState *state, const SimCourse *course) {
    return (Leap){.plan = plan,
                  .run_ticks = (int32_t)(int_abs(plan.takeoff_x) / sim_movement(course)->run_speed),
                  .airborne = !state->body.on_ground};
}

/* Holds one direction until the aim is passed, and then lets go, as a thumb does. */
static SimKeys steer(Leap *leap, const SimState *state) {
    if (leap->arrived || leap->air_ticks < leap->plan.steer_tick) {
        return KEYS_NONE;
    }
    const Platform *target = climb_platform(&state->climb, leap->plan.target);
    SimKeys wanted =
        keys_towards(platform_x_at(target, state->tick) + leap->plan.aim_x - state->body.x);
    leap->arrived = leap->steering != KEYS_NONE && leap->steering != wanted;
    leap->steering = wanted;
    return leap->arrived ? KEYS_NONE : wanted;
}

SimKeys leap_keys(Leap *leap, const SimState *state) {
    bool holding_jump = state->body.keys & KEYS_JUMP;
    if (!leap->airborne) {
        if (leap->run_ticks > 0) {
            leap->run_ticks--;
            return keys_towards(leap->plan.takeoff_x);
        }
        if (holding_jump) {
            return KEYS_NONE;
        }
        leap->airborne = true;
        leap->press_left = leap->plan.press_ticks;
    }
    int32_t again_tick = leap->plan.again_tick;
    if (again_tick > 0 && leap->air_ticks == again_tick - 1) {
        leap->press_left = 0;
    } else if (again_tick > 0 && leap->air_ticks == again_tick) {
        leap->press_left = leap->plan.press_ticks;
    }
    SimKeys keys = steer(leap, state) | (leap->press_left-- > 0 ? KEYS_JUMP : KEYS_NONE);
    leap->air_ticks++;
    return keys;
}

bool leap_is_over(const Leap *leap, const SimState *state, const SimEvents *events) {
    return sim_is_over(state) || sim_happened(events, EVENT_SPRING) ||
           (leap->airborne && state->body.on_ground);
}

bool leap_has_missed(const Leap *leap, const SimState *state) {
    const Platform *target = climb_platform(&state->climb, leap->plan.target);
    bool jump_to_come = leap->air_ticks <= leap->plan.again_tick && state->body.jumps_left > 0;
    return leap->airborne && !jump_to_come && state->body.vy < 0 && state->body.y < target->top;
}
