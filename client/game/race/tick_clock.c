#include "game/race/tick_clock.h"

#include "base/macros.h"
#include "sim/rules.h"

static const int64_t whole_tick = INT64_C(1000000) * TICK_CLOCK_NORMAL_SPEED;

TickClock tick_clock_start(int64_t now_us) {
    return (TickClock){.last_us = now_us};
}

uint32_t tick_clock_advance(TickClock *clock, int64_t now_us, unsigned speed, int64_t max_gap_us) {
    int64_t gap_us = CLAMP(now_us - clock->last_us, 0, max_gap_us);
    int64_t due = clock->fraction + gap_us * SIM_TICKS_PER_SECOND * speed;
    clock->last_us = now_us;
    clock->fraction = due % whole_tick;
    return (uint32_t)(due / whole_tick);
}

float tick_clock_blend(const TickClock *clock) {
    return (float)clock->fraction / (float)whole_tick;
}
