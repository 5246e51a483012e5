/* The clock that the network code and the limits go by. Any thread. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Monotonic milliseconds. */
static inline int64_t clock_now_ms(void) {
    return g_get_monotonic_time() / 1000;
}
