#include "proto/day_set.h"
#include "support/check.h"

#include <glib.h>

static void add_day(DaySet *set, int32_t day) {
    day_set_add(set, (Streak){day, day});
}

static void a_streak_lasts_until_a_whole_day_is_missed(void **state) {
    (void)state;
    DaySet set = {0};
    add_day(&set, 102);
    add_day(&set, 100);
    assert_int_equal(day_set_streak(&set, 102), 1);
    add_day(&set, 101);
    assert_int_equal(day_set_streak(&set, 102), 3);
    assert_int_equal(day_set_streak(&set, 103), 3);
    assert_int_equal(day_set_streak(&set, 104), 0);
    assert_int_equal(day_set_streak(&set, 101), 2); /* a clock that was set back */
    assert_int_equal(day_set_longest(&set), 3);
}

static void sets_hold_what_was_added_and_merge_in_any_order(void **state) {
    (void)state;
    enum {
        DAYS = 2 * DAY_SET_MAX_STREAKS
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        bool played[DAYS] = {false};
        DaySet sets[2] = {0};
        for (int i = 0; i < round; i++) {
            int32_t day = g_rand_int_range(random, 0, DAYS);
            played[day] = true;
            add_day(&sets[i % 2], day);
        }
        DaySet both = sets[0];
        day_set_merge(&both, &sets[1], DAYS);
        day_set_merge(&sets[1], &sets[0], DAYS);
        assert_true(day_set_equal(&both, &sets[1]));
        assert_false(day_set_merge(&both, &sets[0], DAYS));
        for (int32_t day = 0; day < DAYS; day++) {
            assert_int_equal(day_set_has(&both, day), played[day]);
        }
    }
}

static void a_full_set_keeps_its_longest_and_latest_streaks_and_fits_its_bytes(void **state) {
    (void)state;
    DaySet set = {0};
    day_set_add(&set, (Streak){0, 29});
    for (int32_t i = 1; i <= 100; i++) {
        day_set_add(&set, (Streak){20000 * i, 20000 * i + 4});
    }
    add_day(&set, DAY_SET_LAST_DAY);
    assert_int_equal(day_set_longest(&set), 30);
    assert_int_equal(day_set_streak(&set, DAY_SET_LAST_DAY), 1);

    uint8_t bytes[DAY_SET_MAX_BYTES];
    ByteWriter writer = bytes_writer(bytes, sizeof bytes);
    day_set_write(&writer, &set);
    ByteReader reader = bytes_reader(bytes, writer.size);
    DaySet read = day_set_read(&reader);
    assert_true(!writer.failed && bytes_finished(&reader) && day_set_equal(&read, &set));
}

static void days_past_the_last_are_refused(void **state) {
    (void)state;
    const uint8_t bytes[] = {1, 0xff, 0xff, 0x7f, 1};
    ByteReader reader = bytes_reader(bytes, sizeof bytes);
    assert_int_equal(day_set_read(&reader).count, 0);
    assert_true(reader.failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streak_lasts_until_a_whole_day_is_missed),
        cmocka_unit_test(sets_hold_what_was_added_and_merge_in_any_order),
        cmocka_unit_test(a_full_set_keeps_its_longest_and_latest_streaks_and_fits_its_bytes),
        cmocka_unit_test(days_past_the_last_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
