#include "base/macros.h"
#include "bot/bot.h"
#include "files/course_open.h"
#include "support/check.h"

#include <glib.h>
#include <stdlib.h>

static int compare_numbers(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static RunResult median_on_rush(unsigned skill) {
    enum {
        SEEDS = 21
    };
    int32_t ticks[SEEDS];
    int32_t heights[SEEDS];
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        AUTO(Course) course = course_new_climb(MODE_RUSH, seed);
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, SIM_MAX_TICKS});
        assert_true(run_verify(run, NULL));
        ticks[seed] = (int32_t)run->content.claim.ticks;
        heights[seed] = run->content.claim.height_px;
    }
    qsort(ticks, SEEDS, sizeof *ticks, compare_numbers);
    qsort(heights, SEEDS, sizeof *heights, compare_numbers);
    return (RunResult){.ticks = (uint32_t)ticks[SEEDS / 2], .height_px = heights[SEEDS / 2]};
}

static void
a_beginner_lasts_30_to_60_seconds_and_an_expert_3_to_5_minutes(void **unused G_GNUC_UNUSED) {
    RunResult beginner = median_on_rush(1);
    RunResult middling = median_on_rush(5);
    RunResult expert = median_on_rush(10);
    assert_in_range(beginner.ticks, 30 * 60, 60 * 60);
    assert_in_range(expert.ticks, 180 * 60, 300 * 60);
    assert_in_range(middling.height_px, beginner.height_px * 2, expert.height_px / 2);
}

static void
the_same_style_gives_the_same_run_and_each_variant_another(void **unused G_GNUC_UNUSED) {
    const char *const courses[] = {"classic:3", "rush:3", "ascent:3", "level:steps"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        AUTO(Course) course = course_open(courses[i], NULL, NULL, NULL);
        AUTO(Run) first = bot_play(course, (BotStyle){7, 1, 240});
        AUTO(Run) again = bot_play(course, (BotStyle){7, 1, 240});
        AUTO(Run) other = bot_play(course, (BotStyle){7, 2, 240});
        assert_true(blob_equal(first->bytes, again->bytes));
        assert_false(blob_equal(first->bytes, other->bytes));
        assert_int_equal(first->content.claim.ticks, 240);
        assert_int_equal(first->content.origin, ORIGIN_BOT);
    }
}

static void a_bot_with_no_max_ticks_plays_to_the_end(void **unused G_GNUC_UNUSED) {
    const char *const courses[] = {"rush:3", "ascent:3", "level:steps"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        AUTO(Course) course = course_open(courses[i], NULL, NULL, NULL);
        AUTO(Run) run = bot_play(course, (BotStyle){.skill = 2});
        assert_int_not_equal(run->content.claim.end, END_STOPPED);
    }
}

static void each_medal_is_harder_than_the_last_and_labelled_as_a_bot(void **unused G_GNUC_UNUSED) {
    const char *const courses[] = {"classic:1", "rush:1",   "rush:2",
                                   "rush:3",    "ascent:1", "level:keep"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        AUTO(Course) course = course_open(courses[i], NULL, NULL, NULL);
        Run *runs[MEDAL_COUNT];
        bot_play_medals(course, runs);
        uint64_t to_beat = UINT64_MAX;
        for (int medal = 0; medal < MEDAL_COUNT; medal++) {
            AUTO(Run) run = runs[medal];
            uint64_t order = result_order(&run->content.claim, course->sim.mode);
            assert_true(order < to_beat && result_is_ranked(&run->content.claim, course->sim.mode));
            assert_contains(run->player, " bot");
            to_beat = order;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beginner_lasts_30_to_60_seconds_and_an_expert_3_to_5_minutes),
        cmocka_unit_test(the_same_style_gives_the_same_run_and_each_variant_another),
        cmocka_unit_test(a_bot_with_no_max_ticks_plays_to_the_end),
        cmocka_unit_test(each_medal_is_harder_than_the_last_and_labelled_as_a_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
