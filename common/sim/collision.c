#include "sim/collision.h"

/* A one-way box judges by where the feet were before the move, so the body may not slip under its
 * corner on the way to a place that it covers. */
static int64_t drop_before_turning(const Obstacle *obstacles, size_t count, Move wanted) {
    Move drop = wanted;
    collision_sweep_y(obstacles, count, 0, 0, &drop);
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if (!o->solid && o->top <= 0 && obstacle_is_in_reach(o, wanted)) {
            drop.dy = wanted.dy < 0 ? int_max(drop.dy, o->top) : drop.dy;
        }
    }
    return drop.dy;
}

static int64_t penetration(Move wanted, Move made) {
    return int_abs(wanted.dx - made.dx) + int_abs(wanted.dy - made.dy);
}

Move collision_round_corner(const Obstacle *obstacles, size_t count, Move wanted,
                            Move sideways_first) {
    /* Up or down, then sideways, then what is left, so that only a real floor ends the fall. */
    Move upright_first = wanted;
    int64_t y = drop_before_turning(obstacles, count, wanted);
    collision_sweep_x(obstacles, count, y, &upright_first);
    collision_sweep_y(obstacles, count, upright_first.dx, y, &upright_first);

    /* Each order pushes the body out along a different axis. The smaller push wins. */
    bool better = penetration(wanted, upright_first) < penetration(wanted, sideways_first);
    return better ? upright_first : sideways_first;
}
