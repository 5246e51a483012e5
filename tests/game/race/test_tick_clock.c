#include "base/macros.h"
#include "game/race/tick_clock.h"
#include "support/check.h"

#include <glib.h>

static void drawn_time_advances_evenly_at_any_refresh_rate(void **state) {
    (void)state;
    const int64_t rates[] = {24, 50, 59, 60, 75, 120, 144, 165, 240, 360};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        TickClock clock = tick_clock_start(0);
        uint32_t ticks = 0;
        for (int64_t frame = 1; frame <= 100 * rates[i]; frame++) {
            ticks +=
                tick_clock_advance(&clock, frame * G_USEC_PER_SEC / rates[i], 100, G_USEC_PER_SEC);
            double due = (double)frame * 60 / (double)rates[i];
            assert_float_equal((float)(ticks - due) + tick_clock_blend(&clock), 0, 0.001);
        }
        assert_int_equal(ticks, 100 * 60);
    }
}

static void speed_scales_the_ticks(void **state) {
    (void)state;
    TickClock clock = tick_clock_start(0);
    assert_int_equal(tick_clock_advance(&clock, 1000000, 10, G_USEC_PER_SEC), 6);
    assert_int_equal(tick_clock_advance(&clock, 2000000, 1600, G_USEC_PER_SEC), 960);
    assert_int_equal(tick_clock_advance(&clock, 3000000, 0, G_USEC_PER_SEC), 0);
}

static void a_long_stall_is_skipped(void **state) {
    (void)state;
    TickClock clock = tick_clock_start(0);
    assert_int_equal(tick_clock_advance(&clock, 9000000, 100, 250000), 15);
    assert_int_equal(tick_clock_advance(&clock, 9050000, 100, 250000), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_time_advances_evenly_at_any_refresh_rate),
        cmocka_unit_test(speed_scales_the_ticks),
        cmocka_unit_test(a_long_stall_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
