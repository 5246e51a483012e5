/* Killing the game, the link or the server loses no run, and stores none twice. */
#include "desktop/platform/storage.h"
#include "relay.h"
#include "rig.h"

#include <signal.h>
#include <sys/wait.h>

enum {
    SECOND = SIM_TICKS_PER_SECOND
};

/* Waits until no run is unsent, and expects this run to be the player's one row. */
static void assert_stored_once(Rig *rig, Game *game, const Run *run) {
    RIG_UNTIL(rig, game->notices[NOTICE_VERDICT] > 0 && game_count_journals(game) == 0);
    assert_int_equal(game->verdicts[VERDICT_STORED] + game->verdicts[VERDICT_DUPLICATE], 1);
    assert_true(result_equal(&game->verdict.result, &run->content.claim));
    BoardRow row = rig_own_row(rig, game, run->course->id);
    assert_memory_equal(&row.run, &game->verdict.run, sizeof row.run);
}

static uint32_t board_size(Rig *rig, Game *game) {
    AUTO(OnlineQuery)
    query = rig_answer(rig, queries_ask_board(game->online->queries, rig->course->id, 0, 1));
    return query->board.total;
}

/* This program, started again: it finishes a run, and is killed before it can hear a verdict. */
static void be_the_doomed_game(char *folder, const char *server) {
    Rig rig = {.folder = folder, .course = course_new_climb(MODE_CLASSIC, 7)};
    Game *game = rig_join(&rig, "Ada", server);
    game_play(game, rig.course, RUN_OPEN, 1, SECOND / 2, 1);
    RIG_UNTIL(&rig, game->played);
    /* It hears nothing more, so the run stays unsent. Closing waits for its writes. */
    desktop_storage_close(game->platform->storage.context);
    raise(SIGKILL);
}

static void run_doomed_game(const Rig *rig, const char *server) {
    const char *argv[] = {"/proc/self/exe", rig->folder, server, NULL};
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void a_game_killed_before_its_verdict_gets_it_on_the_next_start(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    AUTO(Relay) relay = relay_new(rig->server.address, (Weather){0}, 1);
    run_doomed_game(rig, relay_address(relay));

    /* By another address: a journal knows its server by its key. */
    Game *game = rig_join(rig, "Ada", rig->server.text);
    AUTO(Run) run = rig_make_run(rig->course, 1, SECOND / 2);
    assert_stored_once(rig, game, run);
    assert_int_equal(board_size(rig, game), 1);
}

static void the_solo_server_does_not_outlive_a_killed_game(void **state) {
    Rig *rig = *state;
    run_doomed_game(rig, NULL);
    /* No second server can open the same data while the first lives. */
    Game *game = rig_join(rig, "Ada", NULL);
    RIG_UNTIL(rig, board_size(rig, game) == 1);
}

static void a_link_that_dies_during_a_run_or_before_its_verdict_loses_neither(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    AUTO(Relay) cut = relay_new(rig->server.address, (Weather){0}, 1);
    AUTO(Relay) deaf = relay_new(rig->server.address, (Weather){0}, 2);
    Game *ada = rig_join(rig, "Ada", relay_address(cut));
    Game *bo = rig_join(rig, "Bo", relay_address(deaf));
    Game *witness = rig_join(rig, "Cy", rig->server.text);

    relay_set(deaf, RELAY_DEAF);
    game_play(bo, rig->course, RUN_OPEN, 2, SECOND / 2, 1);
    game_play(ada, rig->course, RUN_OPEN, 1, SECOND, 1);
    RIG_UNTIL(rig, game_tick(ada) > SECOND / 4);
    relay_rebind(cut);
    RIG_UNTIL(rig, board_size(rig, witness) > 0 && bo->played);
    relay_rebind(deaf);
    relay_set(deaf, RELAY_OPEN);

    assert_stored_once(rig, ada, ada->script);
    assert_stored_once(rig, bo, bo->script);
    assert_int_equal(bo->verdict.status, VERDICT_DUPLICATE);
    assert_int_equal(board_size(rig, witness), 2);
}

static void a_killed_server_loses_no_run_and_five_seconds_of_a_daily_at_most(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    Game *ada = rig_join(rig, "Ada", rig->server.text);
    Game *bo = rig_join(rig, "Bo", rig->server.text);
    RIG_UNTIL(rig, daily_tracker_today(ada->online->daily));
    game_play(ada, daily_tracker_today(ada->online->daily)->course, RUN_DAILY, 1, 12 * SECOND, 1);
    /* A younger run would be taken whole by the next server, as one whose start was held up. */
    RIG_UNTIL(rig, game_tick(ada) >= 11 * SECOND);

    AUTO(Run) upload = rig_make_run(rig->course, 2, 10 * SECOND);
    game_submit(bo, upload);
    online_update(bo->online, g_get_monotonic_time());
    uint32_t killed_at = game_tick(ada);
    rig_stop_server(rig, SIGKILL);
    rig_start_server(rig, "data", NULL);

    assert_stored_once(rig, ada, ada->script);
    assert_stored_once(rig, bo, upload);
    assert_in_range(rig_own_row(rig, ada, "daily").ticks, killed_at - 5 * SECOND, killed_at);
    assert_int_equal(ada->notices[NOTICE_NOT_LIVE], 1);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        be_the_doomed_game(argv[1], argv[2]);
    }
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_game_killed_before_its_verdict_gets_it_on_the_next_start),
        RIG_TEST(the_solo_server_does_not_outlive_a_killed_game),
        RIG_TEST(a_link_that_dies_during_a_run_or_before_its_verdict_loses_neither),
        RIG_TEST(a_killed_server_loses_no_run_and_five_seconds_of_a_daily_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
