#include "game/race/race_summary.h"

#include <math.h>

enum {
    /* A tower's chart ends soon after the player's run, or a long rival would flatten it. */
    MIN_CLIMB_TICKS = 15 * SIM_TICKS_PER_SECOND,
};

/* On a tower, the height so far. In a level, the ground covered so far, from point to point. */
static void sample(float values[CHART_POINTS], const Run *run, uint32_t ticks) {
    Playback playback;
    const SimState *state = &playback.state;
    float covered = 0;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    for (uint32_t i = 0; i < CHART_POINTS; i++) {
        Body before = state->body;
        playback_seek(&playback, ticks * i / (CHART_POINTS - 1));
        covered += hypotf((float)(state->body.x - before.x), (float)(state->body.y - before.y));
        values[i] = run->course->sim.level ? covered : (float)state->height_px / 100;
    }
}

static void add_line(RaceChart *chart, const Run *run, const char *name, Color color,
                     uint32_t limit) {
    size_t line = chart->count++;
    uint32_t ticks = MIN(run->content.claim.ticks, limit);
    sample(chart->values[line], run, ticks);
    chart->finished[line] = run->content.claim.end == END_GOAL;
    chart->lines[line] = (ChartLine){name, color, chart->values[line], CHART_POINTS, ticks};
}

/* Routes differ, so a run that finished is measured against its own. One that did not is measured
 * against the longest, and stays short of the top. */
static void scale_to_percent(RaceChart *chart) {
    float longest = 1;
    for (size_t line = 0; line < chart->count; line++) {
        longest = fmaxf(longest, chart->values[line][CHART_POINTS - 1]);
    }
    for (size_t line = 0; line < chart->count; line++) {
        float *values = chart->values[line];
        float scale =
            chart->finished[line] ? 100 / fmaxf(values[CHART_POINTS - 1], 1) : 95 / longest;
        for (size_t i = 0; i < CHART_POINTS; i++) {
            values[i] = fminf(values[i] * scale, 100);
        }
    }
}

void race_chart_plot(RaceChart *chart, const Run *run, const GhostSet *set) {
    bool level = run->course->sim.level;
    uint32_t limit = level ? SIM_MAX_TICKS : MAX(run->content.claim.ticks * 3 / 2, MIN_CLIMB_TICKS);
    chart->count = 0;
    chart->unit = level ? "%" : " m";
    add_line(chart, run, "You", CHART_OWN_COLOR, limit);
    for (size_t i = 0; i < arrlenu(set->ghosts) && chart->count < CHART_MAX_LINES; i++) {
        const RecordedGhost *ghost = set->ghosts[i];
        if (ghost->shown.kind != GHOST_CROWD) {
            add_line(chart, ghost->run, ghost->name, scene_ghost_color(ghost->shown.kind, i),
                     limit);
        }
    }
    if (level) {
        scale_to_percent(chart);
    }
}
