#include "inspect/invariants.h"

#include "base/macros.h"
#include "inspect/layout.h"

#include <glib.h>
#include <stdlib.h>

const char *const invariant_names[] = {
    "none",        "inside_solid", "tunnelled",     "floating",  "outside_world",
    "too_fast",    "extra_jump",   "camera_fell",   "tide_fell", "wrong_result",
    "short_tower", "missed_end",   "missed_hazard",
};

static const char *const meanings[BROKEN_COUNT] = {
    [BROKEN_INSIDE_SOLID] = "the body is inside a solid",
    [BROKEN_TUNNELLED] = "the body passed through what should have stopped it",
    [BROKEN_FLOATING] = "the body stands on nothing",
    [BROKEN_OUTSIDE_WORLD] = "the body is beyond a side of the world",
    [BROKEN_TOO_FAST] = "the body moved faster than the rules allow",
    [BROKEN_EXTRA_JUMP] = "the body made or gained a jump that it had no right to",
    [BROKEN_CAMERA_FELL] = "the camera came down",
    [BROKEN_TIDE_FELL] = "the tide came down",
    [BROKEN_RESULT] = "the height or the score is not what the run achieved",
    [BROKEN_TOWER] = "the tower does not reach far enough above the view",
    [BROKEN_MISSED_END] = "the run should have ended",
    [BROKEN_MISSED_HAZARD] = "the body is in a hazard, and was not hurt",
};

typedef struct {
    int64_t left, bottom, right, top;
} WorldBox;

typedef struct {
    const SimCourse *course;
    const Movement *movement;
    const SimState *before, *after;
    const SimEvents *events;
    WorldBox was, is; /* the body */
    bool supported;
} TickCheck;

static WorldBox body_rect(const Body *body, const Movement *movement) {
    return (WorldBox){body->x, body->y, body->x + movement->width, body->y + movement->height};
}

static bool share_x(WorldBox a, WorldBox b) {
    return a.left < b.right && b.left < a.right;
}

static bool share_y(WorldBox a, WorldBox b) {
    return a.bottom < b.top && b.bottom < a.top;
}

static bool crossed_solid(const TickCheck *tick, WorldBox solid) {
    WorldBox was = tick->was;
    WorldBox is = tick->is;
    return (share_x(was, solid) && share_x(is, solid) &&
            (was.bottom < solid.bottom) != (is.bottom < solid.bottom)) ||
           (share_y(was, solid) && share_y(is, solid) &&
            (was.left < solid.left) != (is.left < solid.left));
}

/* `was` and `is` are where the obstacle stood before and after the tick. */
static BrokenKind check_obstacle(TickCheck *tick, WorldBox was, WorldBox is, bool solid) {
    bool over_it = share_x(tick->is, is);
    tick->supported |= over_it && tick->is.bottom == is.top;
    if (solid && over_it && share_y(tick->is, is)) {
        return BROKEN_INSIDE_SOLID;
    }
    bool fell_through = over_it && share_x(tick->was, was) && tick->was.bottom >= is.top &&
                        tick->is.bottom < is.top;
    return fell_through || (solid && crossed_solid(tick, is)) ? BROKEN_TUNNELLED : BROKEN_NONE;
}

static WorldBox platform_rect(const Platform *platform, const Rules *rules, uint32_t tick) {
    int64_t left = platform_x_at(platform, tick);
    return (WorldBox){left, platform->top - rules->thickness, left + platform->width,
                      platform->top};
}

static Broken check_platforms(TickCheck *tick) {
    const Rules *rules = tick->course->rules;
    const Climb *climb = &tick->after->climb;
    uint32_t now = tick->after->tick;
    /* The camera moves last, so a platform that passed under the view may still hold the feet. */
    tick->supported = tick->after->body.floor < climb->first;
    for (uint32_t id = climb->first; id < climb->end; id++) {
        const Platform *platform = climb_platform(climb, id);
        if (platform->top < MIN(tick->was.bottom, tick->is.bottom) ||
            platform->top - rules->thickness > MAX(tick->was.top, tick->is.top) ||
            platform_is_gone(platform, rules, now)) {
            continue;
        }
        BrokenKind kind =
            check_obstacle(tick, platform_rect(platform, rules, now - 1),
                           platform_rect(platform, rules, now), platform->kind == PLATFORM_SOLID);
        if (kind != BROKEN_NONE) {
            return (Broken){kind, id};
        }
    }
    return (Broken){BROKEN_NONE, SIM_NO_SUBJECT};
}

static WorldBox box_rect(const LevelBox *box, uint32_t tick) {
    int64_t left = SIM_PX((int64_t)box->x_px) + box_shift(box, tick);
    return (WorldBox){left, SIM_PX((int64_t)box->y_px), left + SIM_PX(box->width_px),
                      SIM_PX((int64_t)box->y_px + box->height_px)};
}

/* In a level the goal comes first, and in a tower a runner is immune for a while after a knock. */
static bool has_missed_hazard(const TickCheck *tick, WorldBox hazard) {
    const SimState *after = tick->after;
    return share_x(tick->is, hazard) && share_y(tick->is, hazard) && !sim_is_over(after) &&
           after->tick > after->body.hurt_until;
}

static BrokenKind check_box(TickCheck *tick, LevelBox box, uint32_t id) {
    if (box.kind == BOX_HAZARD && has_missed_hazard(tick, box_rect(&box, 0))) {
        return BROKEN_MISSED_HAZARD;
    }
    /* A key opens doors after the move, and a ledge gives way before it. */
    const SimState *state = box.kind == BOX_DOOR ? tick->before : tick->after;
    if (!box_is_floor(box.kind) || sim_box_is_gone(state, tick->course, id)) {
        return BROKEN_NONE;
    }
    uint32_t now = tick->after->tick;
    return check_obstacle(tick, box_rect(&box, now - 1), box_rect(&box, now),
                          !box_is_ledge(box.kind));
}

static Broken check_level(TickCheck *tick) {
    const Level *level = tick->course->level;
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(level, tick->was.left, tick->was.bottom, &count);
    for (uint32_t i = 0; i < count; i++) {
        BrokenKind kind = check_box(tick, level->plan.boxes[near[i]], near[i]);
        if (kind != BROKEN_NONE) {
            return (Broken){kind, near[i]};
        }
    }
    return (Broken){BROKEN_NONE, SIM_NO_SUBJECT};
}

static Broken check_pieces(TickCheck *tick) {
    uint32_t last = ascent_piece_at(MAX(tick->was.top, tick->is.top));
    for (uint32_t number = ascent_piece_at(MIN(tick->was.bottom, tick->is.bottom) - 1);
         number <= last; number++) {
        Placement placement = ascent_placement(tick->course, number);
        for (uint32_t i = 0; i < placement.piece->box_count; i++) {
            uint32_t id = number * PIECE_MAX_BOXES + i;
            BrokenKind kind = placement_has(&placement, i)
                                  ? check_box(tick, placement_box(&placement, i), id)
                                  : BROKEN_NONE;
            if (kind != BROKEN_NONE) {
                return (Broken){kind, id};
            }
        }
    }
    return (Broken){BROKEN_NONE, SIM_NO_SUBJECT};
}

static bool is_outside_world(const TickCheck *tick) {
    const SimCourse *course = tick->course;
    int64_t width =
        course->level ? SIM_PX(course->level->plan.width_px) : course->rules->view_width;
    return tick->is.left < 0 || tick->is.right > width;
}

static bool is_too_fast(const TickCheck *tick) {
    const Movement *movement = tick->movement;
    const SimCourse *course = tick->course;
    SpeedBounds most =
        course->level ? movement->top_speed : course->rules->towers[course->mode].top_speed;
    const Body *body = &tick->after->body;
    int64_t rise = tick->is.bottom - tick->was.bottom;
    int64_t run = llabs(tick->is.left - tick->was.left);
    return abs(body->vx) > movement->top_speed.run || body->vy < -most.fall ||
           body->vy > most.rise || rise < -most.fall || rise > most.rise || run > most.run;
}

static bool has_extra_jump(const TickCheck *tick) {
    const Body *was = &tick->before->body;
    const Body *is = &tick->after->body;
    bool jumped =
        sim_happened(tick->events, EVENT_JUMP) || sim_happened(tick->events, EVENT_DOUBLE_JUMP);
    bool kicked = sim_happened(tick->events, EVENT_KICK);
    bool pressed = (is->keys & ~was->keys & KEYS_JUMP) || was->buffer_left > 0;
    if (is->jumps_left > tick->movement->jumps || ((jumped || kicked) && !pressed) ||
        (kicked && (tick->after->tick > was->wall_until || was->wall_side == was->kick_side))) {
        return true;
    }
    if (is->on_ground || sim_happened(tick->events, EVENT_LAND) ||
        sim_happened(tick->events, EVENT_SPRING)) {
        return false;
    }
    bool launched = jumped || kicked || sim_happened(tick->events, EVENT_HURT);
    bool lifted = !launched && is->vy > 0 && is->vy >= was->vy;
    return lifted ||
           is->jumps_left + jumped > was->jumps_left + sim_happened(tick->events, EVENT_ORB);
}

static bool has_wrong_result(const TickCheck *tick) {
    const SimState *before = tick->before;
    const SimState *after = tick->after;
    return after->height_px != MAX(before->height_px, after->body.y / SIM_UNITS_PER_PX) ||
           after->score < before->score;
}

static BrokenKind check_climb(const TickCheck *tick) {
    const Rules *rules = tick->course->rules;
    const Climb *climb = &tick->after->climb;
    if (climb->camera_y < tick->before->climb.camera_y) {
        return BROKEN_CAMERA_FELL;
    }
    if (climb->tide_y < tick->before->climb.tide_y) {
        return BROKEN_TIDE_FELL;
    }
    if (tick->course->mode == MODE_ASCENT) {
        bool drowned = tick->is.bottom <= climb->tide_y;
        return drowned && !sim_is_over(tick->after) ? BROKEN_MISSED_END : BROKEN_NONE;
    }
    if (climb->tower.top < climb->camera_y + rules->view_height / 2 + rules->build_ahead) {
        return BROKEN_TOWER;
    }
    int64_t centre = tick->is.bottom + tick->movement->height / 2;
    bool lost = centre < climb->camera_y - rules->view_height / 2 - rules->fall_margin ||
                tick->is.bottom < climb->tide_y;
    return lost && !sim_is_over(tick->after) ? BROKEN_MISSED_END : BROKEN_NONE;
}

static BrokenKind check_body(const TickCheck *tick) {
    if (tick->after->body.on_ground && !tick->supported) {
        return BROKEN_FLOATING;
    }
    if (is_outside_world(tick)) {
        return BROKEN_OUTSIDE_WORLD;
    }
    if (is_too_fast(tick)) {
        return BROKEN_TOO_FAST;
    }
    if (tick->before != tick->after && has_extra_jump(tick)) {
        return BROKEN_EXTRA_JUMP;
    }
    return has_wrong_result(tick) ? BROKEN_RESULT : BROKEN_NONE;
}

Broken invariants_check_tick(const SimCourse *course, const SimState *before, const SimState *after,
                             const SimEvents *events) {
    if (sim_happened(events, EVENT_RESPAWN)) {
        return (Broken){BROKEN_NONE, SIM_NO_SUBJECT};
    }
    const Movement *movement = sim_movement(course);
    TickCheck tick = {
        .course = course,
        .movement = movement,
        .before = before,
        .after = after,
        .events = events,
        .was = body_rect(&before->body, movement),
        .is = body_rect(&after->body, movement),
    };
    Broken broken = course->level                 ? check_level(&tick)
                    : course->mode == MODE_ASCENT ? check_pieces(&tick)
                                                  : check_platforms(&tick);
    if (broken.kind == BROKEN_NONE) {
        broken.kind = check_body(&tick);
    }
    if (broken.kind == BROKEN_NONE && !course->level) {
        broken.kind = check_climb(&tick);
    }
    return broken;
}

static bool fail(Broken broken, const SimCourse *course, ErrorCode code, Error **error) {
    char subject[32] = "";
    if (broken.subject != SIM_NO_SUBJECT) {
        g_snprintf(subject, sizeof subject, " (%s %u)", layout_noun(course), broken.subject);
    }
    return error_set(error, code, "breaks an invariant, %s: %s%s", invariant_names[broken.kind],
                     meanings[broken.kind], subject);
}

bool invariants_check_playback(Playback *playback, Error **error) {
    SimEvents events;
    for (SimState before = playback->state; playback_step(playback, &events);
         before = playback->state) {
        Broken broken = invariants_check_tick(playback->course, &before, &playback->state, &events);
        if (broken.kind != BROKEN_NONE) {
            fail(broken, playback->course, ERROR_INVARIANT, error);
            error_prefix(error, "tick %u ", playback->state.tick);
            return false;
        }
    }
    return true;
}

bool invariants_check_run(const Run *run, Error **error) {
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    return invariants_check_playback(&playback, error);
}

bool invariants_check_state(const SimCourse *course, const SimState *state, Error **error) {
    Broken broken = invariants_check_tick(course, state, state, &(SimEvents){0});
    if (broken.kind != BROKEN_NONE) {
        fail(broken, course, ERROR_MALFORMED, error);
        error_prefix(error, "the starting state ");
    }
    return broken.kind == BROKEN_NONE;
}
