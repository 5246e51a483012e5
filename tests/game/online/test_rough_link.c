/* The lag rule with 150 ms of round trip, jitter, 5% loss, an outage of 5 s, and a change of
 * address. */
#include "rig.h"

enum {
    SECOND = SIM_TICKS_PER_SECOND,
    OUTAGE_MS = 5000
};

enum {
    HONEST,
    PAUSER,
    HASTY,
    MOVER,
    SLOW,
    ROLES
};

static void assert_whole_run_is_on_the_open_board(Rig *rig, Game *game) {
    RIG_UNTIL(rig, game->played && game_status(game)->unsent == 0);
    BoardRow row = game_own_row(game, game->played->course->id);
    assert_int_equal(row.height_px, game->script->content.claim.height_px);
    assert_int_equal(row.ticks, game->script->content.claim.ticks);
}

/* Returns the ticks of the game's run that stand on the daily board. */
static uint32_t daily_ticks(Rig *rig, Game *game) {
    RIG_UNTIL(rig, game->notices[NOTICE_DAILY_VERDICT] > 0);
    assert_whole_run_is_on_the_open_board(rig, game);
    return game_own_row(game, "daily").ticks;
}

static void only_what_was_played_live_counts_on_the_daily(void **state) {
    Rig *rig = *state;
    Game *games = rig->games;
    const char *const names[ROLES] = {"Honest", "Pauser", "Hasty", "Mover", "Slow"};
    for (int i = 0; i < ROLES; i++) {
        machine_set_weather(rig->machines[i], (Weather){45, 60, .loss_percent = 5});
        rig_open_game(rig, names[i], RIG_ADDRESS);
    }
    for (int i = 0; i < ROLES; i++) {
        RIG_UNTIL(rig, daily_tracker_today(games[i].online->daily));
    }
    AUTO(Course) tower = course_ref(daily_tracker_today(games[HONEST].online->daily)->course);
    for (int i = 0; i < ROLES; i++) {
        const double speeds[ROLES] = {1, 1, 5, 1, 0.9};
        const uint32_t seconds[ROLES] = {8, 3, 20, 8, 22};
        game_play(&games[i], tower, RUN_DAILY, (uint64_t)i, seconds[i] * SECOND, speeds[i]);
    }

    RIG_UNTIL(rig, game_tick(&games[HONEST]) >= 3 * SECOND / 2);
    uint32_t paused_at = game_tick(&games[PAUSER]);
    run_stream_pause(games[PAUSER].online->stream);
    machine_change_address(rig->machines[MOVER]);
    machine_start_outage(rig->machines[HONEST], OUTAGE_MS);

    assert_int_equal(daily_ticks(rig, &games[HONEST]), games[HONEST].script->content.claim.ticks);
    assert_true(games[HONEST].verdict.live);
    assert_null(run_stream_why_not_live(games[HONEST].online->stream));
    assert_int_equal(games[HONEST].daily_verdict.result.height_px,
                     games[HONEST].played->content.claim.height_px);

    assert_int_equal(daily_ticks(rig, &games[PAUSER]), paused_at);
    /* At five times the speed it is 11 s ahead after 14 s of its own, give or take the network. */
    assert_in_range(daily_ticks(rig, &games[HASTY]), 0, 18 * SECOND);
    assert_int_equal(daily_ticks(rig, &games[MOVER]), games[MOVER].script->content.claim.ticks);
    assert_int_equal(games[MOVER].notices[NOTICE_CONNECTED], 2);
    /* At 90% the lag reaches 1 s + 1% of the game time after 9.9 s of that. */
    assert_in_range(daily_ticks(rig, &games[SLOW]), 5 * SECOND, 14 * SECOND);
    for (int i = 0; i < ROLES; i++) {
        assert_int_equal(games[i].notices[NOTICE_NOT_LIVE], i != HONEST && i != MOVER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {RIG_TEST(only_what_was_played_live_counts_on_the_daily)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
