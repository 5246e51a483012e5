#include "game/app/reel.h"
#include "player.h"

static uint64_t hash_of(const Ghost *ghost) {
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
    AUTO(Pack) pack = pack_new(course);
    for (unsigned skill = 1; skill <= 10; skill++) {
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, 9000});
        pack_add(pack, run, "", skill % 2 ? GHOST_CROWD : GHOST_RIVAL);
    }
    while (pack->tick < 9000) {
        pack_step(pack);
    }
    assert_int_equal(pack->ghosts->len, 10);
    for (guint i = 0; i < pack->ghosts->len; i++) {
        const Ghost *ghost = pack->ghosts->pdata[i];
        assert_int_equal(hash_of(ghost), ghost->run->content.claim.hash);
    }
}

static void a_ghost_from_another_course_is_left_out(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 3);
    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 3);
    AUTO(Pack) pack = pack_new(course);
    AUTO(Run) run = bot_play(other, (BotStyle){5, 0, 100});
    pack_add(pack, run, "", GHOST_RIVAL);
    assert_int_equal(pack->ghosts->len + pack->late->len, 0);
}

static void a_ghost_that_arrives_late_joins_where_it_would_be(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    AUTO(Pack) pack = pack_new(course);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_JUMP, 200000, NULL);
    AUTO(Run) run = recorder_run(recorder, NULL);
    pack_restart(pack, 100000);
    pack_add(pack, run, "", GHOST_RIVAL);
    while (pack->ghosts->len == 0) {
        pack_step(pack);
        pack_catch_up(pack);
    }
    assert_in_range(pack->tick, 100002, 100010);
    assert_int_equal(hash_of(pack->ghosts->pdata[0]), hash_alone(run, pack->tick));
}

static void any_order_of_seeks_gives_the_states_of_straight_playback(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 9);
    AUTO(Run) run = bot_play(course, (BotStyle){9, 0, 6000});
    g_autoptr(GPtrArray) guests = g_ptr_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Reel reel;
    reel_init(&reel, run, guests);
    for (int i = 0; i < 100; i++) {
        uint32_t tick = (uint32_t)g_rand_int_range(random, 0, (int32_t)reel_length(&reel));
        reel_seek(&reel, tick);
        reel_step(&reel);
        assert_int_equal(hash_of(reel_ghost(&reel)), hash_alone(run, tick + 1));
    }
    reel_clear(&reel);
}

static void a_live_rival_is_drawn_at_its_own_blend(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    AUTO(Pack) pack = pack_new(course);
    LiveRival rival = {.id = 1, .name = "Ada", .blend = 0.25};
    sim_start(&rival.previous, &course->sim);
    rival.state = rival.previous;
    sim_advance(&rival.state, &course->sim, KEYS_RIGHT, 1, NULL);
    pack_see_live(pack, 2, &rival, 1);

    Scene scene;
    pack_list(pack, NULL, &scene);
    assert_int_equal(scene.ghost_count, 1);
    int64_t expected = rival.previous.body.x + SIM_PX_PER_S(200) / 4;
    assert_int_equal(scene.ghosts[0].figure->from.x, expected);
    assert_int_equal(scene.ghosts[0].figure->to.x, expected);
    pack_see_live(pack, 2, NULL, 1);
    pack_list(pack, NULL, &scene);
    assert_int_equal(scene.ghost_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ghost_ends_as_its_run_did_whoever_it_races),
        cmocka_unit_test(a_ghost_from_another_course_is_left_out),
        cmocka_unit_test(a_ghost_that_arrives_late_joins_where_it_would_be),
        cmocka_unit_test(any_order_of_seeks_gives_the_states_of_straight_playback),
        cmocka_unit_test(a_live_rival_is_drawn_at_its_own_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
