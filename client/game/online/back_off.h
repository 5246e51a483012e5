/* Waits that double with each failure, spread at random so that a server's clients do not all come
 * back at once. */
#pragma once

#include "base/macros.h"

#include <glib.h>

typedef struct {
    int first_ms, longest_ms;
    int last_ms; /* set it to 0 after a success */
} BackOff;

static inline int back_off_next_ms(BackOff *back_off) {
    back_off->last_ms = CLAMP(2 * back_off->last_ms, back_off->first_ms, back_off->longest_ms);
    return g_random_int_range(back_off->last_ms / 2, back_off->last_ms + 1);
}
