/* The server's log: one line an event on standard error, as "TIME LEVEL message".
 *
 * Code on any thread logs through GLib, and needs nothing from here: g_debug(), g_message() for
 * info, g_warning(), and g_critical() for errors. Whatever a message holds, it stays on one line
 * and cannot steer a terminal. Keys, secrets and the seed of a daily are never passed to it. */
#pragma once

#include <glib.h>

typedef enum {
    LOG_LEVEL_ERROR,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_INFO,
    LOG_LEVEL_DEBUG,
    LOG_LEVEL_COUNT
} LogLevel;
extern const char *const log_level_names[LOG_LEVEL_COUNT];

/* Messages less grave than `threshold` are left out. */
void log_install(LogLevel threshold);

/* With its newline. Free with g_free(). */
char *log_format(LogLevel level, const char *message, GDateTime *time);
