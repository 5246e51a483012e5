#include "host/log.h"

#include "base/text.h"

#include <stdio.h>

const char *const log_level_names[] = {"error", "warning", "info", "debug"};

static LogLevel level_of(GLogLevelFlags flags) {
    if (flags & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) {
        return LOG_LEVEL_ERROR;
    }
    if (flags & G_LOG_LEVEL_WARNING) {
        return LOG_LEVEL_WARNING;
    }
    return flags & G_LOG_LEVEL_DEBUG ? LOG_LEVEL_DEBUG : LOG_LEVEL_INFO;
}

char *log_format(LogLevel level, const char *message, GDateTime *time) {
    AUTO_FREE char *stamp = g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ");
    AUTO_FREE char *printable = text_printable(message);
    return g_strdup_printf("%s %s %s\n", stamp, log_level_names[level], printable);
}

static void write_line(const char *domain G_GNUC_UNUSED, GLogLevelFlags flags, const char *message,
                       void *threshold) {
    LogLevel level = level_of(flags);
    if (level <= GPOINTER_TO_UINT(threshold)) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        AUTO_FREE char *line = log_format(level, message, now);
        fputs(line, stderr);
    }
}

void log_install(LogLevel threshold) {
    g_log_set_default_handler(write_line, GUINT_TO_POINTER(threshold));
}
