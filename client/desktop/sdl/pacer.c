#include "desktop/sdl/pacer.h"

#include "base/macros.h"

int64_t pacer_rest_us(Pacer *pacer, int64_t now_us, int refresh_hz) {
    /* 3% fast, so that where vsync works, this sleep never makes a frame miss it. */
    int64_t period_us = 1000000 / refresh_hz * 97 / 100;
    pacer->due_us = MAX(pacer->due_us + period_us, now_us);
    return pacer->due_us - now_us;
}
