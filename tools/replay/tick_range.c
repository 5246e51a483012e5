#include "tick_range.h"

#include "base/number.h"

#include <string.h>

/* [[hours:]minutes:]seconds, or -1. */
static double parse_time(const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    double seconds = 0;
    for (char **part = parts; *part; part++) {
        char *end = NULL;
        seconds = seconds * 60 + g_ascii_strtod(*part, &end);
        if (!g_ascii_isdigit(**part) || *end) {
            return -1;
        }
    }
    return seconds;
}

static bool parse_tick(const char *option, const char *text, uint32_t *tick, Error **error) {
    if (!text) {
        return true;
    }
    guint64 whole = 0;
    double ticks = strchr(text, ':') ? parse_time(text) * SIM_TICKS_PER_SECOND + 0.5
                   : number_parse(text, 0, UINT32_MAX, &whole) ? (double)whole
                                                               : -1;
    if (ticks < 0 || ticks > UINT32_MAX) {
        return error_set(error, ERROR_USAGE,
                         "%s: expected a tick, or a time such as 1:02.35, found '%s'", option,
                         text);
    }
    *tick = (uint32_t)ticks;
    return true;
}

bool tick_range_parse(TickRange *range, const char *from, const char *to, Error **error) {
    *range = (TickRange){0, UINT32_MAX};
    return parse_tick("--from", from, &range->from, error) &&
           parse_tick("--to", to, &range->to, error) &&
           (range->from <= range->to || error_set(error, ERROR_USAGE, "--from is after --to"));
}

const Moment *tick_range_next(TickRange range, Moments *moments) {
    const Moment *moment = moments->now.state.tick < range.from ? moments_seek(moments, range.from)
                                                                : moments_next(moments);
    return moment && moment->state.tick <= range.to ? moment : NULL;
}
