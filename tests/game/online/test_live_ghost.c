#include "base/macros.h"
#include "game/online/live_ghost.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

enum {
    FRAME_US = G_USEC_PER_SEC / 144,
    BATCH_TICKS = 6,
    BATCH_US = 100000,
};

/* A rival who stands still, so that the run never ends, heard on a fake clock. */
typedef struct {
    Course *course;
    LiveGhost *ghost;
    GRand *random;
    int64_t now_us;
    int64_t batches, next_us; /* that have arrived, and when the next will */
    int jitter_ms;
} Feed;

static int open_feed(void **state) {
    Feed feed = {.course = course_new_climb(MODE_CLASSIC, 1),
                 .ghost = live_ghost_new(1, "Bo"),
                 .random = g_rand_new_with_seed(1),
                 .next_us = BATCH_US};
    *state = g_memdup2(&feed, sizeof feed);
    return 0;
}

static int close_feed(void **state) {
    Feed *feed = *state;
    live_ghost_free(feed->ghost);
    course_unref(feed->course);
    g_rand_free(feed->random);
    g_free(feed);
    return 0;
}

static double drawn_tick(const Feed *feed) {
    const LiveRival *rival = &feed->ghost->rival;
    return rival->previous.tick + rival->blend * (rival->state.tick - rival->previous.tick);
}

static double delay_ms(const Feed *feed) {
    return (double)feed->now_us / 1000 - drawn_tick(feed) * 1000 / SIM_TICKS_PER_SECOND;
}

/* Returns the pace at which the ghost moved: 1 is real time. */
static double show_frame(Feed *feed) {
    const Span batch = span_make(KEYS_NONE, BATCH_TICKS);
    for (feed->now_us += FRAME_US; feed->next_us <= feed->now_us; feed->batches++) {
        live_ghost_hear(feed->ghost, (Inputs){&batch, 1}, false, feed->now_us);
        int64_t late_us = 1000LL * g_rand_int_range(feed->random, 0, feed->jitter_ms + 1);
        feed->next_us = MAX(feed->next_us, (feed->batches + 2) * BATCH_US + late_us);
    }
    double before = drawn_tick(feed);
    live_ghost_move(feed->ghost, &feed->course->sim, feed->now_us);
    return (drawn_tick(feed) - before) * G_USEC_PER_SEC / SIM_TICKS_PER_SECOND / FRAME_US;
}

/* Returns how many frames moved at a pace more than a tenth from real time. */
static int show_seconds(Feed *feed, int seconds) {
    int uneven = 0;
    for (int frame = 0; frame < seconds * 144; frame++) {
        uneven += ABS(show_frame(feed) - 1) > 0.101;
    }
    return uneven;
}

static void on_a_good_link_it_moves_evenly_and_closes_up(void **state) {
    Feed *feed = *state;
    show_seconds(feed, 1);
    assert_int_equal(show_seconds(feed, 30), 0);
    assert_true(delay_ms(feed) > 100 && delay_ms(feed) < 200);
}

static void under_jitter_it_moves_evenly_from_further_back(void **state) {
    Feed *feed = *state;
    feed->jitter_ms = 300;
    show_seconds(feed, 3);
    assert_in_range(show_seconds(feed, 60), 0, 60 * 144 / 1000);
    assert_true(delay_ms(feed) < 100 + 300 + 100);
}

static void after_an_outage_it_jumps_to_the_present_and_never_back(void **state) {
    Feed *feed = *state;
    show_seconds(feed, 2);
    feed->next_us += 5 * G_USEC_PER_SEC;
    for (int frame = 0; frame < 6 * 144; frame++) {
        assert_true(show_frame(feed) >= 0);
    }
    assert_true(delay_ms(feed) < 1500);
}

static void a_late_joiner_starts_near_the_present_and_plays_to_the_end(void **state) {
    Feed *feed = *state;
    Span minute[120];
    memset(minute, span_make(KEYS_NONE, 30), sizeof minute);
    live_ghost_hear(feed->ghost, (Inputs){minute, sizeof minute}, true, 0);
    feed->next_us = INT64_MAX;
    show_frame(feed);
    assert_in_range(feed->ghost->rival.state.tick, 3600 - 30, 3599);
    assert_false(feed->ghost->rival.finished);
    show_seconds(feed, 1);
    assert_true(feed->ghost->rival.finished && feed->ghost->rival.state.tick == 3600);
}

#define FEED_TEST(test) cmocka_unit_test_setup_teardown(test, open_feed, close_feed)

int main(void) {
    const struct CMUnitTest tests[] = {
        FEED_TEST(on_a_good_link_it_moves_evenly_and_closes_up),
        FEED_TEST(under_jitter_it_moves_evenly_from_further_back),
        FEED_TEST(after_an_outage_it_jumps_to_the_present_and_never_back),
        FEED_TEST(a_late_joiner_starts_near_the_present_and_plays_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
