#include "bot/leap.h"

#include "base/macros.h"
#include "sim/box.h"
#include "sim/integer.h"
#include "sim/random.h"

enum {
    RELEASE_TICKS = 3, /* a finger needs this long between two presses */
    MAX_WALL_TICKS = 70,
    MAX_AIR_TICKS = 150,
    MAX_ROOM_TICKS = 80,
    FULL_HOLD_TICKS = 34, /* no jump rises for longer */
    STOP_TICKS = 8,
    MAX_WAIT_TICKS = 180,
    MISS_DEPTH = SIM_PX(8), /* feet this far under a ledge are not lifted on */
};

typedef struct {
    Leaper *leaper;
    uint32_t target;
    LeapOutcome outcome;
    uint32_t orb_tick; /* when it last took one */
    bool is_over;
    bool may_land; /* it has taken off, so a floor ends it */
} Flight;

static SimKeys keys_of(int64_t side, bool jump) {
    return (side < 0 ? KEYS_LEFT : side > 0 ? KEYS_RIGHT : KEYS_NONE) | (jump ? KEYS_JUMP : 0);
}

static void finish(Flight *flight, LeapEnd end, uint32_t box) {
    flight->outcome.end = end;
    flight->outcome.box = box;
    flight->is_over = true;
}

static void hold(Flight *flight, SimKeys keys, int32_t ticks) {
    Leaper *leaper = flight->leaper;
    SimState *state = &leaper->state;
    for (; ticks > 0 && !flight->is_over; ticks--) {
        if (state->tick >= leaper->last_tick || sim_is_over(state)) {
            finish(flight, LEAP_FAILED, SIM_NO_SUBJECT);
            return;
        }
        SimEvents events;
        sim_advance(state, leaper->course, keys, 1, &events);
        if (leaper->recorder) {
            recorder_hold(leaper->recorder, keys, 1, NULL);
        }
        flight->outcome.events |= events.happened;
        if (sim_happened(&events, EVENT_HURT)) {
            finish(flight, LEAP_FAILED, events.subjects[EVENT_HURT]);
        } else if (sim_happened(&events, EVENT_SPRING)) {
            finish(flight, LEAP_THROWN, events.subjects[EVENT_SPRING]);
        } else if (sim_happened(&events, EVENT_ORB)) {
            flight->orb_tick = state->tick;
            if (events.subjects[EVENT_ORB] == flight->target) {
                finish(flight, LEAP_THROWN, flight->target);
            }
        } else if (flight->may_land && state->body.on_ground) {
            finish(flight, LEAP_LANDED, state->body.floor);
        }
    }
}

/* The ticks for which keys must be held until the body is there, or `most`. */
static int32_t ticks_until(const Leaper *leaper, SimKeys keys, bool (*is_there)(const Body *),
                           int32_t most) {
    SimState state = leaper->state;
    int32_t ticks = 0;
    while (ticks < most && (ticks == 0 || !is_there(&state.body))) {
        sim_advance(&state, leaper->course, keys, 1, NULL);
        ticks++;
    }
    return ticks;
}

static bool is_flight_stopped(const Body *body) {
    return body->on_wall || body->on_ground;
}

static bool is_run_stopped(const Body *body) {
    return body->on_wall || !body->on_ground;
}

static void run_up(Flight *flight, const Leap *leap) {
    const Body *body = &flight->leaper->state.body;
    hold(flight, KEYS_NONE, leap->wait_ticks);
    hold(flight, keys_of(leap->walk_side, false), leap->walk_ticks);
    hold(flight, keys_of(leap->side, false), leap->run_ticks);
    if (leap->jumps && (body->keys & KEYS_JUMP)) {
        hold(flight, keys_of(leap->side, false), 1);
    }
    flight->may_land = true;
}

/* Returns the side that it flies to after the last. */
static int32_t kick_off_walls(Flight *flight, const Leap *leap, bool rising) {
    int32_t side = leap->air_side;
    for (int32_t kick = 0; kick < leap->kick_count && !flight->is_over; kick++) {
        SimKeys keys = keys_of(side, rising || kick > 0);
        int32_t ticks = ticks_until(flight->leaper, keys, is_flight_stopped, MAX_WALL_TICKS) +
                        leap->kick_ticks[kick];
        hold(flight, keys, MAX(ticks - RELEASE_TICKS, 1));
        hold(flight, keys_of(side, false), RELEASE_TICKS);
        hold(flight, keys_of(side, true), 1);
        side = -side;
    }
    return side;
}

/* Holds one direction until the aim is passed, and then lets go, as a thumb does. It steers again
 * if it drifts well off. */
static int32_t steer(const Leap *leap, const SimState *state, const LevelBox *target,
                     int32_t held) {
    enum {
        LEAD_TICKS = 3, /* about as far as it slides after letting go */
        SLACK = SIM_PX(24)
    };
    int64_t aim = SIM_PX(target->x_px) + box_shift(target, state->tick) + leap->aim_x;
    int64_t off = aim - (state->body.x + (int64_t)state->body.vx * LEAD_TICKS);
    if (held != 0) {
        return off * held > 0 || !leap->brakes ? held : 0;
    }
    return off > SLACK ? 1 : off < -SLACK ? -1 : 0;
}

static void fly(Flight *flight, const Leap *leap, int32_t side, bool rising) {
    const SimState *state = &flight->leaper->state;
    LevelBox target = sim_box(flight->leaper->course, leap->target);
    int32_t again = leap->again_tick;
    int32_t until_noticed = leap->notice_ticks;
    for (int32_t tick = 0; tick < MAX_AIR_TICKS && until_noticed > 0 && !flight->is_over; tick++) {
        if (tick >= leap->steer_tick) {
            side = steer(leap, state, &target, tick == leap->steer_tick ? 0 : side);
        }
        bool jump = tick < again ? rising && tick < MIN(again - RELEASE_TICKS, FULL_HOLD_TICKS)
                                 : (rising || again > 0) && tick - again < leap->hold_ticks;
        hold(flight, keys_of(side, jump), 1);
        if (flight->orb_tick == state->tick && leap->orb_ticks > 0 && tick >= again) {
            rising = jump;
            again = tick + leap->orb_ticks;
        }
        until_noticed -=
            tick >= again && state->body.vy < 0 && state->body.y < leap->miss_y - MISS_DEPTH;
    }
}

LeapOutcome leap_perform(Leaper *leaper, const Leap *leap) {
    Flight flight = {
        .leaper = leaper, .target = leap->target, .outcome = {LEAP_FAILED, SIM_NO_SUBJECT, 0}};
    run_up(&flight, leap);
    int32_t side = kick_off_walls(&flight, leap, leap->jumps);
    fly(&flight, leap, side, leap->jumps || leap->kick_count > 0);
    return flight.outcome;
}

LeapInventor leap_inventor(const Leaper *from, LeapHabits habits, uint64_t *random) {
    LeapInventor inventor = {from, habits, random, {0, 0}};
    if (from->state.body.on_ground) {
        inventor.room_ticks[0] = ticks_until(from, KEYS_LEFT, is_run_stopped, MAX_ROOM_TICKS);
        inventor.room_ticks[1] = ticks_until(from, KEYS_RIGHT, is_run_stopped, MAX_ROOM_TICKS);
    }
    return inventor;
}

static int32_t roll(const LeapInventor *inventor, int32_t least, int32_t most) {
    return random_between(inventor->random, least, MAX(least, most));
}

static bool chance(const LeapInventor *inventor, int32_t percent) {
    return random_chance(inventor->random, percent);
}

static void invent_run_up(const LeapInventor *inventor, Leap *leap, const LevelBox *target) {
    const Leaper *from = inventor->from;
    LevelBox floor = sim_box(from->course, from->state.body.floor);
    if ((target->travel_px > 0 || floor.travel_px > 0) && chance(inventor, 70)) {
        leap->wait_ticks = roll(inventor, 0, roll(inventor, 0, MAX_WAIT_TICKS * 3 / 2));
    }
    int32_t room = inventor->room_ticks[leap->side > 0];
    leap->jumps = true;
    if (leap->brakes && chance(inventor, 25)) {
        leap->walk_side = leap->side;
        leap->walk_ticks = roll(inventor, 0, room - STOP_TICKS / 2);
        leap->side = 0;
        leap->run_ticks = STOP_TICKS;
        return;
    }
    if (chance(inventor, 20)) {
        leap->walk_side = -leap->side;
        leap->walk_ticks = roll(inventor, 0, inventor->room_ticks[leap->side < 0] - STOP_TICKS / 2);
        room += leap->walk_ticks;
    }
    int32_t manner = roll(inventor, 0, 9);
    leap->run_ticks = manner < 2   ? roll(inventor, 0, 4)
                      : manner < 5 ? roll(inventor, MAX(room - 12, 0), room + 1)
                                   : roll(inventor, 0, room);
    leap->jumps = target->y_px + target->height_px >= floor.y_px || chance(inventor, 70);
    leap->run_ticks = leap->jumps ? leap->run_ticks : room + 1;
}

Leap leap_invent(const LeapInventor *inventor, uint32_t target) {
    const SimCourse *course = inventor->from->course;
    const Body *body = &inventor->from->state.body;
    LevelBox box = sim_box(course, target);
    int32_t width = sim_movement(course)->width;
    Leap leap = {.target = target, .notice_ticks = 1};
    leap.miss_y = box_is_floor(box.kind) ? SIM_PX((int64_t)box.y_px + box.height_px)
                                         : SIM_PX((int64_t)box.y_px) - sim_movement(course)->height;
    leap.aim_x = roll(inventor, -width / 4, SIM_PX(box.width_px) - width * 3 / 4);
    int32_t towards = SIM_PX(box.x_px) + leap.aim_x < body->x ? -1 : 1;
    bool keeps_speed = chance(inventor, inventor->habits.speed_percent);
    leap.brakes = !keeps_speed;
    leap.side = chance(inventor, 75) ? towards : -towards;
    if (keeps_speed && int_abs(body->vx) > sim_movement(course)->run_speed &&
        chance(inventor, 80)) {
        leap.side = body->vx < 0 ? -1 : 1;
    }
    leap.air_side = leap.side;
    leap.hold_ticks = chance(inventor, 60) ? FULL_HOLD_TICKS : roll(inventor, 4, 24);
    if (body->on_ground) {
        invent_run_up(inventor, &leap, &box);
    }

    if (chance(inventor, inventor->habits.kick_percent)) {
        leap.air_side = chance(inventor, 85) ? leap.air_side : -leap.air_side;
        leap.kick_count = chance(inventor, 55) ? 1 : roll(inventor, 2, LEAP_MAX_KICKS);
        for (int32_t kick = 0; kick < leap.kick_count; kick++) {
            leap.kick_ticks[kick] = roll(inventor, -1, 2);
        }
    }
    if (keeps_speed && chance(inventor, 70)) {
        leap.steer_tick = MAX_AIR_TICKS;
    } else if (chance(inventor, 45)) {
        leap.steer_tick = roll(inventor, 2, 36);
        leap.air_side *= leap.kick_count > 0 || chance(inventor, 50);
    }
    if (body->jumps_left > 0 && chance(inventor, inventor->habits.again_percent)) {
        leap.again_tick = body->on_ground ? roll(inventor, 12, 40) : roll(inventor, 4, 45);
    }
    if (inventor->habits.again_percent > 0) {
        leap.orb_ticks = roll(inventor, RELEASE_TICKS + 1, 24);
    }
    return leap;
}
