#include "base/array.h"
#include "files/course_open.h"
#include "os/file.h"
#include "rig.h"

#include <glib/gstdio.h>
#include <signal.h>

static void submit_and_wait(Rig *rig, Game *game, Run *run) {
    unsigned before = game->notices[NOTICE_VERDICT];
    game_submit(game, run);
    RIG_UNTIL(rig, game->notices[NOTICE_VERDICT] > before);
}

static void a_second_window_shares_the_solo_server_and_takes_it_over(void **state) {
    Rig *rig = *state;
    Game *first = rig_join(rig, "Ada", NULL);
    Game *second = rig_join(rig, "Ada", NULL);
    AUTO(Run) run = rig_make_run(rig->course, 1, 300);
    submit_and_wait(rig, first, run);
    assert_int_equal(rig_own_row(rig, second, rig->course->id).rank, 1);

    game_close(first);
    RIG_UNTIL(rig, second->notices[NOTICE_CONNECTED] == 2);
    assert_int_equal(rig_own_row(rig, second, rig->course->id).rank, 1);
}

static void a_solo_server_that_cannot_start_says_why(void **state) {
    Rig *rig = *state;
    AUTO_FREE char *profile = g_build_filename(rig->folder, "Ada", NULL);
    AUTO_FREE char *data = g_build_filename(profile, "solo", NULL);
    g_mkdir(profile, 0700);
    assert_true(file_write(data, "", 0, FILE_MODE_PRIVATE, NULL));
    Game *game = rig_open_game(rig, "Ada", NULL);
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_OFFLINE);
    assert_contains(game_status(game)->problem, "own server did not start");
    assert_contains(game_status(game)->problem, "solo");
}

static void a_friend_joins_a_host_by_the_address_shown(void **state) {
    Rig *rig = *state;
    Game *host = rig_join(rig, "Ada", NULL);
    connection_set_hosting(host->online->connection, true);
    RIG_UNTIL(rig, game_status(host)->share_address[0]);
    Game *friend = rig_join(rig, "Bo", game_status(host)->share_address);
    assert_string_equal(game_status(friend)->fingerprint, game_status(host)->fingerprint);
    assert_true(game_status(host)->hosting && game_status(host)->share_port > 0);

    connection_set_hosting(host->online->connection, false);
    RIG_UNTIL(rig, game_status(friend)->state == ONLINE_OFFLINE);
}

static void a_run_made_offline_waits_across_a_restart_for_its_own_server(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    rig_stop_server(rig, SIGTERM);
    Game *game = rig_open_game(rig, "Ada", rig->server.text);
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_OFFLINE);
    game_play(game, rig->course, RUN_OPEN, 1, 300, 1000);
    RIG_UNTIL(rig, game->played);
    online_update(game->online, g_get_monotonic_time() + 1000LL * (PROTO_HOLD_UP_MS + 1));
    assert_contains(run_stream_why_not_live(game->online->stream), "no connection");
    game_submit(game, game->played); /* a second time changes nothing */
    game_close(game);

    game = rig_join(rig, "Ada", NULL);
    assert_int_equal(rig_own_row(rig, game, rig->course->id).rank, 0);
    assert_int_equal(game_count_journals(game), 1);

    assert_true(connection_choose_server(game->online->connection, rig->server.text, NULL));
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_OFFLINE && game_status(game)->unsent == 1);
    rig_start_server(rig, "data", NULL);
    RIG_UNTIL(rig, game->verdicts[VERDICT_STORED] == 1 && game_count_journals(game) == 0);
}

static void a_changed_key_gets_nothing_until_it_is_trusted(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    Game *game = rig_join(rig, "Ada", rig->server.text);
    rig_stop_server(rig, SIGTERM);
    rig_start_server(rig, "other data", NULL);
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_KEY_CHANGED);
    AUTO_FREE char *shown = g_strdup(game_status(game)->new_fingerprint);
    assert_string_not_equal(shown, game_status(game)->fingerprint);
    AUTO(Run) run = rig_make_run(rig->course, 1, 300);
    game_submit(game, run);

    connection_trust_new_key(game->online->connection);
    RIG_UNTIL(rig, game->verdicts[VERDICT_STORED] == 1 && game_count_journals(game) == 0);
    game_close(game);
    assert_string_equal(game_status(rig_join(rig, "Ada", rig->server.text))->fingerprint, shown);
}

static void a_run_that_the_server_puts_off_stays_unsent(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", (const char *[]){"peer.submissions=1", NULL});
    Game *game = rig_join(rig, "Ada", rig->server.text);
    for (uint32_t i = 1; game->verdicts[VERDICT_RETRY] == 0; i++) {
        AUTO(Run) run = rig_make_run(rig->course, i, 60);
        submit_and_wait(rig, game, run);
    }
    assert_int_equal(game_status(game)->unsent, 1);
    rig_stop_server(rig, SIGTERM);
    rig_start_server(rig, "data", NULL);
    RIG_UNTIL(rig, game_status(game)->unsent == 0);
}

static void a_journal_that_cannot_be_written_is_reported_and_its_run_still_sent(void **state) {
    Rig *rig = *state;
    Game *game = rig_open_game(rig, "Ada", NULL);
    AUTO_FREE char *journals = g_build_filename(game->folder, "journal", NULL);
    assert_true(file_write(journals, "", 0, FILE_MODE_PRIVATE, NULL));
    AUTO(Run) run = rig_make_run(rig->course, 1, 300);
    game_submit(game, run);
    assert_false(run_store_is_settled(game->profile->runs));
    RIG_UNTIL(rig, game->notices[NOTICE_TROUBLE] == 1 && game->verdicts[VERDICT_STORED] == 1);
    assert_contains(game->text[NOTICE_TROUBLE], "cannot be saved");
}

static void ghosts_come_only_to_the_query_and_the_course_that_asked(void **state) {
    Rig *rig = *state;
    Game *game = rig_join(rig, "Ada", NULL);
    AUTO(Run) run = rig_make_run(rig->course, 1, 300);
    submit_and_wait(rig, game, run);

    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 8);
    online_query_free(
        queries_ask_ghosts(game->online->queries, rig->course, NULL, GHOSTS_TOP, 1000));
    AUTO(OnlineQuery) none =
        queries_ask_ghosts(game->online->queries, other, rig->course->id, GHOSTS_TOP, 9);
    AUTO(OnlineQuery) some =
        queries_ask_ghosts(game->online->queries, rig->course, NULL, GHOSTS_RIVALS, 9);
    AUTO(OnlineQuery) one = queries_ask_run(game->online->queries, &game->verdict.run);
    AUTO(OnlineQuery) missing = queries_ask_run(game->online->queries, &(RunId){0});
    assert_int_equal(arrlenu(rig_answer(rig, none)->ghosts), 0);
    assert_int_equal(arrlenu(rig_answer(rig, some)->ghosts), 1);
    const Run *ghost = rig_answer(rig, one)->ghosts[0].run;
    assert_true(blob_equal(ghost->bytes, run->bytes));
    assert_string_equal(ghost->player, "Ada");
    RIG_UNTIL(rig, missing->state == QUERY_FAILED);
}

static void the_servers_own_levels_are_listed_and_downloaded(void **state) {
    Rig *rig = *state;
    static const char map[] =
        "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":20,\"height\":10,"
        "\"tilewidth\":32,\"tileheight\":32,\"layers\":[{\"type\":\"objectgroup\",\"objects\":["
        "{\"type\":\"solid\",\"x\":0,\"y\":300,\"width\":640,\"height\":20},"
        "{\"type\":\"start\",\"x\":50,\"y\":300,\"point\":true},"
        "{\"type\":\"goal\",\"x\":500,\"y\":250,\"width\":40,\"height\":50}]}]}";
    AUTO_FREE char *path = g_build_filename(rig->folder, "flat.tmj", NULL);
    AUTO_FREE char *setting = g_strconcat("server.levels=", rig->folder, NULL);
    assert_true(file_write(path, map, sizeof map - 1, FILE_MODE_PRIVATE, NULL));
    rig_start_server(rig, "data", (const char *[]){setting, NULL});

    Game *game = rig_open_game(rig, "Ada", rig->server.text);
    AUTO(OnlineQuery) list = rig_answer(rig, queries_ask_levels(game->online->queries));
    assert_int_equal(list->levels.count, 1);
    AUTO(OnlineQuery)
    level = rig_answer(rig, queries_ask_course(game->online->queries, list->levels.items[0]));
    AUTO(Course) expected = course_open("level:flat.tmj", rig->folder, NULL, NULL);
    assert_true(course_equal(level->course, expected));
}

static const LiveRival *find_rival(const Game *game, const char *name) {
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        const LiveRival *rival = live_rivals_at(game->online->rivals, slot);
        if (rival && g_str_equal(rival->name, name)) {
            return rival;
        }
    }
    return NULL;
}

static void a_late_joiner_sees_a_rival_to_the_very_end_of_their_run(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    Game *ada = rig_join(rig, "Ada", rig->server.text);
    Game *bo = rig_join(rig, "Bo", rig->server.text);
    game_play(ada, rig->course, RUN_OPEN, 1, 90, 1);
    RIG_UNTIL(rig, game_tick(ada) > 15);
    live_rivals_watch(bo->online->rivals, rig->course);
    RIG_UNTIL(rig, find_rival(bo, "Ada") && find_rival(bo, "Ada")->finished);
    assert_true(sim_hash(&find_rival(bo, "Ada")->state, &rig->course->sim) ==
                ada->played->content.claim.hash);

    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 8);
    live_rivals_watch(bo->online->rivals, other);
    assert_null(find_rival(bo, "Ada"));
}

static void names_are_taken_changed_and_carried_to_another_machine(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    Game *ada = rig_join(rig, "Ada", rig->server.text);
    Game *other = rig_join(rig, "ada", rig->server.text);
    assert_string_not_equal(game_status(other)->name, "ada");
    assert_true(other->notices[NOTICE_NAMED] == 1 && other->text[NOTICE_NAMED][0]);

    connection_rename(ada->online->connection, "Ада Лавлейс");
    RIG_UNTIL(rig, ada->notices[NOTICE_NAMED] == 1);
    AUTO_FREE char *path = g_build_filename(rig->folder, "me.key", NULL);
    connection_export_identity(ada->online->connection, path);
    RIG_UNTIL(rig, ada->notices[NOTICE_IDENTITY] == 1);
    connection_import_identity(other->online->connection, path);
    RIG_UNTIL(rig, other->notices[NOTICE_CONNECTED] == 2);
    assert_string_equal(game_status(other)->name, "Ада Лавлейс");
}

static void a_room_is_joined_by_its_code_and_races_on_one_countdown(void **state) {
    Rig *rig = *state;
    rig_start_server(rig, "data", NULL);
    Game *ada = rig_open_game(rig, "Ada", rig->server.text);
    Game *bo = rig_join(rig, "Bo", rig->server.text);
    room_client_act(ada->online->room, ROOM_CREATE, rig->course->id);
    room_client_act(bo->online->room, ROOM_JOIN, "nowhere");
    RIG_UNTIL(rig, room_client_room(ada->online->room) && bo->notices[NOTICE_ROOM_REFUSED] == 1);
    const OnlineRoom *room = room_client_room(ada->online->room);
    room_client_act(bo->online->room, ROOM_JOIN, room->view.code);
    room_client_act(bo->online->room, ROOM_READY, NULL);
    RIG_UNTIL(rig, room->view.count == 2);
    room_client_act(ada->online->room, ROOM_READY, NULL);
    RIG_UNTIL(rig, room->view.round == 1 && g_get_monotonic_time() >= room->starts_us);

    assert_true(room->me->racing && course_equal(room->course, rig->course));
    game_play(ada, room->course, RUN_RACE, 1, 30, 1);
    game_play(bo, room->course, RUN_RACE, 2, 30, 1);
    RIG_UNTIL(rig, find_rival(ada, "Bo") && find_rival(bo, "Ada"));
    RIG_UNTIL(rig, room->view.phase == ROOM_LOBBY);
    assert_true(result_equal(&room->me->result, &ada->played->content.claim));

    room_client_act(bo->online->room, ROOM_LEAVE, NULL);
    RIG_UNTIL(rig, !room_client_room(bo->online->room) && room->view.count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_second_window_shares_the_solo_server_and_takes_it_over),
        RIG_TEST(a_solo_server_that_cannot_start_says_why),
        RIG_TEST(a_friend_joins_a_host_by_the_address_shown),
        RIG_TEST(a_run_made_offline_waits_across_a_restart_for_its_own_server),
        RIG_TEST(a_changed_key_gets_nothing_until_it_is_trusted),
        RIG_TEST(a_run_that_the_server_puts_off_stays_unsent),
        RIG_TEST(a_journal_that_cannot_be_written_is_reported_and_its_run_still_sent),
        RIG_TEST(ghosts_come_only_to_the_query_and_the_course_that_asked),
        RIG_TEST(the_servers_own_levels_are_listed_and_downloaded),
        RIG_TEST(a_late_joiner_sees_a_rival_to_the_very_end_of_their_run),
        RIG_TEST(names_are_taken_changed_and_carried_to_another_machine),
        RIG_TEST(a_room_is_joined_by_its_code_and_races_on_one_countdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
