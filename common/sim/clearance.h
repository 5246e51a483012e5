/* Works out a Clearance: a rectangle around the body's corner that holds nothing to hit. Most ticks
 * stay inside it, and so need no search for what is near. Private to the simulation. */
#pragma once

#include "sim/collision.h"

static inline bool clearance_holds(const Clearance *clearance, int64_t x, int64_t y) {
    return x >= clearance->left && x <= clearance->right && y >= clearance->bottom &&
           y <= clearance->top;
}

/* Shrinks the clearance until the obstacle is outside it, or empties it if the body is inside. Any
 * cut would be right. This one is on the side that the body is likely to reach last. */
static inline void clearance_exclude(Clearance *clearance, const Body *body,
                                     const Obstacle *obstacle, int32_t slack) {
    /* All there is to hit of a one-way box is its top, and the slack under that. */
    int64_t bottom = obstacle->solid ? obstacle->bottom : obstacle->top - 1 - slack;
    int64_t away_x = int_max(obstacle->left, -obstacle->right);
    int64_t away_y = int_max(bottom, -obstacle->top);
    bool to_the_right = obstacle->left >= 0;
    bool nearing = to_the_right ? body->vx > 0 : body->vx < 0;
    bool cut_x = away_x >= 0 && (away_x > away_y || !nearing);

    if (cut_x && to_the_right) {
        clearance->right = int_min(clearance->right, body->x + obstacle->left);
    } else if (cut_x) {
        clearance->left = int_max(clearance->left, body->x + obstacle->right);
    } else if (obstacle->top <= 0) {
        clearance->bottom = int_max(clearance->bottom, body->y + obstacle->top);
    } else if (bottom >= 0) {
        clearance->top = int_min(clearance->top, body->y + bottom);
    } else {
        *clearance = SIM_NO_CLEARANCE;
    }
}

/* Shrinks the clearance until all of it is inside an area that the body is in. */
static inline void clearance_confine(Clearance *clearance, const Body *body, const Obstacle *area) {
    clearance->left = int_max(clearance->left, body->x + area->left + 1);
    clearance->right = int_min(clearance->right, body->x + area->right - 1);
    clearance->bottom = int_max(clearance->bottom, body->y + area->bottom + 1);
    clearance->top = int_min(clearance->top, body->y + area->top - 1);
}

static inline void clearance_rest_on(Clearance *clearance, const Obstacle *floor, int32_t carry,
                                     uint32_t until) {
    clearance->walk_left = (int32_t)-floor->left - 1;
    clearance->walk_right = (int32_t)floor->right - 1;
    clearance->carry = carry;
    clearance->floor_until = until;
}

/* Notes the wall, if any, that stopped the move just made. */
static inline void clearance_lean_on(Clearance *clearance, const Body *body, Move move,
                                     bool wall_stays) {
    clearance->wall_side = 0;
    if (move.wall && wall_stays) {
        clearance->wall_side = move.wall->left == move.dx ? 1 : -1;
        clearance->wall_bottom = body->y - move.dy + move.wall->bottom;
        clearance->wall_top = body->y - move.dy + move.wall->top;
    }
}

/* Notes a move along the floor at the body's own speed, and returns how far that takes it. */
static inline int32_t clearance_walk(Clearance *clearance, int32_t vx) {
    clearance->walk_left += vx;
    clearance->walk_right -= vx;
    return vx + clearance->carry;
}

/* Each of these is false if the move might touch something new. */

static inline bool clearance_can_walk(const Clearance *clearance, int64_t from_x, int32_t vx,
                                      uint32_t now) {
    int64_t x = from_x + vx + clearance->carry;
    return now <= clearance->floor_until && vx <= clearance->walk_right &&
           -vx <= clearance->walk_left && x >= clearance->left && x <= clearance->right;
}

static inline bool clearance_fly(const Clearance *clearance, int64_t x, int64_t y) {
    return x >= clearance->left && x <= clearance->right && y > clearance->bottom &&
           y <= clearance->top;
}

static inline bool clearance_slide(const Clearance *clearance, const Body *body) {
    int64_t y = body->y + body->vy;
    return body->on_wall && body->vx * clearance->wall_side > 0 &&
           int_min(y, body->y) > clearance->wall_bottom &&
           int_max(y, body->y) < clearance->wall_top && clearance_holds(clearance, body->x, y) &&
           y > clearance->bottom;
}
