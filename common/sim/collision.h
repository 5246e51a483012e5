/* Moves a body among boxes for one tick. Private to the simulation, and inline for its speed.
 *
 * Each box is grown by the body's size and placed relative to the body's corner, so the body is a
 * point that starts at (0, 0). It moves along one axis at a time and stops at the nearest face, so
 * it cannot tunnel or snag on a seam, and the order of the boxes does not matter. */
#pragma once

#include "sim/integer.h"
#include "sim/sim.h"

typedef struct {
    int64_t left, right, bottom, top;
    uint32_t id;
    bool solid;            /* otherwise one-way */
    uint8_t kind, heading; /* of a box */
    uint8_t place;         /* of a box of `ascent`, in NearPieces */
} Obstacle;

/* A move: as wanted going in, and as made coming out. */
typedef struct {
    int64_t dx, dy;
    const Obstacle *wall;    /* what stopped it sideways, or NULL */
    const Obstacle *surface; /* the floor or ceiling that stopped it, or NULL */
    bool slipped;            /* it went round a ceiling's corner, so dx is not for a wall */
} Move;

static inline bool obstacle_spans_x(const Obstacle *obstacle, int64_t x) {
    return (obstacle->left < x) & (x < obstacle->right);
}

static inline bool obstacle_spans_y(const Obstacle *obstacle, int64_t y) {
    return (obstacle->bottom < y) & (y < obstacle->top);
}

/* False if the move cannot come within `slack` of touching it, by either order of the axes. */
static inline bool obstacle_is_in_reach(const Obstacle *obstacle, Move move, int32_t slack) {
    int64_t left = int_min(move.dx, 0) - slack;
    int64_t right = int_max(move.dx, 0) + slack;
    int64_t bottom = int_min(move.dy, 0);
    int64_t top = int_max(move.dy, 0) + slack;
    return (obstacle->left < right) & (obstacle->right > left) & (obstacle->bottom < top) &
           (obstacle->top >= bottom);
}

/* Shortens move->dx, for a body that travels at height y. */
static inline void collision_sweep_x(const Obstacle *obstacles, size_t count, int64_t y,
                                     Move *move) {
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if (!(o->solid & obstacle_spans_y(o, y))) {
            continue;
        }
        if (o->left >= 0 && o->left < move->dx) {
            move->dx = o->left;
            move->wall = o;
        } else if (o->right <= 0 && o->right > move->dx) {
            move->dx = o->right;
            move->wall = o;
        }
    }
}

/* Shortens move->dy, for a body that travels from height y along the line at x. */
static inline void collision_sweep_y(const Obstacle *obstacles, size_t count, int64_t x, int64_t y,
                                     Move *move) {
    bool falling = move->dy < 0;
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if (!obstacle_spans_x(o, x)) {
            continue;
        }
        if (falling && o->top <= y && o->top >= move->dy) {
            move->dy = o->top;
            move->surface = o;
        } else if (!falling && o->solid && o->bottom >= y && o->bottom < move->dy) {
            move->dy = o->bottom;
            move->surface = o;
        }
    }
}

/* Weighs a move that was made sideways first against the other order, and keeps the better. */
void collision_round_corner(const Obstacle *obstacles, size_t count, const Move *wanted,
                            Move *made);

/* How far a near miss may be put right, and the moves that the world's sides allow. */
typedef struct {
    int64_t slack, least_dx, most_dx;
} Leeway;

/* Improves on a move that was `made`: a head that clips a corner slips past it, and feet that just
 * miss a top are lifted onto it. */
void collision_forgive(const Obstacle *obstacles, size_t count, const Move *wanted, Move *made,
                       const Leeway *leeway);

/* True if the wall that stopped the move is beside both the feet and the head, as the edge of a
 * thin ledge is not. */
bool collision_is_tall_wall(const Obstacle *obstacles, size_t count, const Move *move,
                            int32_t height);

/* Shortens a move, as wanted, to what the obstacles allow. It works in place, as a copy of a move
 * that was just written stalls the processor. */
__attribute__((always_inline)) static inline void collision_resolve(const Obstacle *obstacles,
                                                                    size_t count, Move *move) {
    int64_t dx = move->dx;
    int64_t dy = move->dy;
    collision_sweep_x(obstacles, count, 0, move);
    collision_sweep_y(obstacles, count, move->dx, 0, move);

    /* The order of the axes can only matter where the body crosses a corner. */
    if (count > 1 || (obstacle_spans_x(obstacles, 0) != obstacle_spans_x(obstacles, dx) &&
                      obstacle_spans_y(obstacles, 0) != obstacle_spans_y(obstacles, dy))) {
        collision_round_corner(obstacles, count, &(Move){.dx = dx, .dy = dy}, move);
    }
}
