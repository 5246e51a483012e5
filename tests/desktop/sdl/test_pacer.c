#include "desktop/sdl/pacer.h"

#include "support/check.h"

#include <glib.h>

static void
frames_keep_near_the_display_rate_when_presents_do_not_wait(G_GNUC_UNUSED void **state) {
    for (int hz = 60; hz <= 240; hz += 84) {
        Pacer pacer = {0};
        int frames = 0;
        for (int64_t now = 5000000; now < 6000000; frames++) {
            now += 1000;
            now += pacer_rest_us(&pacer, now, hz);
        }
        assert_in_range(frames, hz, hz * 107 / 100);
    }
}

static void it_adds_no_wait_when_presents_do(G_GNUC_UNUSED void **state) {
    Pacer pacer = {0};
    for (int64_t frame = 100; frame < 700; frame++) {
        assert_int_equal(pacer_rest_us(&pacer, frame * 1000000 / 60, 60), 0);
    }
}

static void a_stall_is_not_made_up_for_with_a_burst(G_GNUC_UNUSED void **state) {
    Pacer pacer = {0};
    assert_int_equal(pacer_rest_us(&pacer, 9000000, 60), 0);
    assert_in_range(pacer_rest_us(&pacer, 9001000, 60), 14000, 16000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_near_the_display_rate_when_presents_do_not_wait),
        cmocka_unit_test(it_adds_no_wait_when_presents_do),
        cmocka_unit_test(a_stall_is_not_made_up_for_with_a_burst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
