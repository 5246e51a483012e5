/* Killing the game, the link or the server loses no run, and stores none twice. */
#include "rig.h"

enum {
    SECOND = SIM_TICKS_PER_SECOND
};

/* Waits until no run is unsent, and expects this run to be the player's one row. */
static void assert_stored_once(Rig *rig, Game *game, const Run *run) {
    RIG_UNTIL(rig, game->notices[NOTICE_VERDICT] > 0 && rig_count_journals(rig, game) == 0);
    assert_int_equal(game->verdicts[VERDICT_STORED] + game->verdicts[VERDICT_DUPLICATE], 1);
    assert_true(result_equal(&game->verdict.result, &run->content.claim));
    BoardRow row = game_own_row(game, run->course->id);
    assert_memory_equal(&row.run, &game->verdict.run, sizeof row.run);
}

static void a_game_killed_before_its_verdict_gets_it_on_the_next_start(void **state) {
    Rig *rig = *state;
    Game *game = rig_join(rig, "Ada", RIG_ADDRESS);
    game_play(game, rig->course, RUN_OPEN, 1, SECOND / 2, 1);
    RIG_UNTIL(rig, game->played);
    fake_disk_step(&rig_machine(rig, game)->disk);
    machine_kill(rig_machine(rig, game));
    assert_int_equal(game->notices[NOTICE_VERDICT], 0);
    rig_close_game(rig, game);

    /* By another address: a journal knows its server by its key. */
    text_store(rig->club->address, sizeof rig->club->address, "moved.test:4000");
    game = rig_join(rig, "Ada", rig->club->address);
    AUTO(Run) run = game_make_run(rig->course, 1, SECOND / 2);
    assert_stored_once(rig, game, run);
    assert_int_equal(game_board_size(game, rig->course->id), 1);
}

static void a_link_that_dies_during_a_run_or_before_its_verdict_loses_neither(void **state) {
    Rig *rig = *state;
    Game *ada = rig_join(rig, "Ada", RIG_ADDRESS);
    Game *bo = rig_join(rig, "Bo", RIG_ADDRESS);
    Game *witness = rig_join(rig, "Cy", RIG_ADDRESS);

    rig_machine(rig, bo)->weather.down.outage_from_ms = rig->world->clock.steady_ms;
    rig_machine(rig, bo)->weather.down.outage_until_ms = rig->world->clock.steady_ms + MINUTE_MS;
    game_play(bo, rig->course, RUN_OPEN, 2, SECOND / 2, 1);
    game_play(ada, rig->course, RUN_OPEN, 1, SECOND, 1);
    RIG_UNTIL(rig, game_tick(ada) > SECOND / 4);
    machine_change_address(rig_machine(rig, ada));
    RIG_UNTIL(rig, game_board_size(witness, rig->course->id) > 0 && bo->played);
    machine_change_address(rig_machine(rig, bo));
    machine_set_weather(rig_machine(rig, bo), (Weather){0});

    assert_stored_once(rig, ada, ada->script);
    assert_stored_once(rig, bo, bo->script);
    assert_int_equal(bo->verdict.status, VERDICT_DUPLICATE);
    assert_int_equal(game_board_size(witness, rig->course->id), 2);
}

static void a_killed_server_loses_no_run_and_five_seconds_of_a_daily_at_most(void **state) {
    Rig *rig = *state;
    Game *ada = rig_join(rig, "Ada", RIG_ADDRESS);
    Game *bo = rig_join(rig, "Bo", RIG_ADDRESS);
    RIG_UNTIL(rig, daily_tracker_today(ada->online->daily));
    game_play(ada, daily_tracker_today(ada->online->daily)->course, RUN_DAILY, 1, 12 * SECOND, 1);
    /* A younger run would be taken whole by the next server, as one whose start was held up. */
    RIG_UNTIL(rig, game_tick(ada) >= 11 * SECOND);

    AUTO(Run) upload = game_make_run(rig->course, 2, 10 * SECOND);
    game_submit(bo, upload);
    game_play_frame(bo);
    uint32_t killed_at = game_tick(ada);
    world_kill_server(rig->world, rig->club);
    core_server_start(&rig->club->server);

    assert_stored_once(rig, ada, ada->script);
    assert_stored_once(rig, bo, upload);
    assert_in_range(game_own_row(ada, "daily").ticks, killed_at - 5 * SECOND, killed_at);
    assert_int_equal(ada->notices[NOTICE_NOT_LIVE], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_game_killed_before_its_verdict_gets_it_on_the_next_start),
        RIG_TEST(a_link_that_dies_during_a_run_or_before_its_verdict_loses_neither),
        RIG_TEST(a_killed_server_loses_no_run_and_five_seconds_of_a_daily_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
