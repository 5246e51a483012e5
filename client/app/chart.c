#include "app/chart.h"

#include "profile/library.h"

enum {
    /* A tower's chart ends soon after the player's run, or a long rival would flatten it. */
    MIN_CLIMB_TICKS = 15 * SIM_TICKS_PER_SECOND,
    WAYPOINTS = 100,
    LOOK_AHEAD = 25, /* waypoints that another route may skip */
    REACH = SIM_PX(96),
    STRIDE_TICKS = 6,
};

/* A level's progress is measured along the route of the fastest run, in percent of its time. */
typedef struct {
    SimPoint waypoints[WAYPOINTS + 1];
} Route;

static void trace_route(Route *route, const Run *run) {
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    for (uint32_t i = 0; i <= WAYPOINTS; i++) {
        playback_seek(&playback, run->content.claim.ticks * i / WAYPOINTS);
        route->waypoints[i] = (SimPoint){playback.state.body.x, playback.state.body.y};
    }
}

static unsigned advance_along(const Route *route, unsigned passed, const Body *body) {
    unsigned nearest = passed;
    int64_t least = REACH;
    for (unsigned i = passed; i < MIN(passed + LOOK_AHEAD, WAYPOINTS); i++) {
        int64_t distance =
            ABS(route->waypoints[i].x - body->x) + ABS(route->waypoints[i].y - body->y);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void sample(float values[CHART_POINTS], const Run *run, uint32_t ticks, const Route *route) {
    Playback playback;
    const SimState *state = &playback.state;
    unsigned passed = 0;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    for (uint32_t i = 0, tick = 0; i < CHART_POINTS; i++) {
        for (uint32_t until = ticks * i / (CHART_POINTS - 1); tick < until;) {
            tick = route ? MIN(tick + STRIDE_TICKS, until) : until;
            playback_seek(&playback, tick);
            passed = route ? advance_along(route, passed, &state->body) : 0;
        }
        values[i] = route ? (float)(state->end == END_GOAL ? WAYPOINTS : passed)
                          : (float)state->height_px / 100;
    }
}

static const Run *fastest(const Run *run, const Pack *pack) {
    for (guint i = 0; i < pack->ghosts->len; i++) {
        const Ghost *ghost = pack->ghosts->pdata[i];
        run = run_beats(ghost->run, run) ? ghost->run : run;
    }
    return run;
}

static void add_line(Chart *chart, const Run *run, const char *name, Color color, uint32_t limit,
                     const Route *route) {
    size_t line = chart->count++;
    uint32_t ticks = MIN(run->content.claim.ticks, limit);
    sample(chart->values[line], run, ticks, route);
    g_strlcpy(chart->names[line], name, RUN_PLAYER_SIZE);
    chart->lines[line] =
        (ChartLine){chart->names[line], color, chart->values[line], CHART_POINTS, ticks};
}

void chart_plot(Chart *chart, const Run *run, const Pack *pack) {
    Route traced;
    const Route *route = run->course->sim.level ? &traced : NULL;
    uint32_t limit = route ? SIM_MAX_TICKS : MAX(run->content.claim.ticks * 3 / 2, MIN_CLIMB_TICKS);
    if (route) {
        trace_route(&traced, fastest(run, pack));
    }
    chart->count = 0;
    chart->unit = route ? "%" : " m";
    add_line(chart, run, "You", COLOR_WHITE, limit, route);
    for (guint i = 0; i < pack->ghosts->len && chart->count < CHART_MAX_LINES; i++) {
        const Ghost *ghost = pack->ghosts->pdata[i];
        if (ghost->kind != GHOST_CROWD) {
            add_line(chart, ghost->run, ghost->name, scene_ghost_color(ghost->kind, i), limit,
                     route);
        }
    }
}
