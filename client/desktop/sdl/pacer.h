/* Holds frames to the display's rate where presenting does not wait for it, as it may not even with
 * vsync on. Where it does wait, this adds nothing. Times are microseconds. Start from {0}. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t due_us; /* when the last frame could start */
} Pacer;

/* After presenting: how long to sleep before the next frame. */
int64_t pacer_rest_us(Pacer *pacer, int64_t now_us, int refresh_hz);
