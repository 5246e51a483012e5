#include "plot_track.h"

#include <string.h>

enum {
    MAX_PX = 30 * 1000 * 1000 /* above any run */
};

static const char *cell_of(const TraceReader *reader, const TraceRow *row, const char *name) {
    int column = terms_find(trace_reader_columns(reader), name);
    return column >= 0 ? row->cells[column] : "";
}

static bool parse_px(const char *text, double *px) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    bool ok = *text && !*end && ABS(number) <= MAX_PX;
    *px = ok ? number : plot_px(SIM_NO_TIDE);
    return ok;
}

static bool parse_point(const TraceReader *reader, const TraceRow *row, TrackPoint *point) {
    const char *events = cell_of(reader, row, "events");
    int broken = terms_find((Terms)TERMS(invariant_names), cell_of(reader, row, "broken"));
    *point = (TrackPoint){.tick = row->tick,
                          .broken = (BrokenKind)MAX(broken, BROKEN_NONE),
                          .has_event = g_ascii_strcasecmp(events, "none") != 0,
                          .respawned = strstr(events, "respawn") != NULL};
    parse_px(cell_of(reader, row, "tide_y"), &point->tide_px);
    return row->tick <= SIM_MAX_TICKS && parse_px(cell_of(reader, row, "x"), &point->x_px) &&
           parse_px(cell_of(reader, row, "y"), &point->y_px);
}

bool track_read(Track *track, TraceReader *reader, Error **error) {
    if (trace_reader_clip(reader)) {
        track->clip = clip_ref(trace_reader_clip(reader));
        return true;
    }
    track->saved = g_array_new(FALSE, FALSE, sizeof(TrackPoint));
    TraceLine line;
    TraceRow row;
    while (trace_reader_next(reader, &line, error) &&
           trace_reader_split(reader, &line, &row, error)) {
        TrackPoint point;
        if (!parse_point(reader, &row, &point)) {
            return error_set(error, ERROR_MALFORMED,
                             "%s:%u: expected `tick`, `x` and `y`, as `trace` prints them",
                             track->name, line.number);
        }
        g_array_append_val(track->saved, point);
    }
    return !*error && (track->saved->len > 0 ||
                       error_set(error, ERROR_EMPTY, "%s: the trace has no rows", track->name));
}

void track_clear(Track *track) {
    RELEASE(track->clip, clip_unref);
    RELEASE(track->saved, g_array_unref);
}

void track_start(TrackCursor *cursor, const Track *track, TickRange range, bool finds_broken) {
    *cursor = (TrackCursor){.track = track, .range = range};
    if (track->clip) {
        clip_moments(track->clip, &cursor->moments, finds_broken);
    }
}

bool track_next(TrackCursor *cursor, TrackPoint *point) {
    const GArray *saved = cursor->track->saved;
    while (saved && cursor->row < saved->len) {
        *point = g_array_index(saved, TrackPoint, cursor->row++);
        if (point->tick >= cursor->range.from && point->tick <= cursor->range.to) {
            return true;
        }
    }
    const Moment *moment = saved ? NULL : tick_range_next(cursor->range, &cursor->moments);
    if (moment) {
        const SimState *state = &moment->state;
        *point = (TrackPoint){state->tick,
                              moment->broken,
                              plot_px(state->body.x),
                              plot_px(state->body.y),
                              plot_px(moment->course->level ? SIM_NO_TIDE : state->climb.tide_y),
                              moment->events.happened != 0,
                              sim_happened(&moment->events, EVENT_RESPAWN)};
    }
    return moment != NULL;
}

void track_skip(TrackCursor *cursor, uint32_t ticks) {
    if (cursor->track->clip) {
        moments_skip(&cursor->moments, ticks);
    }
}
