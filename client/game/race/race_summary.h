/* What became of a finished run, in words and as a chart. Text lasts as ui_format()'s does. */
#pragma once

#include "game/race/race.h"

typedef struct {
    Icon icon;
    Color color;
    const char *text;
} SummaryLine;

/* How it ended: "The tide got you". */
const char *race_summary_headline(const Race *race);
/* Where the run stands with the server. */
SummaryLine race_summary_verdict(const Race *race);
/* True if it was refused only for being on a map of the player's own, which is no bad news. */
bool verdict_is_for_unknown_level(const Verdict *verdict);
/* The nearest thing still to beat. Its text may be NULL, as may that of the next. */
SummaryLine race_summary_next_goal(const Race *race, const Run *best);
/* The medal that the run has won, how far off the next look is, and a daily's streak. */
SummaryLine race_summary_award(const Race *race);

enum {
    CHART_MAX_LINES = 6,
    CHART_POINTS = 60
};

#define CHART_OWN_COLOR COLOR_RED /* no ghost's is like it */

/* A run against its rivals, as lines over time: height on a tower, progress through a level. The
 * lines point into it, so it must stay where it is, and borrow their names from the ghosts. */
typedef struct {
    ChartLine lines[CHART_MAX_LINES];
    float values[CHART_MAX_LINES][CHART_POINTS];
    bool finished[CHART_MAX_LINES];
    size_t count;
    const char *unit;
} RaceChart;

/* The run first, then the set's named ghosts. */
void race_chart_plot(RaceChart *chart, const Run *run, const GhostSet *set);
