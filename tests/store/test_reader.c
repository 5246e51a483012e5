/* Pages, searches and histories. */

#include "base/macros.h"
#include "rig.h"

#include <string.h>

static void fill(Rig *rig) {
    const char *const players[] = {"Ann", "Bob", "Cy", "Di", "Ed", "ånne", "anna"};
    for (int i = 0; i < (int)COUNT_OF(players); i++) {
        rig_submit(rig, players[i], 70 - 10 * i);
    }
}

static void assert_page(Rig *rig, char player, StorePageQuery query, uint32_t own_rank,
                        const char *expected) {
    PlayerKey key;
    memset(&key, player, sizeof key);
    query.board = BOARD;
    query.key = &key;
    StorePage page;
    assert_true(store_page(rig->reader, &query, &page, NULL));
    assert_int_equal(page.total, 7);
    assert_int_equal(page.own.rank, own_rank);
    assert_rows(page.rows, expected);
}

static void a_page_lies_at_an_offset_or_around_a_player(void **state) {
    Rig *rig = *state;
    fill(rig);
    assert_page(rig, 'E', (StorePageQuery){.offset = 1, .limit = 2}, 5, "2 Bob 60, 3 Cy 50");
    assert_page(rig, 'E', (StorePageQuery){.offset = 6, .limit = 2}, 5, "7 anna 10");
    assert_page(rig, 'E', (StorePageQuery){.offset = UINT32_MAX, .limit = 2}, 5, "");
    StorePageQuery around = {.limit = 3, .around = true};
    assert_page(rig, 'D', around, 4, "3 Cy 50, 4 Di 40, 5 Ed 30");
    assert_page(rig, 'A', around, 1, "1 Ann 70, 2 Bob 60, 3 Cy 50");
    assert_page(rig, 'a', around, 7, "5 Ed 30, 6 ånne 20, 7 anna 10");
    assert_page(rig, '?', around, 0, "5 Ed 30, 6 ånne 20, 7 anna 10");
}

static void assert_searches(Rig *rig) {
    assert_rows(store_search(rig->reader, BOARD, "AN", 9, NULL), "1 Ann 80, 6 ånne 20, 7 anna 10");
    assert_rows(store_search(rig->reader, BOARD, "an", 1, NULL), "1 Ann 80");
    assert_rows(store_search(rig->reader, BOARD, "B0", 9, NULL), "2 Bob 60");
    assert_rows(store_search(rig->reader, BOARD, "%", 9, NULL), "");
    assert_rows(store_search(rig->reader, BOARD, "\xff'", 9, NULL), "");
    assert_rows(store_search(rig->reader, DAILY, "a", 9, NULL), "");
}

static void a_search_finds_the_start_of_a_name_on_small_and_large_boards(void **state) {
    Rig *rig = *state;
    fill(rig);
    rig_submit(rig, "Ann", 80);
    rig_login(rig, "x", "An onlooker");
    assert_searches(rig);
    rig_sql(rig, "UPDATE boards SET total = 1000000");
    assert_searches(rig);
}

static void a_player_has_bests_and_a_history(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Bob", 250);
    StoreSubmission first = rig_submit(rig, "Ann", 100);
    rig_submit(rig, "Ann", 200);
    rig_submit(rig, "Ann", 300);
    rig_post(rig, store_submit, rig_run("Ann", "rush:2", 50, 60));

    StorePlayer ann;
    assert_true(store_player(rig->reader, "aNN", &ann, NULL));
    assert_rows(store_bests(rig->reader, &ann.key, 0, 9, NULL), "1 Ann 50, 1 Ann 300");
    assert_rows(store_progress(rig->reader, &ann.key, BOARD, 2, NULL), "0 Ann 200, 0 Ann 300");
    assert_rows(store_run_rows(rig->reader, &first.id, NULL), "0 Ann 100");
    assert_rows(store_recent_records(rig->reader, 9, NULL), "1 Ann 50, 1 Ann 300, 2 Bob 250");
}

static void boards_are_listed_by_when_they_were_played(void **state) {
    Rig *rig = *state;
    const char *const courses[] = {"rush:1", "classic:1", "rush:2", "rush:1"};
    for (int i = 0; i < (int)COUNT_OF(courses); i++) {
        StoreSubmission submission = rig_run("Ann", courses[i], i, 60);
        submission.now = i;
        rig_post(rig, store_submit, submission);
    }
    g_autoptr(GArray) all = store_boards(rig->reader, 0, 9, NULL);
    g_autoptr(GArray) second = store_boards(rig->reader, 1, 1, NULL);
    assert_int_equal(all->len, 3);
    assert_int_equal(second->len, 1);
    assert_string_equal(g_array_index(all, StoreBoard, 0).name, "rush:1@1");
    assert_string_equal(g_array_index(second, StoreBoard, 0).name, "rush:2@1");
}

static void a_typed_course_finds_its_board(void **state) {
    Rig *rig = *state;
    const char *const levels[] = {"level:own@00000000000000aa", "level:own@00000000000000bb"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        StoreSubmission submission = rig_run("Ann", "level:steps", 0, 60);
        g_strlcpy(submission.results[STORE_OPEN].board, levels[i], COURSE_NAME_SIZE);
        rig_post(rig, store_submit, submission);
    }
    const char *const cases[][2] = {
        {"Rush:07", "rush:7@1"},  {"daily", "daily:1971-01-01"}, {DAILY, DAILY},
        {"level:own", levels[1]}, {levels[0], levels[0]},
    };
    StoreBoard board;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(store_find_board(rig->reader, cases[i][0], 365, &board, NULL));
        assert_string_equal(board.name, cases[i][1]);
    }
    Error *error = NULL;
    assert_false(store_find_board(rig->reader, "level:none", 0, &board, &error));
    assert_error(&error, ERROR_NOT_FOUND, "level:none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_page_lies_at_an_offset_or_around_a_player),
        rig_test(a_search_finds_the_start_of_a_name_on_small_and_large_boards),
        rig_test(a_player_has_bests_and_a_history),
        rig_test(boards_are_listed_by_when_they_were_played),
        rig_test(a_typed_course_finds_its_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
