#include "os/progress.h"

#include "os/cli.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    TERMINAL_PAUSE_US = G_USEC_PER_SEC / 10,
    LOG_PAUSE_US = 2 * G_USEC_PER_SEC
};

Progress progress_start(bool in_logs) {
    return (Progress){.on_terminal = isatty(STDERR_FILENO),
                      .results_on_terminal = isatty(STDOUT_FILENO),
                      .in_logs = in_logs};
}

void progress_show(Progress *progress, const char *format, ...) {
    gint64 now_us = g_get_monotonic_time();
    if (now_us < progress->next_us || !(progress->on_terminal || progress->in_logs)) {
        return;
    }
    progress->next_us = now_us + (progress->on_terminal ? TERMINAL_PAUSE_US : LOG_PAUSE_US);
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    if (progress->on_terminal) {
        fprintf(stderr, ERASE_LINE "%s", text);
        progress->shown = true;
    } else {
        cli_say("%s", text);
    }
}

void progress_clear(Progress *progress) {
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
        progress->shown = false;
    }
}
