/* A picture of runs on one course: height against time, and their routes over the course. Each part
 * draws from `top` down, and returns where it ends. */
#pragma once

#include "plot_track.h"
#include "svg.h"

enum {
    PLOT_WIDTH = 1200,
    PLOT_MARGIN = 24,
    PLOT_AXIS_WIDTH = 60, /* for the labels left of a panel */
    PLOT_DOT_RADIUS = 4,
};

typedef struct {
    GString *svg;
    const Clip *clip; /* whose course is drawn */
    Track *tracks;
    size_t track_count;
    TickRange range;        /* cut down to the ticks that some track has */
    double low_px, high_px; /* the least and the greatest height of the feet in that range */
} PlotPage;

/* The whole document. The tracks are on the course of `clip`. */
GString *plot_draw(const Clip *clip, Track *tracks, size_t count, TickRange range, Error **error);

double plot_heights(const PlotPage *plot, double top);
double plot_routes(const PlotPage *plot, double top);

/* Each labels an axis and draws its grid lines, for a panel that shows these pixels. */
void plot_y_axis(GString *svg, SvgRect panel, double low_px, double high_px);
void plot_x_axis(GString *svg, SvgRect panel, double width_px);

/* Rings a broken tick. */
void plot_mark(GString *svg, const TrackPoint *mark, SvgPoint at);
