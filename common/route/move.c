#include "route/move.h"

#include "base/macros.h"
#include "route/target.h"
#include "sim/integer.h"
#include "sim/random.h"

unsigned move_choices(const Body *body, SimKeys choices[MOVE_MAX_CHOICES]) {
    static const SimKeys directions[] = {KEYS_RIGHT, KEYS_LEFT, KEYS_NONE};
    bool can_jump = body->jumps_left > 0 && !(body->keys & KEYS_JUMP);
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        choices[count++] = directions[i];
        if (can_jump) {
            choices[count++] = directions[i] | KEYS_JUMP;
        }
    }
    return count;
}

static bool has_footing(const Body *body, const SimCourse *course, MoveStyle style) {
    const LevelBox *box = &course->level->plan.boxes[body->floor];
    Outline floor = outline_of(box, sim_movement(course));
    return box->width_px >= 2 * style.footing_px &&
           int_min(body->x - floor.left, floor.right - body->x) >= SIM_PX(style.footing_px);
}

static bool may_jump(const Body *body, const SimCourse *course, MoveStyle style) {
    return body->on_ground ? has_footing(body, course, style)
                           : body->coyote_left == 0 || style.footing_px == 0;
}

bool move_make(SimState *state, const SimCourse *course, MoveStyle style, SimKeys keys,
               uint32_t *events) {
    *events = 0;
    state->tick = 0;
    state->clearance = SIM_NO_CLEARANCE;
    state->end = END_STOPPED;
    if ((keys & KEYS_JUMP) && !may_jump(&state->body, course, style)) {
        return false;
    }
    while (state->tick < style.ticks && !sim_is_over(state)) {
        SimEvents now;
        sim_advance(state, course, keys, 1, &now);
        *events |= now.happened;
        if (sim_happened(&now, EVENT_LAND) && !has_footing(&state->body, course, style)) {
            return false;
        }
    }
    return state->end != END_FELL;
}

/* Rounds to the nearest, so that rest is in the middle of a band. */
static int64_t band_of(int64_t value, int64_t width) {
    return (2 * value + (value < 0 ? -width : width)) / (2 * width);
}

uint64_t move_hash_body(const Body *body, const Movement *movement, MoveStyle style,
                        int32_t fineness, uint64_t extra) {
    int64_t side = (int64_t)movement->run_speed * style.ticks / fineness;
    int64_t height = side / style.height_detail;
    int64_t rise = int_max(body->vy, 0);
    /* A rising body goes by the height that it will reach, which does not change on the way. By
     * its present height, rounding would let it gain or lose a little at every move. */
    int64_t apex = body->y + rise * rise / (2 * movement->gravity);
    const int64_t parts[] = {
        band_of(body->x, side),
        body->on_ground ? body->y : band_of(body->y, 2 * height),
        band_of(apex, rise > 0 ? height / 2 : height),
        movement->ease > 1 ? band_of(body->vx, movement->run_speed / fineness) : 0,
        band_of(body->vy, movement->gravity * (int64_t)style.ticks),
        body->jumps_left * 2 + body->on_ground,
    };
    uint64_t hash = extra;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = hash * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)parts[i];
    }
    return random_scramble(hash);
}
