#include "core/limits/rate.h"
#include "support/check.h"

static const Rate sixty_a_minute = {60, MINUTE_MS};

static void the_allowance_can_go_at_once_and_comes_back_evenly(void **state) {
    (void)state;
    Meter meter = {0};
    for (int i = 0; i < 60; i++) {
        assert_int_equal(meter_wait_ms(&meter, sixty_a_minute, 1, HOUR_MS), 0);
        meter_spend(&meter, sixty_a_minute, 1, HOUR_MS);
    }
    assert_int_equal(meter_wait_ms(&meter, sixty_a_minute, 1, HOUR_MS), 1000);
    assert_int_equal(meter_wait_ms(&meter, sixty_a_minute, 5, HOUR_MS + 2000), 3000);
    assert_int_equal(meter_rested_ms(&meter), HOUR_MS + MINUTE_MS);
}

static void a_cost_above_the_allowance_passes_once_and_leaves_a_debt(void **state) {
    (void)state;
    Meter meter = {0};
    assert_int_equal(meter_wait_ms(&meter, sixty_a_minute, 180, 0), 0);
    meter_spend(&meter, sixty_a_minute, 180, 0);
    assert_int_equal(meter_wait_ms(&meter, sixty_a_minute, 1, 0), 121000);
}

static void zero_means_no_limit(void **state) {
    (void)state;
    Meter meter = {0};
    Rate none = {0, MINUTE_MS};
    meter_spend(&meter, none, UINT32_MAX, 0);
    assert_int_equal(meter_wait_ms(&meter, none, UINT32_MAX, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allowance_can_go_at_once_and_comes_back_evenly),
        cmocka_unit_test(a_cost_above_the_allowance_passes_once_and_leaves_a_debt),
        cmocka_unit_test(zero_means_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
