/* The --from and --to options, for commands that show part of a run. */
#pragma once

#include "command.h"

typedef struct {
    uint32_t from, to; /* both are included */
} TickRange;

/* Entries for a list of options. Each argument points to a `char *`. */
#define TICK_FROM_OPTION(from)                                                                     \
    TEXT_OPTION("from", 0, from, "Start at a tick, or a time like 1:02", "TICK")
#define TICK_RANGE_OPTIONS(from, to)                                                               \
    TICK_FROM_OPTION(from), TEXT_OPTION("to", 0, to, "Stop after a tick or a time", "TICK")

/* Each text is a tick, a time as the game shows it ("1:02.35"), or NULL for no limit. */
bool tick_range_parse(TickRange *range, const char *from, const char *to, Error **error);

/* moments_next(), kept to the range. */
const Moment *tick_range_next(TickRange range, Moments *moments);
