#include "bot/bot.h"
#include "replay/recorder.h"
#include "support/check.h"
#include "view/replay_player.h"

#include <glib.h>

static uint64_t hash_of(const RecordedGhost *ghost) {
    return sim_hash(&ghost->playback.state, ghost->playback.course);
}

static uint64_t hash_alone(const Run *run, uint32_t tick) {
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    while (playback.state.tick < tick && playback_step(&playback, NULL)) {
    }
    return sim_hash(&playback.state, playback.course);
}

static void each_ghost_ends_as_its_run_did_whoever_it_races(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 3);
    AUTO_CLEAR(GhostSet) set = {.course = course};
    for (unsigned skill = 1; skill <= 10; skill++) {
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, 9000});
        ghost_set_add(&set, run, "", skill % 2 ? GHOST_CROWD : GHOST_RIVAL);
    }
    while (set.tick < 9000) {
        ghost_set_step(&set);
    }
    assert_int_equal(arrlenu(set.ghosts), 10);
    for (size_t i = 0; i < arrlenu(set.ghosts); i++) {
        const RecordedGhost *ghost = set.ghosts[i];
        assert_int_equal(hash_of(ghost), ghost->run->content.claim.hash);
    }
}

static void seeks_in_any_order_through_a_long_run_agree_with_playing_it(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    AUTO(Run) run = bot_play(course, (BotStyle){9, 0, 16000});
    assert_int_equal(run->content.claim.ticks, 16000);
    AUTO_CLEAR(GhostSet) set = {.course = course};
    ghost_set_add(&set, run, "", GHOST_RIVAL);
    const uint32_t ticks[] = {3700, 3699, 11000, 7200, 7199, 20000, 14400, 0, 15000, 3600};
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
        ghost_set_seek(&set, ticks[i]);
        assert_int_equal(hash_of(set.ghosts[0]), hash_alone(run, ticks[i]));
        for (int step = 0; step < 4000 && i % 3 == 1; step++) {
            ghost_set_step(&set);
        }
    }
}

static void a_ghost_from_another_course_is_left_out(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 3);
    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 3);
    AUTO_CLEAR(GhostSet) set = {.course = course};
    AUTO(Run) run = bot_play(other, (BotStyle){5, 0, 100});
    ghost_set_add(&set, run, "", GHOST_RIVAL);
    assert_int_equal(arrlenu(set.ghosts) + arrlenu(set.late), 0);
}

static void a_run_is_added_once_however_like_another_it_is(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 3);
    AUTO_CLEAR(GhostSet) set = {.course = course};
    AUTO(Run) run = bot_play(course, (BotStyle){5, 0, 100});
    AUTO(Run) same = run_new_from_content(course, &run->content, "Bo");
    RunContent content = run->content;
    content.origin = ORIGIN_EDITED;
    AUTO(Run) alike = run_new_from_content(course, &content, NULL);
    ghost_set_add(&set, run, "", GHOST_RIVAL);
    ghost_set_add(&set, same, "", GHOST_RIVAL);
    assert_int_equal(arrlenu(set.ghosts), 1);
    ghost_set_add(&set, alike, "", GHOST_RIVAL);
    assert_int_equal(arrlenu(set.ghosts), 2);
}

static void a_ghost_that_arrives_late_joins_where_it_would_be(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    AUTO_CLEAR(GhostSet) set = {.course = course};
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_JUMP, 200000, NULL);
    AUTO(Run) run = recorder_run(recorder, NULL);
    set.tick = 100000;
    ghost_set_add(&set, run, "", GHOST_RIVAL);
    while (arrlenu(set.ghosts) == 0) {
        ghost_set_step(&set);
        ghost_set_catch_up(&set);
    }
    assert_in_range(set.tick, 100002, 100010);
    assert_int_equal(hash_of(set.ghosts[0]), hash_alone(run, set.tick));
}

static void any_order_of_seeks_gives_the_states_of_straight_playback(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 9);
    AUTO(Run) run = bot_play(course, (BotStyle){9, 0, 6000});

    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    ReplayPlayer player;
    replay_player_open(&player, run, NULL);
    for (int i = 0; i < 100; i++) {
        uint32_t tick =
            (uint32_t)g_rand_int_range(random, 0, (int32_t)replay_player_length(&player));
        replay_player_seek(&player, tick, (uint32_t)i % 3 * 30);
        replay_player_step(&player);
        assert_int_equal(hash_of(replay_player_followed(&player)), hash_alone(run, tick + 1));
    }
    replay_player_clear(&player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ghost_ends_as_its_run_did_whoever_it_races),
        cmocka_unit_test(seeks_in_any_order_through_a_long_run_agree_with_playing_it),
        cmocka_unit_test(a_ghost_from_another_course_is_left_out),
        cmocka_unit_test(a_ghost_that_arrives_late_joins_where_it_would_be),
        cmocka_unit_test(any_order_of_seeks_gives_the_states_of_straight_playback),
        cmocka_unit_test(a_run_is_added_once_however_like_another_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
