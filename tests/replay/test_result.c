/* How results are ranked and shown. */

#include "base/macros.h"
#include "replay/result.h"
#include "support/check.h"

#include <glib.h>

static void climbs_rank_by_height_and_then_by_how_soon_it_was_reached(void **unused G_GNUC_UNUSED) {
    const RunResult best_first[] = {
        {.height_px = 501, .height_tick = SIM_MAX_TICKS},
        {.height_px = 500, .height_tick = 10, .ticks = 900},
        {.height_px = 500, .height_tick = 11, .ticks = 20},
        {.height_px = 0},
    };
    for (size_t i = 1; i < COUNT_OF(best_first); i++) {
        assert_true(result_order(&best_first[i - 1], MODE_RUSH) <
                    result_order(&best_first[i], MODE_RUSH));
        assert_true(result_order(&best_first[i], MODE_RUSH) < UINT64_C(1) << 53);
    }
}

static void levels_rank_by_time_and_only_with_the_goal_reached(void **unused G_GNUC_UNUSED) {
    RunResult quick = {.ticks = 100, .end = END_GOAL};
    RunResult slow = {.ticks = 101, .height_px = 900, .end = END_FELL};
    assert_true(result_order(&quick, MODE_LEVEL) < result_order(&slow, MODE_LEVEL));
    assert_true(result_is_ranked(&quick, MODE_LEVEL) && result_is_ranked(&slow, MODE_CLASSIC));
    assert_false(result_is_ranked(&slow, MODE_LEVEL));
}

static void people_see_metres_and_minutes(void **unused G_GNUC_UNUSED) {
    char text[RESULT_TEXT_SIZE];
    assert_string_equal(result_format_height(text, 100), "1.00 m");
    assert_string_equal(result_format_height(text, -7), "-0.07 m");
    assert_string_equal(result_format_height(text, INT32_MIN), "-21474836.48 m");
    assert_string_equal(result_format_time(text, 1), "0:00.01");
    assert_string_equal(result_format_time(text, 62 * 60 + 21), "1:02.35");
    assert_string_equal(result_format_time(text, 6 * 3600 * 60), "6:00:00.00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climbs_rank_by_height_and_then_by_how_soon_it_was_reached),
        cmocka_unit_test(levels_rank_by_time_and_only_with_the_goal_reached),
        cmocka_unit_test(people_see_metres_and_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
