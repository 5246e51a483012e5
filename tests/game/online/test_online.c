#include "base/array.h"
#include "files/course_open.h"
#include "os/file.h"
#include "rig.h"
#include "support/scratch.h"

static void a_run_made_offline_waits_across_a_restart_for_its_own_server(void **state) {
    Rig *rig = *state;
    core_server_stop(&rig->club->server);
    Game *game = rig_open_game(rig, "Ada", RIG_ADDRESS);
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_OFFLINE);
    game_play(game, rig->course, RUN_OPEN, 1, 300, 1000);
    RIG_UNTIL(rig, game->played);
    world_wait(rig->world, PROTO_HOLD_UP_MS + 1);
    assert_contains(run_stream_why_not_live(game->online->stream), "no connection");
    game_submit(game, game->played); /* a second time changes nothing */
    rig_close_game(rig, game);

    game = rig_join(rig, "Ada", NULL);
    assert_int_equal(game_own_row(game, rig->course->id).rank, 0);
    assert_int_equal(rig_count_journals(rig, game), 1);

    assert_true(connection_choose_server(game->online->connection, RIG_ADDRESS, NULL));
    RIG_UNTIL(rig, game_status(game)->state == ONLINE_OFFLINE && game_status(game)->unsent == 1);
    core_server_start(&rig->club->server);
    RIG_UNTIL(rig, game->verdicts[VERDICT_STORED] == 1 && rig_count_journals(rig, game) == 0);
}

static void a_run_that_the_server_puts_off_stays_unsent(void **state) {
    Rig *rig = *state;
    core_server_set(&rig->club->server, "peer.submissions=1");
    Game *game = rig_join(rig, "Ada", RIG_ADDRESS);
    for (uint32_t i = 1; game->verdicts[VERDICT_RETRY] == 0; i++) {
        AUTO(Run) run = game_make_run(rig->course, i, 60);
        game_submit_and_await_verdict(game, run);
    }
    assert_int_equal(game_status(game)->unsent, 1);
    core_server_stop(&rig->club->server);
    core_server_start(&rig->club->server);
    RIG_UNTIL(rig, game_status(game)->unsent == 0);
}

static void ghosts_come_only_to_the_query_and_the_course_that_asked(void **state) {
    Rig *rig = *state;
    Game *game = rig_join(rig, "Ada", NULL);
    AUTO(Run) run = game_make_run(rig->course, 1, 300);
    game_submit_and_await_verdict(game, run);

    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 8);
    online_query_free(
        queries_ask_ghosts(game->online->queries, rig->course, NULL, GHOSTS_TOP, 1000));
    AUTO(OnlineQuery) none =
        queries_ask_ghosts(game->online->queries, other, rig->course->id, GHOSTS_TOP, 9);
    AUTO(OnlineQuery) some =
        queries_ask_ghosts(game->online->queries, rig->course, NULL, GHOSTS_RIVALS, 9);
    AUTO(OnlineQuery) one = queries_ask_run(game->online->queries, &game->verdict.run);
    AUTO(OnlineQuery) missing = queries_ask_run(game->online->queries, &(RunId){0});
    assert_int_equal(arrlenu(game_await_answer(game, none)->ghosts), 0);
    assert_int_equal(arrlenu(game_await_answer(game, some)->ghosts), 1);
    const Run *ghost = game_await_answer(game, one)->ghosts[0].run;
    assert_true(blob_equal(ghost->bytes, run->bytes));
    assert_string_equal(ghost->player, "Ada");
    RIG_UNTIL(rig, missing->state == QUERY_FAILED);
}

#define LONG_NAME "очень длинное название совсем плоского уровня"

static void the_servers_own_levels_are_listed_and_downloaded(void **state) {
    Rig *rig = *state;
    static const char map[] =
        "{\"properties\":{\"title\":\"Плоско\",\"author\":\"Moth\"},\"width\":20,\"height\":10,"
        "\"tilewidth\":32,\"tileheight\":32,\"layers\":[{\"type\":\"objectgroup\",\"objects\":["
        "{\"type\":\"solid\",\"x\":0,\"y\":300,\"width\":640,\"height\":20},"
        "{\"type\":\"start\",\"x\":50,\"y\":300,\"point\":true},"
        "{\"type\":\"goal\",\"x\":500,\"y\":250,\"width\":40,\"height\":50}]}]}";
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, LONG_NAME ".tmj", NULL);
    AUTO_FREE char *setting = g_strconcat("server.levels=", folder, NULL);
    assert_true(file_write(path, map, sizeof map - 1, FILE_MODE_PRIVATE, NULL));
    core_server_stop(&rig->club->server);
    core_server_set(&rig->club->server, setting);
    core_server_start(&rig->club->server);

    Game *game = rig_open_game(rig, "Ada", RIG_ADDRESS);
    AUTO(OnlineQuery) list = game_await_answer(game, queries_ask_levels(game->online->queries));
    assert_int_equal(arrlenu(list->levels), 1);
    assert_string_equal(list->levels[0].title, "Плоско");
    assert_string_equal(list->levels[0].author, "Moth");
    AUTO(OnlineQuery) level =
        game_await_answer(game, queries_ask_course(game->online->queries, list->levels[0].course));
    AUTO(Course) expected = course_open("level:" LONG_NAME ".tmj", folder, NULL, NULL);
    assert_true(course_equal(level->course, expected));
    assert_string_equal(level->course->title, "Плоско");
    assert_string_equal(level->course->author, "Moth");
    AUTO(OnlineQuery) typed =
        game_await_answer(game, queries_ask_course(game->online->queries, "level:" LONG_NAME));
    assert_true(course_equal(typed->course, expected));
    scratch_free(folder);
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
    Game *ada = rig_join(rig, "Ada", RIG_ADDRESS);
    Game *bo = rig_join(rig, "Bo", RIG_ADDRESS);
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
    Game *ada = rig_join(rig, "Ada", RIG_ADDRESS);
    Game *other = rig_join(rig, "ada", RIG_ADDRESS);
    assert_string_not_equal(game_status(other)->name, "ada");
    assert_true(other->notices[NOTICE_NAMED] == 1 && other->text[NOTICE_NAMED][0]);

    connection_rename(ada->online->connection, "Ада Лавлейс");
    RIG_UNTIL(rig, ada->notices[NOTICE_NAMED] == 1);
    connection_export_identity(ada->online->connection, "me.key");
    RIG_UNTIL(rig, ada->notices[NOTICE_IDENTITY] == 1);
    connection_import_identity(other->online->connection, "me.key");
    RIG_UNTIL(rig, other->notices[NOTICE_CONNECTED] == 2);
    assert_string_equal(game_status(other)->name, "Ада Лавлейс");
}

static void a_room_is_joined_by_its_code_and_races_on_one_countdown(void **state) {
    Rig *rig = *state;
    Game *ada = rig_open_game(rig, "Ada", RIG_ADDRESS);
    Game *bo = rig_join(rig, "Bo", RIG_ADDRESS);
    room_client_act(ada->online->room, ROOM_CREATE, rig->course->id);
    room_client_act(bo->online->room, ROOM_JOIN, "nowhere");
    RIG_UNTIL(rig, room_client_room(ada->online->room) && bo->notices[NOTICE_ROOM_REFUSED] == 1);
    const OnlineRoom *room = room_client_room(ada->online->room);
    room_client_act(bo->online->room, ROOM_JOIN, room->view.code);
    room_client_act(bo->online->room, ROOM_READY, NULL);
    RIG_UNTIL(rig, room->view.count == 2);
    room_client_act(ada->online->room, ROOM_READY, NULL);
    RIG_UNTIL(rig, room->view.round == 1 && game_now_us(ada) >= room->starts_us);

    assert_true(room->me->racing && course_equal(room->course, rig->course));
    game_play(ada, room->course, RUN_RACE, 1, 300, 1);
    game_play(bo, room->course, RUN_RACE, 2, 300, 1);
    RIG_UNTIL(rig, find_rival(ada, "Bo") && find_rival(bo, "Ada"));
    RIG_UNTIL(rig, room->view.phase == ROOM_BREAK);
    assert_true(result_equal(&room->me->result, &ada->played->content.claim));

    room_client_act(bo->online->room, ROOM_LEAVE, NULL);
    RIG_UNTIL(rig, !room_client_room(bo->online->room) && room->view.members[1].away);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_run_made_offline_waits_across_a_restart_for_its_own_server),
        RIG_TEST(a_run_that_the_server_puts_off_stays_unsent),
        RIG_TEST(ghosts_come_only_to_the_query_and_the_course_that_asked),
        RIG_TEST(the_servers_own_levels_are_listed_and_downloaded),
        RIG_TEST(a_late_joiner_sees_a_rival_to_the_very_end_of_their_run),
        RIG_TEST(names_are_taken_changed_and_carried_to_another_machine),
        RIG_TEST(a_room_is_joined_by_its_code_and_races_on_one_countdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
