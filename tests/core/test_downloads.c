#include "base/macros.h"
#include "files/course_open.h"
#include "replay/recorder.h"
#include "runs.h"

#include <stdio.h>

/* The ranks of the ghosts that come, as text. */
static void assert_ghosts(Client *client, GhostChoice choice, uint32_t limit, const char *ranks) {
    Message ask = {.type = MSG_ASK_GHOSTS, .ask_ghosts = {"classic:1", choice, limit}};
    guint from = client->inbox->len;
    client_ask(client, ask, MSG_DONE);
    g_autoptr(GString) got = g_string_new(NULL);
    for (guint i = from; i + 1 < client->inbox->len; i++) {
        const Received *ghost = client->inbox->pdata[i];
        AUTO(Run) run = run_new(ghost->blob, NULL, NULL);
        assert_true(run_verify(run, NULL));
        assert_int_equal(run->content.claim.height_px, ghost->message.ghost.row.height_px);
        g_string_append_printf(got, "%u%s ", ghost->message.ghost.row.rank,
                               ghost->message.ghost.row.mine ? "*" : "");
    }
    assert_string_equal(g_strchomp(got->str), ranks);
}

static void rivals_are_ones_best_the_leader_and_those_just_above(void **state) {
    Client *clients[9];
    rig_connect_many(*state, clients, COUNT_OF(clients));
    assert_ghosts(clients[8], GHOSTS_RIVALS, 4, "");
    AUTO(Run) run = runs_classic(1, 5);
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(client_submit(clients[i], run)->rank, i + 1); /* too short to be a copy */
    }
    assert_ghosts(clients[6], GHOSTS_RIVALS, 4, "7* 1 5 6");
    assert_ghosts(clients[6], GHOSTS_RIVALS, 1, "7*");
    assert_ghosts(clients[1], GHOSTS_RIVALS, 4, "2* 1");
    assert_ghosts(clients[0], GHOSTS_RIVALS, 4, "1*");
    assert_ghosts(clients[8], GHOSTS_RIVALS, 4, "1 6 7 8");
    assert_ghosts(clients[1], GHOSTS_TOP, 3, "1 2* 3");
    assert_ghosts(clients[8], GHOSTS_FIELD, 4, "2 4 6 8");
    assert_ghosts(clients[0], GHOSTS_FIELD, 4, "1* 2 3 5");
    assert_ghosts(clients[7], GHOSTS_FIELD, 1000, "1 2 3 4 5 6 7 8*");

    Message ask = {.type = MSG_ASK_BOARD, .ask_board = {"classic:1", true, 0, 3}};
    const BoardPage *around = &client_ask(clients[4], ask, MSG_BOARD)->board;
    assert_int_equal(around->rows[0].rank, 4);
    assert_true(around->rows[1].mine);
}

static void asking_for_what_is_not_there_gets_a_reason(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    const Message asks[] = {
        {.type = MSG_ASK_RUN},
        {.type = MSG_ASK_LEVEL, .course = "level:nowhere"},
        {.type = MSG_ASK_BOARD, .ask_board = {.board = "level:nowhere", .limit = 1}},
        {.type = MSG_ASK_GHOSTS, .ask_ghosts = {.board = "\xff:", .limit = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(asks); i++) {
        const Failure *failure = &client_ask(ann, asks[i], MSG_FAILURE)->failure;
        assert_false(failure->retry);
        assert_string_not_equal(failure->why.detail, "");
    }
}

static void a_reader_who_stalls_is_sent_no_more_and_may_cancel(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) longest = runs_longest();
    Message ask = {.type = MSG_ASK_RUN, .run = client_submit(ann, longest)->run};
    ann->deaf = true;
    uint32_t first = session_ask(ann->session, ask);
    uint32_t second = session_ask(ann->session, ask);
    rig_pass(rig, SECOND_MS);
    assert_in_range(ann->down.bytes, PROTO_BULK_BACKLOG, PROTO_BULK_BACKLOG + PROTO_MAX_MESSAGE);

    session_cancel(ann->session, second);
    ann->deaf = false;
    client_await(ann, MSG_DONE, second);
    assert_true(blob_equal(client_last(ann, MSG_GHOST, first)->blob, longest->bytes));
    assert_null(client_last(ann, MSG_GHOST, second));
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_QUEUED_BYTES), 0);
}

/* A floor with the goal a walk to the right. */
static char *write_map(const char *folder, const char *name, int goal_x) {
    AUTO_FREE char *json = g_strdup_printf(
        "{'type':'map','orientation':'orthogonal','width':25,'height':10,'tilewidth':32,"
        "'tileheight':32,'layers':[{'type':'objectgroup','name':'things','objects':["
        "{'id':1,'type':'solid','x':0,'y':288,'width':800,'height':32},"
        "{'id':2,'type':'start','x':50,'y':288,'point':true},"
        "{'id':3,'type':'goal','x':%d,'y':224,'width':32,'height':64}]}]}",
        goal_x);
    char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents(path, g_strdelimit(json, "'", '"'), -1, NULL));
    return path;
}

static Run *walk(Course *course, uint32_t wait_ticks, uint32_t walk_ticks) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, wait_ticks, NULL);
    recorder_hold(recorder, KEYS_RIGHT, walk_ticks, NULL);
    return recorder_run(recorder, NULL);
}

static Course *fetch_level(Client *client) {
    client_ask(client, (Message){.type = MSG_ASK_LEVELS}, MSG_DONE);
    const LevelList *list = &client_await(client, MSG_LEVELS, 0)->levels;
    assert_int_equal(list->count, 1);
    Message ask = {.type = MSG_ASK_LEVEL};
    MESSAGE_SET_TEXT(ask.course, list->entries[0].course);
    client_ask(client, ask, MSG_DONE);
    Blob *blob = client_last(client, MSG_LEVEL, 0)->blob;
    ByteReader reader = bytes_reader(blob->data, blob->size);
    CourseRecord record = content_read_course(&reader);
    Course *course = course_new_from_record(&record, NULL);
    assert_string_equal(course->id, ask.course);
    return course;
}

static void a_servers_own_level_is_handed_out_and_ranked_by_time(void **state) {
    Rig *rig = *state;
    g_free(write_map(rig->server.folder, "stroll.tmj", 400));
    assert_true(
        settings_set(rig->server.settings, "server.levels", rig->server.folder, NULL, NULL));
    rig_restart(rig);
    Client *clients[3];
    rig_connect_many(rig, clients, COUNT_OF(clients));
    AUTO(Course) course = fetch_level(clients[0]);
    AUTO(Run) slow = walk(course, 60, 600);
    AUTO(Run) quick = walk(course, 1, 600);
    AUTO(Run) unfinished = walk(course, 1, 10);
    assert_verdict(client_submit(clients[0], unfinished), VERDICT_REFUSED, "unfinished");
    assert_int_equal(client_submit(clients[0], slow)->rank, 1);
    uint32_t request = client_play(clients[1], quick, (LiveStart){0}, 100);
    assert_int_equal(client_await(clients[1], MSG_VERDICT, request)->verdict.rank, 1);

    AUTO(Course) renamed = course_new_level("mine", &course->sim.level->plan, 1, NULL);
    AUTO(Run) alike = walk(renamed, 1, 600);
    assert_int_equal(client_submit(clients[2], alike)->rank, 2);

    g_free(write_map(rig->server.folder, "stroll.tmj", 500));
    rig_restart(rig);
    Client *later = rig_connect(rig, "Ann");
    assert_verdict(client_submit(later, quick), VERDICT_REFUSED, "unknown_level");
    assert_int_equal(client_board(later, "level:stroll")->total, 0);
    assert_int_equal(client_board(later, course->id)->total, 3);
}

static void a_map_that_is_renamed_keeps_its_board(void **state) {
    Rig *rig = *state;
    AUTO_FREE char *path = write_map(rig->server.folder, "stroll.tmj", 400);
    assert_true(
        settings_set(rig->server.settings, "server.levels", rig->server.folder, NULL, NULL));
    rig_restart(rig);
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Course) course = fetch_level(ann);
    AUTO(Run) slow = walk(course, 60, 600);
    AUTO(Run) quick = walk(course, 1, 600);
    assert_int_equal(client_submit(ann, quick)->rank, 1);

    assert_int_equal(remove(path), 0);
    g_free(write_map(rig->server.folder, "Höhle.tmj", 400));
    rig_restart(rig);
    Client *bob = rig_connect(rig, "Bob");
    assert_int_equal(client_submit(bob, slow)->rank, 2);
    assert_int_equal(client_board(bob, "level:Höhle")->total, 2);
    assert_int_equal(client_board(bob, course->id)->total, 2);
}

static void a_bad_map_is_left_out_and_a_tileset_is_no_map(void **state) {
    Rig *rig = *state;
    AUTO_FREE char *bad = write_map(rig->server.folder, "bad.tmj", 400);
    AUTO_FREE char *tileset = write_map(rig->server.folder, "grass.json", 400);
    g_free(write_map(rig->server.folder, "good.json", 400));
    assert_true(g_file_set_contents(bad, "{", -1, NULL));
    assert_true(g_file_set_contents(tileset, "{\"tilewidth\":32}", -1, NULL));
    AUTO(Catalog) catalog = catalog_load(rig->server.folder, NULL);
    assert_non_null(catalog_find_text(catalog, "level:good"));
    assert_null(catalog_find_text(catalog, "level:bad"));
    assert_int_equal(catalog_problems(catalog)->count, 1);
    assert_contains(catalog_problems(catalog)->items[0], "bad.tmj");
}

static void any_file_name_gives_its_own_level(void **state) {
    Rig *rig = *state;
    const char *const stems[] = {
        "лес", "山", "Höhle", "hhle", "ab", "v1.2 (old)", "me@home", "!!!", "???",
        "the-long-and-winding-road-to-the-top-1", "the-long-and-winding-road-to-the-top-2",
        "очень длинное название уровня, часть 1", "очень длинное название уровня, часть 2",
        /* These cannot be typed, or their names are taken. */
        "\xFF\x1B", "a+b", "cave"};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        AUTO_FREE char *file = text_format("%s.tmj", stems[i]);
        g_free(write_map(rig->server.folder, file, 400 + (int)i));
    }
    g_free(write_map(rig->server.folder, "лес.json", 400));
    AUTO(Catalog) catalog = catalog_load(rig->server.folder, NULL);
    size_t count = 0;
    const CatalogLevel *level = NULL;
    for (size_t i = 0; (level = catalog_at(catalog, i)); i++) {
        assert_ptr_equal(catalog_find_text(catalog, level->course->id), level);
        count += !level->built_in;
    }
    assert_int_equal(count, COUNT_OF(stems));
    assert_true(catalog_find_text(catalog, "level:cave")->built_in);
    assert_string_equal(catalog_find_text(catalog, "level:HÖHLE")->course->record.level_name,
                        "höhle");
    for (size_t i = 0; i < COUNT_OF(stems) - 3; i++) {
        AUTO_FREE char *typed = text_format("level:%s", stems[i]);
        AUTO_FREE char *file = text_format("%s.tmj", typed);
        AUTO(Course) course = course_open(file, rig->server.folder, NULL, NULL);
        assert_string_equal(catalog_find_text(catalog, typed)->course->id, course->id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(rivals_are_ones_best_the_leader_and_those_just_above),
        rig_test(asking_for_what_is_not_there_gets_a_reason),
        rig_test(a_reader_who_stalls_is_sent_no_more_and_may_cancel),
        rig_test(a_servers_own_level_is_handed_out_and_ranked_by_time),
        rig_test(a_map_that_is_renamed_keeps_its_board),
        rig_test(a_bad_map_is_left_out_and_a_tileset_is_no_map),
        rig_test(any_file_name_gives_its_own_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
