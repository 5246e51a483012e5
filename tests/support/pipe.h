/* One direction of a connection, in memory. Like the real transport it is reliable and ordered, so
 * loss and outages show as delay: a lost message is sent again, and holds up those behind it. */
#pragma once

#include "base/blob.h"

#include <glib.h>
#include <stdint.h>

typedef struct {
    int delay_ms, jitter_ms; /* one way */
    int loss_percent;
    int64_t outage_from_ms, outage_until_ms;
} Weather;

typedef struct {
    GQueue messages;
    size_t bytes;
} Pipe;

void pipe_put(Pipe *pipe, const Weather *weather, GRand *random, int64_t now_ms,
              const uint8_t *data, size_t size);
/* The next message that has arrived, or NULL. */
Blob *pipe_take(Pipe *pipe, int64_t now_ms);
void pipe_clear(Pipe *pipe);
