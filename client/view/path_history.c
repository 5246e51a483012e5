#include "view/path_history.h"

#include "view/maths.h"

#define NEAR_PX 160.0F
/* A route may cross itself. Of two passes that are about as near, the one closer in time counts. */
#define PX_PER_TICK_APART 0.04F

typedef struct {
    float x, y, tick;
} PathPoint;

typedef struct {
    float cost;
    float lag; /* of the path's runner, behind the one whose place was looked for */
} PathMatch;

void path_history_start(PathHistory *path, SimPoint place, uint32_t tick) {
    path->first = path->end = (tick + PATH_HISTORY_TICKS - 1) / PATH_HISTORY_TICKS;
    path_history_extend(path, place, tick);
}

static uint16_t px_of(int64_t units) {
    return (uint16_t)int_clamp(units / SIM_UNITS_PER_PX, 0, UINT16_MAX);
}

void path_history_extend(PathHistory *path, SimPoint place, uint32_t tick) {
    path->head = place;
    path->head_tick = tick;
    for (; path->end <= tick / PATH_HISTORY_TICKS; path->end++) {
        path->points[path->end % PATH_HISTORY_POINTS].x_px = px_of(place.x);
        path->points[path->end % PATH_HISTORY_POINTS].y_px = px_of(place.y);
        path->first += path->end - path->first == PATH_HISTORY_POINTS;
    }
}

/* The latest place counts as one more point. */
static PathPoint point_of(const PathHistory *path, uint32_t number) {
    if (number >= path->end) {
        return (PathPoint){px_of(path->head.x), px_of(path->head.y), (float)path->head_tick};
    }
    return (PathPoint){path->points[number % PATH_HISTORY_POINTS].x_px,
                       path->points[number % PATH_HISTORY_POINTS].y_px,
                       (float)(number * PATH_HISTORY_TICKS)};
}

static PathMatch nearest_match(const PathHistory *path, PathPoint place) {
    PathMatch best = {NEAR_PX, 0};
    for (uint32_t number = path->first; number <= path->end; number++) {
        PathPoint from = point_of(path, number);
        PathPoint to = point_of(path, number + 1);
        float dx = to.x - from.x;
        float dy = to.y - from.y;
        float projected = (place.x - from.x) * dx + (place.y - from.y) * dy;
        float along = float_clamp(projected / MAX(dx * dx + dy * dy, 1), 0, 1);
        float lag = from.tick + along * (to.tick - from.tick) - place.tick;
        float cost = fabsf(from.x + along * dx - place.x) + fabsf(from.y + along * dy - place.y) +
                     PX_PER_TICK_APART * fabsf(lag);
        if (cost < best.cost) {
            best = (PathMatch){cost, lag};
        }
    }
    return best;
}

bool path_history_lag(const PathHistory *own, const PathHistory *rival, int64_t *ticks) {
    PathMatch theirs = nearest_match(rival, point_of(own, own->end));
    PathMatch mine = nearest_match(own, point_of(rival, rival->end));
    *ticks = (int64_t)(theirs.cost < mine.cost ? theirs.lag : -mine.lag);
    return fminf(theirs.cost, mine.cost) < NEAR_PX;
}
