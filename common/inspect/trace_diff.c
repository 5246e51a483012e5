#include "inspect/trace_diff.h"

#include <string.h>

typedef struct {
    TraceDiff *diff;
    TraceReader *readers[2];
    TraceLine *rings[2]; /* each side's latest lines */
    size_t ring_size;
    size_t same; /* rows so far */
    unsigned context;
    Error *error;
} Comparison;

static TraceLine *line_at(const Comparison *comparison, int side, size_t row) {
    return &comparison->rings[side][row % comparison->ring_size];
}

static bool read_line(Comparison *comparison, int side) {
    return !comparison->error &&
           trace_reader_next(comparison->readers[side], line_at(comparison, side, comparison->same),
                             &comparison->error);
}

static bool split_line(Comparison *comparison, int side, size_t number, TraceRow *row) {
    return !comparison->error &&
           trace_reader_split(comparison->readers[side], line_at(comparison, side, number), row,
                              &comparison->error);
}

static void find_columns(TraceDiff *diff, Terms a, Terms b) {
    for (int i = 0; i < a.count; i++) {
        int other = terms_find(b, a.names[i]);
        if (other >= 0) {
            diff->columns[diff->column_count++] = (DiffColumn){a.names[i], {i, other}, false};
        }
    }
}

/* Numbers are compared by value, as a spreadsheet saves 384.000 as 384. */
static bool cells_equal(const char *name, const char *a, const char *b) {
    if (g_ascii_strcasecmp(a, b) == 0) {
        return true;
    }
    const Field *field = field_find(name);
    char *a_end = NULL;
    char *b_end = NULL;
    return field && field_is_number(field) && *a && *b &&
           g_ascii_strtod(a, &a_end) == g_ascii_strtod(b, &b_end) && !*a_end && !*b_end;
}

static bool rows_differ(Comparison *comparison) {
    TraceRow rows[2];
    if (!split_line(comparison, 0, comparison->same, &rows[0]) ||
        !split_line(comparison, 1, comparison->same, &rows[1])) {
        return true;
    }
    bool differ = false;
    for (int i = 0; i < comparison->diff->column_count; i++) {
        DiffColumn *column = &comparison->diff->columns[i];
        column->differs = !cells_equal(column->name, rows[0].cells[column->index[0]],
                                       rows[1].cells[column->index[1]]);
        differ |= column->differs;
    }
    return differ;
}

/* One build plays the same keys on the same course alike, so those rows need no comparing. */
static uint32_t shared_ticks(const Run *a, const Run *b) {
    Inputs inputs[2] = {a->content.inputs, b->content.inputs};
    uint32_t shared = 0;
    while (course_equal(a->course, b->course)) {
        SimKeys keys[2] = {0};
        uint32_t ticks[2] = {inputs_take(&inputs[0], &keys[0]), inputs_take(&inputs[1], &keys[1])};
        shared += keys[0] == keys[1] ? MIN(ticks[0], ticks[1]) : 0;
        if (keys[0] != keys[1] || ticks[0] != ticks[1] || ticks[0] == 0) {
            break;
        }
    }
    return shared;
}

/* Reads each side up to the first tick that both have. */
static bool align(Comparison *comparison) {
    TraceRow rows[2];
    bool behind[2] = {true, true};
    while (behind[0] || behind[1]) {
        for (int side = 0; side < 2; side++) {
            if (behind[side] &&
                (!read_line(comparison, side) || !split_line(comparison, side, 0, &rows[side]))) {
                return !comparison->error &&
                       error_set(&comparison->error, ERROR_USAGE, "the two have no tick in common");
            }
        }
        behind[0] = rows[0].tick < rows[1].tick;
        behind[1] = rows[1].tick < rows[0].tick;
    }
    comparison->diff->first_tick = rows[0].tick;
    return true;
}

/* Returns false if the two end together, with no row that differs. */
static bool find_difference(Comparison *comparison, bool same_form) {
    bool *ended = comparison->diff->ended;
    while (!ended[0] && !ended[1]) {
        bool same_text = same_form && strcmp(line_at(comparison, 0, comparison->same)->text,
                                             line_at(comparison, 1, comparison->same)->text) == 0;
        if (!same_text && rows_differ(comparison)) {
            return true;
        }
        comparison->same++;
        ended[0] = !read_line(comparison, 0);
        ended[1] = !read_line(comparison, 1);
    }
    return ended[0] != ended[1];
}

static bool keep_row(Comparison *comparison, int side, size_t number) {
    TraceRow *row = memory_new(TraceRow, 1);
    g_ptr_array_add(comparison->diff->rows[side], row);
    return split_line(comparison, side, number, row);
}

static void keep_context(Comparison *comparison) {
    TraceDiff *diff = comparison->diff;
    size_t same = comparison->same;
    diff->before = (guint)MIN(same, comparison->context);
    diff->tick = UINT32_MAX;
    for (int side = 0; side < 2; side++) {
        for (size_t row = same - diff->before; row < same; row++) {
            keep_row(comparison, side, row);
        }
        bool more = !diff->ended[side];
        for (unsigned after = 0; more && keep_row(comparison, side, same); after++) {
            diff->tick = MIN(diff->tick, ((TraceRow *)diff->rows[side]->pdata[diff->before])->tick);
            more = after < comparison->context && read_line(comparison, side);
        }
    }
}

static const DiffColumn *find_column(const TraceDiff *diff, const char *name) {
    for (int i = 0; i < diff->column_count; i++) {
        if (g_ascii_strcasecmp(diff->columns[i].name, name) == 0) {
            return &diff->columns[i];
        }
    }
    return NULL;
}

static bool starts_at(const TraceReader *reader, uint32_t tick) {
    return tick == (trace_reader_clip(reader) ? trace_reader_clip(reader)->start.tick : 0);
}

static DiffCause find_cause(const Comparison *comparison, bool follows_equal_tick) {
    const TraceDiff *diff = comparison->diff;
    const DiffColumn *keys = find_column(diff, "keys");
    if (diff->ended[0] || diff->ended[1]) {
        return keys && find_column(diff, "end") ? CAUSE_INPUTS : CAUSE_UNKNOWN;
    }
    if (find_column(diff, "tick")->differs) {
        return CAUSE_UNKNOWN;
    }
    if (starts_at(comparison->readers[0], diff->tick) ||
        starts_at(comparison->readers[1], diff->tick)) {
        return CAUSE_COURSE;
    }
    if (keys && keys->differs) {
        return CAUSE_INPUTS;
    }
    return keys && follows_equal_tick ? CAUSE_SIMULATION : CAUSE_UNKNOWN;
}

static void compare(Comparison *comparison, bool same_form) {
    TraceDiff *diff = comparison->diff;
    if (!align(comparison)) {
        return;
    }
    bool differ = find_difference(comparison, same_form);
    TraceRow last_same;
    bool has_same =
        comparison->same > 0 && split_line(comparison, 0, comparison->same - 1, &last_same);
    diff->tick = has_same ? last_same.tick : 0;
    if (differ) {
        keep_context(comparison);
        diff->cause = find_cause(comparison, has_same && last_same.tick + 1 == diff->tick);
    }
}

/* The runs have the same course and the same keys. */
static void compare_checks(TraceDiff *diff, const RunContent *a, const RunContent *b) {
    uint32_t checks = MIN(a->claim.ticks, b->claim.ticks) / CHECK_TICKS;
    uint32_t same = 0;
    while (same < checks &&
           memcmp(a->checks + same * CHECK_SIZE, b->checks + same * CHECK_SIZE, CHECK_SIZE) == 0) {
        same++;
    }
    if (same < checks || !result_equal(&a->claim, &b->claim)) {
        diff->cause = CAUSE_SIMULATION;
        diff->only_checks = true;
        diff->first_tick = same * CHECK_TICKS;
        diff->tick = MIN((same + 1) * CHECK_TICKS, MAX(a->claim.ticks, b->claim.ticks));
    }
}

static void compare_runs(Comparison *comparison, const Run *a, const Run *b) {
    TraceDiff *diff = comparison->diff;
    Playback playback;
    playback_start(&playback, &a->course->sim, a->content.inputs);
    playback_seek(&playback, shared_ticks(a, b)); /* this build may end the game sooner */
    uint32_t shared = playback.state.tick;
    for (int side = 0; side < 2; side++) {
        trace_reader_skip(comparison->readers[side], shared - MIN(shared, comparison->context));
    }
    compare(comparison, true);
    diff->first_tick = 0;
    if (!course_equal(a->course, b->course)) {
        diff->tick = diff->cause == CAUSE_NONE ? 0 : diff->tick;
        diff->cause = CAUSE_COURSE;
    } else if (diff->cause == CAUSE_NONE) {
        compare_checks(diff, &a->content, &b->content);
    }
}

TraceDiff *trace_diff(TraceReader *a, TraceReader *b, unsigned context, Error **error) {
    AUTO(TraceDiff) diff = memory_new(TraceDiff, 1);
    diff->rows[0] = g_ptr_array_new_with_free_func(free);
    diff->rows[1] = g_ptr_array_new_with_free_func(free);
    bool same_form = trace_reader_match(a, b);
    find_columns(diff, trace_reader_columns(a), trace_reader_columns(b));

    size_t ring_size = context + 2;
    AUTO_FREE TraceLine *lines = g_new(TraceLine, 2 * ring_size);
    Comparison comparison = {diff, {a, b}, {lines, lines + ring_size}, ring_size, 0, context, NULL};
    const Clip *clips[] = {trace_reader_clip(a), trace_reader_clip(b)};
    if (clips[0] && clips[0]->run && clips[1] && clips[1]->run) {
        compare_runs(&comparison, clips[0]->run, clips[1]->run);
    } else {
        compare(&comparison, same_form);
    }
    error_pass(error, comparison.error);
    return comparison.error ? NULL : TAKE(diff);
}

void trace_diff_free(TraceDiff *diff) {
    g_ptr_array_unref(diff->rows[0]);
    g_ptr_array_unref(diff->rows[1]);
    free(diff);
}
