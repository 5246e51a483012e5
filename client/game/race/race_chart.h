/* A run against its rivals, as lines over time: height on a tower, progress through a level. */
#pragma once

#include "view/ghost_set.h"
#include "view/widgets.h"

enum {
    CHART_MAX_LINES = 6,
    CHART_POINTS = 60
};

/* Its lines point into itself, so it must stay where it is. */
typedef struct {
    ChartLine lines[CHART_MAX_LINES];
    char names[CHART_MAX_LINES][RUN_PLAYER_SIZE];
    float values[CHART_MAX_LINES][CHART_POINTS];
    bool finished[CHART_MAX_LINES];
    size_t count;
    const char *unit;
} RaceChart;

/* The run first, then the set's named ghosts. */
void race_chart_plot(RaceChart *chart, const Run *run, const GhostSet *set);
