/* Finds where two runs or saved traces first differ, and why. It compares the fields that both
 * have, from the first tick that both have. */
#pragma once

#include "inspect/trace_reader.h"

#include <glib.h>

typedef enum {
    CAUSE_NONE, /* they are the same */
    CAUSE_INPUTS,
    CAUSE_SIMULATION,
    CAUSE_COURSE,
    CAUSE_UNKNOWN, /* the traces lack the keys, or the ticks before */
    CAUSE_COUNT,
} DiffCause;

enum {
    DIFF_MAX_CONTEXT = 1000
};

typedef struct {
    const char *name; /* borrowed from the first reader */
    int index[2];     /* among each side's cells */
    bool differs;     /* at the first tick that differs */
} DiffColumn;

typedef struct {
    DiffCause cause;
    uint32_t first_tick; /* compared */
    uint32_t tick;       /* the first that differs; if none does, the last compared */
    bool ended[2];       /* this side stops before `tick` */
    /* Two runs that this build plays alike may have been recorded by builds that did not. Their
     * checks then differ, and the builds diverged between `first_tick` and `tick`. */
    bool only_checks;

    DiffColumn columns[TRACE_MAX_COLUMNS];
    int column_count;
    GPtrArray *rows[2]; /* TraceRow: each side's context, with the row that differs at `before` */
    guint before;
} TraceDiff;

/* `context` is the rows to keep on each side of the difference. */
TraceDiff *trace_diff(TraceReader *a, TraceReader *b, unsigned context, Error **error);

void trace_diff_free(TraceDiff *diff);
DEFINE_AUTO(TraceDiff, trace_diff_free)
