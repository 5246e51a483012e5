/* What a plot draws a line for: a run as this build plays it, or a trace that some build saved. */
#pragma once

#include "inspect/trace_reader.h"
#include "tick_range.h"

enum {
    TRACK_MAX_MARKS = 100
};

typedef struct {
    uint32_t tick;
    BrokenKind broken;
    double x_px, y_px, tide_px; /* as in a trace; with no tide, that is far below all else */
    bool has_event, respawned;
} TrackPoint;

typedef struct {
    const char *name;
    Clip *clip;
    GArray *saved; /* TrackPoint, if there is no clip */
    /* The first tick of each stretch of broken ones. */
    TrackPoint marks[TRACK_MAX_MARKS];
    size_t mark_count;
    TrackPoint last; /* in the plot's range, if it has one there */
    char line_class[32], tide_class[16], dot_class[16];
} Track;

/* Fills in `clip` or `saved`. */
bool track_read(Track *track, TraceReader *reader, Error **error);
void track_clear(Track *track);

typedef struct {
    const Track *track;
    TickRange range;
    Moments moments;
    guint row;
} TrackCursor;

/* A saved trace's points are broken if it says so, and a clip's only if `finds_broken`. */
void track_start(TrackCursor *cursor, const Track *track, TickRange range, bool finds_broken);
bool track_next(TrackCursor *cursor, TrackPoint *point);
/* Saves playing the next ticks of a clip one by one. A saved trace keeps all of its points. */
void track_skip(TrackCursor *cursor, uint32_t ticks);

static inline double plot_px(int64_t units) {
    return (double)units / SIM_UNITS_PER_PX;
}
