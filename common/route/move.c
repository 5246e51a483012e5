#include "route/move.h"

#include "base/macros.h"
#include "route/target.h"
#include "sim/integer.h"
#include "sim/random.h"

unsigned move_choices(const Body *body, const Movement *movement,
                      SimKeys choices[MOVE_MAX_CHOICES]) {
    static const SimKeys directions[] = {KEYS_RIGHT, KEYS_LEFT, KEYS_NONE};
    bool can_jump = body->keys & KEYS_JUMP ? move_is_cuttable(body, movement)
                                           : body->jumps_left > 0 || movement->kick_ticks > 0;
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        choices[count++] = directions[i];
        if (can_jump) {
            choices[count++] = directions[i] | KEYS_JUMP;
        }
    }
    return count;
}

static bool has_footing(const SimState *state, const SimCourse *course, MoveStyle style) {
    const Body *body = &state->body;
    const LevelBox *box = &course->level->plan.boxes[body->floor];
    Outline floor = outline_of(box, sim_movement(course));
    int64_t x = body->x - box_shift(box, state->tick);
    return box->width_px >= 2 * style.footing_px &&
           int_min(x - floor.left, floor.right - x) >= SIM_PX(style.footing_px);
}

static bool may_jump(const SimState *state, const SimCourse *course, MoveStyle style) {
    return state->body.on_ground ? has_footing(state, course, style)
                                 : state->body.coyote_left == 0 || style.footing_px == 0;
}

bool move_make(SimState *state, const SimCourse *course, MoveStyle style, SimKeys keys,
               uint32_t *events) {
    *events = 0;
    uint32_t end = state->tick + style.ticks;
    state->clearance = SIM_NO_CLEARANCE;
    state->end = END_STOPPED;
    if ((keys & ~state->body.keys & KEYS_JUMP) && !may_jump(state, course, style)) {
        return false;
    }
    while (state->tick < end && !sim_is_over(state)) {
        SimEvents now;
        sim_advance(state, course, keys, 1, &now);
        *events |= now.happened;
        if (sim_happened(&now, EVENT_LAND) && !has_footing(state, course, style)) {
            return false;
        }
    }
    /* With checkpoints about, a careful route never counts on being put back. */
    bool careless =
        course->rules->extended && style.footing_px > 0 && (*events & 1U << EVENT_RESPAWN);
    return !careless && (!sim_is_over(state) || state->end == END_GOAL);
}

/* Rounds to the nearest, so that rest is in the middle of a band. */
static int64_t band_of(int64_t value, int64_t width) {
    return (2 * value + (value < 0 ? -width : width)) / (2 * width);
}

/* What rules 2 adds to a body's future, roughly, as one small number. */
static int64_t poise_of(const SimState *state, const Movement *movement) {
    const Body *body = &state->body;
    bool may_kick =
        !body->on_ground && state->tick < body->wall_until && body->wall_side != body->kick_side;
    int64_t kick_speed = may_kick ? 1 + band_of(body->wall_speed, movement->run_speed) : 0;
    bool held = move_is_cuttable(body, movement) && (body->keys & KEYS_JUMP);
    return (kick_speed * 3 + body->kick_side + 1) * 2 + held;
}

uint64_t move_hash_body(const SimState *state, const SimCourse *course, MoveStyle style,
                        int32_t fineness, uint64_t extra) {
    const Body *body = &state->body;
    const Movement *movement = sim_movement(course);
    bool extended = course->rules->extended;
    bool cut = move_is_cuttable(body, movement) && !(body->keys & KEYS_JUMP);
    int64_t gravity = movement->gravity + (cut ? movement->cut_gravity : 0);
    int64_t side = (int64_t)movement->run_speed * style.ticks / fineness;
    int64_t height = side / style.height_detail;
    int64_t rise = int_max(body->vy, 0);
    /* A rising body goes by the height that it will reach, which does not change on the way. By
     * its present height, rounding would let it gain or lose a little at every move. */
    int64_t apex = body->y + rise * rise / (2 * gravity);
    const int64_t parts[] = {
        band_of(body->x, side),
        body->on_ground ? body->y : band_of(body->y, 2 * height),
        band_of(apex, rise > 0 ? height / 2 : height),
        extended || movement->ease > 1 ? band_of(body->vx, movement->run_speed / fineness) : 0,
        band_of(body->vy, movement->gravity * (int64_t)style.ticks),
        (extended ? poise_of(state, movement) * 8 : 0) + body->jumps_left * 2 + body->on_ground,
    };
    uint64_t hash = extra;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = hash * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)parts[i];
    }
    return random_scramble(hash);
}
