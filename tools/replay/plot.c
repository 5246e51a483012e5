#include "plot.h"

#include "base/embedded.h"
#include "base/macros.h"
#include "sim/names.h"

extern const EmbeddedFile plot_files[];

enum {
    COLOURS = 8, /* in plot.css */
    LINE_HEIGHT = 20,
    LABEL_SPACING = 48,
    MARK_RADIUS = 7,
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

void plot_y_axis(GString *svg, SvgRect panel, double low_px, double high_px) {
    double scale = panel.height / (high_px - low_px);
    int64_t step = round_step(LABEL_SPACING / scale);
    for (int64_t px = (int64_t)low_px / step * step; (double)px <= high_px; px += step) {
        if ((double)px >= low_px) {
            double y = panel.y + (high_px - (double)px) * scale;
            AUTO_FREE char *label = text_format("%" G_GINT64_FORMAT, px);
            svg_line(svg, "grid", (SvgPoint){panel.x, y}, (SvgPoint){panel.x + panel.width, y});
            svg_text(svg, "axis left", (SvgPoint){panel.x - 4, y + 4}, label);
        }
    }
}

void plot_x_axis(GString *svg, SvgRect panel, double width_px) {
    double scale = panel.width / width_px;
    double bottom = panel.y + panel.height;
    for (int64_t px = 0; (double)px <= width_px; px += round_step(LABEL_SPACING * 0.6 / scale)) {
        double x = panel.x + (double)px * scale;
        AUTO_FREE char *label = text_format("%" G_GINT64_FORMAT, px);
        svg_line(svg, "grid", (SvgPoint){x, panel.y}, (SvgPoint){x, bottom});
        svg_text(svg, "axis below", (SvgPoint){x, bottom + 14}, label);
    }
}

void plot_mark(GString *svg, const TrackPoint *mark, SvgPoint at) {
    AUTO_FREE char *tooltip = text_format("tick %u: %s", mark->tick, invariant_names[mark->broken]);
    svg_circle(svg, "broken", at, MARK_RADIUS, tooltip);
}

/* Finds the bounds of the picture and each track's marks. False if none has a tick in the range. */
static bool measure(PlotPage *plot) {
    TickRange found = {UINT32_MAX, 0};
    for (Track *track = plot->tracks; track < plot->tracks + plot->track_count; track++) {
        TrackCursor cursor;
        track_start(&cursor, track, plot->range, true);
        BrokenKind before = BROKEN_NONE;
        for (TrackPoint point; track_next(&cursor, &point); before = point.broken) {
            plot->low_px = MIN(plot->low_px, point.y_px);
            plot->high_px = MAX(plot->high_px, point.y_px);
            found = (TickRange){MIN(found.from, point.tick), MAX(found.to, point.tick)};
            track->last = point;
            if (point.broken != BROKEN_NONE && before == BROKEN_NONE &&
                track->mark_count < TRACK_MAX_MARKS) {
                track->marks[track->mark_count++] = point;
            }
        }
    }
    plot->range = found;
    return found.from <= found.to;
}

static void choose_colour(Track *track, size_t index) {
    size_t colour = index % COLOURS;
    g_snprintf(track->line_class, sizeof track->line_class, "route run%zu%s", colour,
               track->saved ? " saved" : "");
    g_snprintf(track->tide_class, sizeof track->tide_class, "tide run%zu", colour);
    g_snprintf(track->dot_class, sizeof track->dot_class, "end run%zu", colour);
}

/* It gives the result that this build gets, not the run's claim, to agree with the route. */
static char *describe(const Track *track) {
    if (!track->clip) {
        return text_format("%s: a saved trace", track->name);
    }
    RunResult result = clip_result(track->clip);
    char time[RESULT_TEXT_SIZE];
    const char *player = track->clip->run ? track->clip->run->player : "";
    return text_format("%s%s%s: %d px in %s, %s", track->name, *player ? " by " : "", player,
                       result.height_px, result_format_time(time, result.ticks),
                       sim_end_names[result.end]);
}

static double draw_heading(const PlotPage *plot) {
    double y = PLOT_MARGIN + LINE_HEIGHT;
    svg_text(plot->svg, "title", (SvgPoint){PLOT_MARGIN, y}, plot->clip->course->name);
    for (size_t i = 0; i < plot->track_count; i++) {
        Track *track = &plot->tracks[i];
        choose_colour(track, i);
        y += LINE_HEIGHT;
        AUTO_FREE char *text = describe(track);
        svg_line(plot->svg, track->line_class, (SvgPoint){PLOT_MARGIN, y},
                 (SvgPoint){PLOT_MARGIN + 24, y});
        svg_text(plot->svg, "legend", (SvgPoint){PLOT_MARGIN + 32, y + 4}, text);
        if (track->mark_count > 0) {
            const TrackPoint *mark = track->marks;
            AUTO_FREE char *fault =
                text_format("tick %u breaks an invariant, %s, at x %.3f, y %.3f", mark->tick,
                            invariant_names[mark->broken], mark->x_px, mark->y_px);
            y += LINE_HEIGHT;
            plot_mark(plot->svg, mark, (SvgPoint){PLOT_MARGIN + 12, y});
            svg_text(plot->svg, "fault", (SvgPoint){PLOT_MARGIN + 32, y + 4}, fault);
        }
    }
    return y + PLOT_MARGIN;
}

GString *plot_draw(const Clip *clip, Track *tracks, size_t count, TickRange range, Error **error) {
    PlotPage plot = {NULL, clip, tracks, count, range, G_MAXDOUBLE, -G_MAXDOUBLE};
    if (!measure(&plot)) {
        return error_null(error, ERROR_USAGE, "no run has a tick between --from and --to");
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
