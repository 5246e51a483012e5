#include "sim/collision.h"

/* A one-way box judges by where the feet were before the move, so the body may not slip under its
 * corner on the way to a place that it covers. */
static int64_t drop_before_turning(const Obstacle *obstacles, size_t count, Move wanted) {
    Move drop = wanted;
    collision_sweep_y(obstacles, count, 0, 0, &drop);
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if (!o->solid && o->top <= 0 && obstacle_is_in_reach(o, wanted, 0)) {
            drop.dy = wanted.dy < 0 ? int_max(drop.dy, o->top) : drop.dy;
        }
    }
    return drop.dy;
}

static int64_t penetration(Move wanted, Move made) {
    return int_abs(wanted.dx - made.dx) + int_abs(wanted.dy - made.dy);
}

void collision_round_corner(const Obstacle *obstacles, size_t count, const Move *wanted,
                            Move *made) {
    /* Up or down, then sideways, then what is left, so that only a real floor ends the fall. */
    Move upright_first = {.dx = wanted->dx, .dy = wanted->dy};
    int64_t y = drop_before_turning(obstacles, count, upright_first);
    collision_sweep_x(obstacles, count, y, &upright_first);
    collision_sweep_y(obstacles, count, upright_first.dx, y, &upright_first);

    /* Each order pushes the body out along a different axis. The smaller push wins. */
    if (penetration(*wanted, upright_first) < penetration(*wanted, *made)) {
        *made = upright_first;
    }
}

static bool is_free(const Obstacle *obstacles, size_t count, int64_t x, int64_t y) {
    bool inside = false;
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        inside |= o->solid && obstacle_spans_x(o, x) && obstacle_spans_y(o, y);
    }
    return !inside;
}

/* Edges are whole pixels apart, so few are in reach, however many boxes share them. Each is tried
 * once, or a level could make every bump cost the square of its boxes. */
static void slip_past(const Obstacle *obstacles, size_t count, int64_t wanted_dy, Move *made,
                      const Leeway *leeway) {
    int64_t dx = made->dx;
    int64_t least = leeway->slack + 1;
    uint64_t tried = 0;
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        int64_t x = dx - o->left < o->right - dx ? o->left : o->right;
        if (!o->solid || int_abs(x - dx) >= least || x < leeway->least_dx || x > leeway->most_dx) {
            continue;
        }
        uint64_t edge = UINT64_C(1) << (x - dx + leeway->slack) / SIM_UNITS_PER_PX;
        if (!(tried & edge) && is_free(obstacles, count, x, wanted_dy)) {
            least = int_abs(x - dx);
            *made = (Move){.dx = x, .dy = wanted_dy, .slipped = true};
        }
        tried |= edge;
    }
}

/* The highest top at `x` that the feet have just missed, if there is room on it. */
static const Obstacle *top_just_missed(const Obstacle *obstacles, size_t count, int64_t x,
                                       int64_t y, int64_t slack, bool ledges_too) {
    const Obstacle *best = NULL;
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if ((o->solid || ledges_too) && obstacle_spans_x(o, x) && o->top > y &&
            o->top <= int_max(y, 0) + slack && (!best || o->top >= best->top)) {
            best = o;
        }
    }
    return best && is_free(obstacles, count, x, best->top) ? best : NULL;
}

void collision_forgive(const Obstacle *obstacles, size_t count, const Move *wanted, Move *made,
                       const Leeway *leeway) {
    bool falling = wanted->dy < 0;
    if (made->surface && !falling) {
        slip_past(obstacles, count, wanted->dy, made, leeway);
        return;
    }
    bool in_free_fall = falling && !made->surface;
    if (!made->wall && !in_free_fall) {
        return;
    }
    const Obstacle *top =
        top_just_missed(obstacles, count, wanted->dx, made->dy, leeway->slack, in_free_fall);
    if (top) {
        *made = (Move){.dx = wanted->dx, .dy = top->top, .surface = falling ? top : NULL};
    } else if (made->wall && in_free_fall) {
        made->surface = top_just_missed(obstacles, count, made->dx, made->dy, leeway->slack, true);
        made->dy = made->surface ? made->surface->top : made->dy;
    }
}

bool collision_is_tall_wall(const Obstacle *obstacles, size_t count, const Move *move,
                            int32_t height) {
    int64_t inside = move->dx + (move->wall->left == move->dx ? 1 : -1);
    bool at_feet = false;
    bool at_head = false;
    for (const Obstacle *o = obstacles; o < obstacles + count; o++) {
        if (o->solid && obstacle_spans_x(o, inside) && obstacle_spans_y(o, move->dy)) {
            at_feet |= o->bottom + height <= move->dy;
            at_head |= o->top - height >= move->dy;
        }
    }
    return at_feet && at_head;
}
