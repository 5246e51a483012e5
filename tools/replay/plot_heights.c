/* A plot's chart of height against time. */
#include "base/macros.h"
#include "plot.h"

#include <string.h>

enum {
    CHART_HEIGHT = 260,
    MAX_TIME_LABELS = 12,
    SAMPLES = 20000, /* a long run is cut down to about so many ticks: some 20 for each pixel */
    HEADROOM_PX = 20
};

typedef struct {
    SvgRect panel;
    TickRange range;
    double low_px, high_px;
} HeightChart;

static SvgPoint place(const HeightChart *chart, uint32_t tick, double height_px) {
    double across =
        (double)(tick - chart->range.from) / MAX(chart->range.to - chart->range.from, 1);
    double down = (chart->high_px - height_px) / (chart->high_px - chart->low_px);
    return (SvgPoint){chart->panel.x + across * chart->panel.width,
                      chart->panel.y + down * chart->panel.height};
}

static uint32_t time_step(TickRange range) {
    static const uint32_t steps[] = {1,   5,    15,   30,   60,    120,   300,   600,
                                     900, 1800, 3600, 7200, 18000, 36000, 54000, 108000};
    size_t i = 0;
    while (i + 1 < COUNT_OF(steps) && (range.to - range.from) / steps[i] > MAX_TIME_LABELS) {
        i++;
    }
    return steps[i];
}

static void draw_time_axis(GString *svg, const HeightChart *chart) {
    uint32_t step = time_step(chart->range);
    for (uint32_t tick = (chart->range.from + step - 1) / step * step; tick <= chart->range.to;
         tick += step) {
        char time[RESULT_TEXT_SIZE];
        result_format_time(time, tick);
        time[strcspn(time, step >= SIM_TICKS_PER_SECOND ? "." : "")] = '\0';
        AUTO_FREE char *ticks = text_format("tick %u", tick);
        SvgPoint foot = place(chart, tick, chart->low_px);
        svg_line(svg, "grid", foot, place(chart, tick, chart->high_px));
        svg_text(svg, "axis below", (SvgPoint){foot.x, foot.y + 16}, time);
        svg_text(svg, "axis below faint", (SvgPoint){foot.x, foot.y + 30}, ticks);
    }
}

static void draw_point(const HeightChart *chart, const TrackPoint *point, SvgPen *feet,
                       SvgPen *tide) {
    svg_pen_move(feet, place(chart, point->tick, point->y_px), false);
    if (point->tide_px >= chart->low_px) {
        svg_pen_move(tide, place(chart, point->tick, point->tide_px), false);
    }
}

static void draw_track(const PlotPage *plot, const HeightChart *chart, const Track *track) {
    g_autoptr(GString) tide_svg = g_string_new(NULL);
    SvgPen feet = {.svg = plot->svg, .class = track->line_class};
    SvgPen tide = {.svg = tide_svg, .class = track->tide_class};
    TrackCursor cursor;
    track_start(&cursor, track, plot->range, false);
    for (TrackPoint point; track_next(&cursor, &point);) {
        draw_point(chart, &point, &feet, &tide);
        track_skip(&cursor, (plot->range.to - plot->range.from) / SAMPLES);
    }
    if (feet.points > 0) {
        draw_point(chart, &track->last, &feet, &tide);
        svg_pen_lift(&feet);
        svg_pen_lift(&tide);
        g_string_append(plot->svg, tide_svg->str);
        svg_circle(plot->svg, track->dot_class, feet.latest, PLOT_DOT_RADIUS, NULL);
    }
    for (const TrackPoint *mark = track->marks; mark < track->marks + track->mark_count; mark++) {
        plot_mark(plot->svg, mark, place(chart, mark->tick, mark->y_px));
    }
}

double plot_heights(const PlotPage *plot, double top) {
    double left = PLOT_MARGIN + PLOT_AXIS_WIDTH;
    HeightChart chart = {{left, top + 28, PLOT_WIDTH - left - 2 * PLOT_MARGIN, CHART_HEIGHT},
                         plot->range,
                         plot->low_px - HEADROOM_PX,
                         plot->high_px + HEADROOM_PX};
    svg_text(plot->svg, "heading", (SvgPoint){PLOT_MARGIN, top + 14},
             plot->clip->sim.rules->towers[plot->clip->sim.mode].tide
                 ? "y in px against time; the tide is dashed"
                 : "y in px against time");
    svg_rect(plot->svg, "panel", chart.panel, NULL);
    plot_y_axis(plot->svg, chart.panel, chart.low_px, chart.high_px);
    draw_time_axis(plot->svg, &chart);
    for (size_t i = 0; i < plot->track_count; i++) {
        draw_track(plot, &chart, &plot->tracks[i]);
    }
    return chart.panel.y + CHART_HEIGHT + 2 * PLOT_MARGIN;
}
