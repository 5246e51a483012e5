#include "view/trail.h"

#include "view/maths.h"

#define NEAR_PX 160.0F
/* A route may cross itself. Of two passes that are about as near, the one closer in time counts. */
#define PX_PER_TICK_APART 0.04F

typedef struct {
    float x, y, tick;
} Mark;

typedef struct {
    float cost;
    float lag; /* of the trail's runner, behind the one whose place was looked for */
} Pass;

void trail_start(Trail *trail, SimPoint place, uint32_t tick) {
    trail->first = trail->end = (tick + TRAIL_STEP_TICKS - 1) / TRAIL_STEP_TICKS;
    trail_extend(trail, place, tick);
}

static uint16_t px_of(int64_t units) {
    return (uint16_t)int_clamp(units / SIM_UNITS_PER_PX, 0, UINT16_MAX);
}

void trail_extend(Trail *trail, SimPoint place, uint32_t tick) {
    trail->head = place;
    trail->head_tick = tick;
    for (; trail->end <= tick / TRAIL_STEP_TICKS; trail->end++) {
        trail->marks[trail->end % TRAIL_MARKS].x_px = px_of(place.x);
        trail->marks[trail->end % TRAIL_MARKS].y_px = px_of(place.y);
        trail->first += trail->end - trail->first == TRAIL_MARKS;
    }
}

/* The head stands in for the mark after the last. */
static Mark mark_of(const Trail *trail, uint32_t number) {
    if (number >= trail->end) {
        return (Mark){px_of(trail->head.x), px_of(trail->head.y), (float)trail->head_tick};
    }
    return (Mark){trail->marks[number % TRAIL_MARKS].x_px, trail->marks[number % TRAIL_MARKS].y_px,
                  (float)(number * TRAIL_STEP_TICKS)};
}

static Pass nearest_pass(const Trail *trail, Mark place) {
    Pass best = {NEAR_PX, 0};
    for (uint32_t number = trail->first; number <= trail->end; number++) {
        Mark from = mark_of(trail, number);
        Mark to = mark_of(trail, number + 1);
        float dx = to.x - from.x;
        float dy = to.y - from.y;
        float projected = (place.x - from.x) * dx + (place.y - from.y) * dy;
        float along = clamp(projected / most(dx * dx + dy * dy, 1), 0, 1);
        float lag = from.tick + along * (to.tick - from.tick) - place.tick;
        float cost = magnitude(from.x + along * dx - place.x) +
                     magnitude(from.y + along * dy - place.y) + PX_PER_TICK_APART * magnitude(lag);
        if (cost < best.cost) {
            best = (Pass){cost, lag};
        }
    }
    return best;
}

bool trail_lag(const Trail *own, const Trail *rival, int64_t *ticks) {
    Pass theirs = nearest_pass(rival, mark_of(own, own->end));
    Pass mine = nearest_pass(own, mark_of(rival, rival->end));
    *ticks = (int64_t)(theirs.cost < mine.cost ? theirs.lag : -mine.lag);
    return least(theirs.cost, mine.cost) < NEAR_PX;
}
