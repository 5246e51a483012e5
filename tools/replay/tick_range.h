/* The --from and --to options, for commands that show part of a run. */
#pragma once

#include "inspect/moment.h"

#include <glib.h>

typedef struct {
    uint32_t from, to; /* both are included */
} TickRange;

/* Two entries for a list of options. Each argument points to a `char *`. */
/* clang-format off */
#define TICK_RANGE_OPTIONS(from, to) \
    {"from", 0, 0, G_OPTION_ARG_FILENAME, from, "Start at a tick, or a time like 1:02", "TICK"}, \
    {"to", 0, 0, G_OPTION_ARG_FILENAME, to, "Stop after a tick or a time", "TICK"}
/* clang-format on */

/* Each text is a tick, a time as the game shows it ("1:02.35"), or NULL for no limit. */
bool tick_range_parse(TickRange *range, const char *from, const char *to, Error **error);

/* moments_next(), kept to the range. */
const Moment *tick_range_next(TickRange range, Moments *moments);
