/* A line of progress on standard error, which a terminal shows in place. One thread. */
#pragma once

#include "base/text.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool on_terminal;
    bool results_on_terminal; /* standard output goes to one too, so clear before printing */
    bool in_logs;             /* elsewhere than on a terminal, print a line now and then */
    bool shown;
    gint64 next_us;
} Progress;

Progress progress_start(bool in_logs);

/* Does nothing if it was called a moment ago. */
void progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
/* Call before printing anything else. */
void progress_clear(Progress *progress);
