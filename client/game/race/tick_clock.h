/* Turns the time between frames into ticks at 60 Hz, and says how far the picture is between two.
 *
 * It counts in whole fractions of a tick, so it never drifts, and ticks plus blend advance exactly
 * as the time does at any refresh rate. */
#pragma once

#include <stdint.h>

enum {
    TICK_CLOCK_NORMAL_SPEED = 100
};

typedef struct {
    int64_t last_us;
    int64_t fraction; /* of a tick */
} TickClock;

TickClock tick_clock_start(int64_t now_us);

/* The ticks that have fallen due, at a speed in percent. Of a longer gap than `max_gap_us`, such as
 * a dragged window makes, the rest is skipped. */
uint32_t tick_clock_advance(TickClock *clock, int64_t now_us, unsigned speed, int64_t max_gap_us);

/* From 0 up to 1. */
float tick_clock_blend(const TickClock *clock);
