/* A picture of runs on one course: height against time, and their routes over the course. Each part
 * draws from `top` down, and returns where it ends. */
#pragma once

#include "svg.h"
#include "tick_range.h"

enum {
    PLOT_WIDTH = 1200,
    PLOT_MARGIN = 24,
    PLOT_AXIS_WIDTH = 52, /* for the labels left of a panel */
};

typedef struct {
    Run *run;
    const char *name;
    char line_class[16], tide_class[16], dot_class[16];
} PlottedRun;

typedef struct {
    GString *svg;
    const SimCourse *course;
    PlottedRun *runs;
    size_t run_count;
    TickRange range;        /* cut down to the ticks that some run has */
    double low_px, high_px; /* the least and the greatest height of the feet in that range */
} PlotPage;

/* The whole document. The runs are on one course, and need only `run` and `name` set. */
GString *plot_draw(PlottedRun *runs, size_t count, TickRange range, Error **error);

double plot_heights(const PlotPage *plot, double top);
double plot_routes(const PlotPage *plot, double top);

static inline double plot_px(int64_t units) {
    return (double)units / SIM_UNITS_PER_PX;
}

/* Labels heights and draws their grid lines, for a panel that shows from `low_px` to `high_px`. */
void plot_height_axis(GString *svg, SvgRect panel, double low_px, double high_px);
