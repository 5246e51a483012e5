#include "desktop/sdl/pacer.h"

#include "base/macros.h"

#include <glib.h>

int64_t pacer_rest_us(Pacer *pacer, int64_t now_us, int refresh_hz) {
    /* A little fast, so that it never makes a frame miss a display that does hold it back. */
    int64_t period_us = G_USEC_PER_SEC / refresh_hz * 97 / 100;
    pacer->due_us = MAX(pacer->due_us + period_us, now_us);
    return pacer->due_us - now_us;
}
