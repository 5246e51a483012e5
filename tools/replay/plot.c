#include "plot.h"

#include "base/embedded.h"
#include "base/macros.h"
#include "replay/playback.h"
#include "sim/names.h"

extern const EmbeddedFile plot_files[];

enum {
    COLOURS = 8, /* in plot.css */
    LINE_HEIGHT = 20,
    LABEL_SPACING = 48
};

/* The least of 1, 2, 5, 10, 20... that is at least `least`. */
static int64_t round_step(double least) {
    for (int64_t power = 1;; power *= 10) {
        for (int64_t factor = 1; factor <= 5; factor = factor * 5 / 2) {
            if ((double)(factor * power) >= least) {
                return factor * power;
            }
        }
    }
}

void plot_height_axis(GString *svg, SvgRect panel, double low_px, double high_px) {
    double scale = panel.height / (high_px - low_px);
    int64_t step = round_step(LABEL_SPACING / scale);
    for (int64_t px = (int64_t)low_px / step * step; (double)px <= high_px; px += step) {
        if ((double)px >= low_px) {
            double y = panel.y + (high_px - (double)px) * scale;
            AUTO_FREE char *label = text_format("%.10g m", (double)px / 100);
            svg_line(svg, "grid", (SvgPoint){panel.x, y}, (SvgPoint){panel.x + panel.width, y});
            svg_text(svg, "axis left", (SvgPoint){panel.x - 4, y + 4}, label);
        }
    }
}

/* False if no run has a tick in the range. */
static bool measure(PlotPage *plot) {
    uint32_t last_tick = 0;
    for (size_t i = 0; i < plot->run_count; i++) {
        Moments moments;
        moments_start(&moments, plot->runs[i].run, false);
        for (const Moment *moment; (moment = tick_range_next(plot->range, &moments));) {
            plot->low_px = MIN(plot->low_px, plot_px(moment->state.body.y));
            plot->high_px = MAX(plot->high_px, plot_px(moment->state.body.y));
            last_tick = MAX(last_tick, moment->state.tick);
        }
    }
    plot->range.to = last_tick;
    return plot->low_px <= plot->high_px;
}

static void choose_colour(PlottedRun *run, size_t index) {
    size_t colour = index % COLOURS;
    g_snprintf(run->line_class, sizeof run->line_class, "route run%zu", colour);
    g_snprintf(run->tide_class, sizeof run->tide_class, "tide run%zu", colour);
    g_snprintf(run->dot_class, sizeof run->dot_class, "end run%zu", colour);
}

/* It shows the result that this build gets, not the run's claim, to agree with the route. */
static void draw_legend_line(const PlotPage *plot, const PlottedRun *run, double y) {
    Playback playback;
    playback_start(&playback, plot->course, run->run->content.inputs);
    playback_seek(&playback, SIM_MAX_TICKS);
    RunResult result = result_of(&playback.state, plot->course);
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    const char *player = run->run->player;
    AUTO_FREE char *text =
        text_format("%s%s%s: %s in %s, %s", run->name, *player ? " by " : "", player,
                    result_format_height(height, result.height_px),
                    result_format_time(time, result.ticks), sim_end_names[result.end]);
    svg_line(plot->svg, run->line_class, (SvgPoint){PLOT_MARGIN, y - 4},
             (SvgPoint){PLOT_MARGIN + 24, y - 4});
    svg_text(plot->svg, "legend", (SvgPoint){PLOT_MARGIN + 32, y}, text);
}

static double draw_heading(const PlotPage *plot) {
    double y = PLOT_MARGIN + LINE_HEIGHT;
    svg_text(plot->svg, "title", (SvgPoint){PLOT_MARGIN, y}, plot->runs[0].run->course->name);
    for (size_t i = 0; i < plot->run_count; i++) {
        choose_colour(&plot->runs[i], i);
        y += LINE_HEIGHT;
        draw_legend_line(plot, &plot->runs[i], y + 4);
    }
    return y + PLOT_MARGIN;
}

GString *plot_draw(PlottedRun *runs, size_t count, TickRange range, Error **error) {
    PlotPage plot = {NULL,        &runs[0].run->course->sim, runs, count, range, G_MAXDOUBLE,
                     -G_MAXDOUBLE};
    if (!measure(&plot)) {
        return error_null(error, ERROR_USAGE, "every run ends before tick %u", range.from);
    }
    plot.svg = g_string_new(NULL);
    int height = (int)plot_routes(&plot, plot_heights(&plot, draw_heading(&plot))) + PLOT_MARGIN;
    AUTO_FREE char *head = text_format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\">\n<style>\n%s</style>\n<rect class=\"page\" width=\"100%%\" height=\"100%%\"/>\n",
        PLOT_WIDTH, height, PLOT_WIDTH, height,
        (const char *)embedded_find(plot_files, "plot.css")->data);
    return g_string_append(g_string_prepend(plot.svg, head), "</svg>\n");
}
