#include "core/live/lag.h"
#include "support/check.h"

enum {
    START_MS = 777000,
    BATCH_TICKS = 6,
    BATCH_MS = 100
};

/* Streams in batches at a speed, in percent, until that many ticks are sent or the verdict falls.
 */
static int64_t stream(Lag *lag, int64_t now_ms, uint32_t until_tick, int speed) {
    for (int64_t batch = 1, from_ms = now_ms; lag->ticks < until_tick; batch++) {
        now_ms = from_ms + batch * BATCH_MS * 100 / speed;
        if (lag_receive(lag, lag->ticks + BATCH_TICKS, now_ms) != LAG_LIVE) {
            break;
        }
    }
    return now_ms;
}

static void the_allowance_is_a_second_and_one_percent(void **state) {
    (void)state;
    Lag on_time = lag_start(START_MS, START_MS);
    stream(&on_time, START_MS, 5994, 100);
    Lag late = on_time;
    /* At 100 s of game time the allowance is 2 s. */
    lag_receive(&on_time, 6000, START_MS + 102000);
    lag_receive(&late, 6000, START_MS + 102001);
    assert_int_equal(on_time.live_ticks, 6000);
    assert_int_equal(late.live_ticks, 5994);
    assert_int_equal(late.verdict, LAG_LIVE);
}

static void a_stall_is_forgiven_for_ten_seconds_past_the_allowance(void **state) {
    (void)state;
    Lag back = lag_start(START_MS, START_MS);
    stream(&back, START_MS, 6000, 100);
    Lag lost = back;
    assert_int_equal(lag_receive(&back, 112 * 60, START_MS + 112000), LAG_LIVE);
    assert_int_equal(back.live_ticks, 112 * 60);
    assert_int_equal(back.worst_ms, 12000);
    assert_int_equal(lag_receive(&lost, 112 * 60, START_MS + 112001), LAG_TOO_SLOW);
    assert_int_equal(lost.live_ticks, 6000);
}

static void silence_alone_ends_the_live_part(void **state) {
    (void)state;
    Lag lag = lag_start(START_MS, START_MS);
    assert_int_equal(lag_wait(&lag, START_MS + 11000), LAG_LIVE);
    assert_int_equal(lag_wait(&lag, START_MS + 11001), LAG_TOO_SLOW);
    assert_int_equal(lag_finish(&lag, START_MS + 11002), LAG_TOO_SLOW);
    assert_int_equal(lag.live_ticks, 0);
}

static void slow_motion_counts_up_to_where_it_went_over(void **state) {
    (void)state;
    Lag lag = lag_start(START_MS, START_MS);
    stream(&lag, START_MS, 6000, 90);
    /* t/0.9 - t = 1 + t/100 at t = 9.89 s, and the last whole batch before that ends at 9.8 s. */
    assert_int_equal(lag.verdict, LAG_TOO_SLOW);
    assert_int_equal(lag.live_ticks, 588);
}

static void a_run_that_ends_within_the_grace_counts_whole(void **state) {
    (void)state;
    Lag lag = lag_start(START_MS, START_MS);
    int64_t now_ms = stream(&lag, START_MS, 900, 90);
    assert_int_equal(lag.live_ticks, 588);
    assert_int_equal(lag_finish(&lag, now_ms), LAG_LIVE);
    assert_int_equal(lag.live_ticks, 900);
}

static void inputs_ahead_of_the_clock_end_it_at_once(void **state) {
    (void)state;
    Lag lag = lag_start(START_MS, START_MS);
    int64_t now_ms = stream(&lag, START_MS, 6000, 200);
    /* t - t/2 = 1 + t/100 at t = 2.04 s. */
    assert_int_equal(lag_finish(&lag, now_ms), LAG_TOO_FAST);
    assert_int_equal(lag.live_ticks, 120);
}

static void a_start_that_was_held_up_moves_the_clock_back_by_ten_seconds_at_most(void **state) {
    (void)state;
    Lag late = lag_start(START_MS, START_MS - PROTO_HOLD_UP_MS);
    Lag too_late = late;
    /* At 11.1 s of game time the allowance is 1.111 s. */
    assert_int_equal(lag_receive(&late, 666, START_MS), LAG_LIVE);
    assert_int_equal(late.live_ticks, 666);
    assert_int_equal(late.worst_ms, PROTO_HOLD_UP_MS);
    assert_int_equal(lag_receive(&too_late, 667, START_MS), LAG_TOO_FAST);
}

static void a_late_start_earns_no_slow_motion(void **state) {
    (void)state;
    Lag lag = lag_start(START_MS, START_MS - PROTO_HOLD_UP_MS);
    lag_receive(&lag, 300, START_MS);
    stream(&lag, START_MS, 6000, 90);
    /* t/0.9 - t = 1 + (5 + t)/100 at t = 10.38 s. */
    assert_int_equal(lag.verdict, LAG_TOO_SLOW);
    assert_int_equal(lag.live_ticks, 300 + 618);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allowance_is_a_second_and_one_percent),
        cmocka_unit_test(a_stall_is_forgiven_for_ten_seconds_past_the_allowance),
        cmocka_unit_test(silence_alone_ends_the_live_part),
        cmocka_unit_test(slow_motion_counts_up_to_where_it_went_over),
        cmocka_unit_test(a_run_that_ends_within_the_grace_counts_whole),
        cmocka_unit_test(inputs_ahead_of_the_clock_end_it_at_once),
        cmocka_unit_test(a_start_that_was_held_up_moves_the_clock_back_by_ten_seconds_at_most),
        cmocka_unit_test(a_late_start_earns_no_slow_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
