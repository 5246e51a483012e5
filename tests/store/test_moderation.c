/* Removing, banning, renaming and erasing. */

#include "base/macros.h"
#include "rig.h"

#include <string.h>

static void assert_gone(Rig *rig, const StoreSubmission *run) {
    Error *error = NULL;
    assert_null(store_ghost(rig->reader, &run->id, &error));
    assert_error(&error, ERROR_NOT_FOUND, "no such run");
    assert_null(store_run_rows(rig->reader, &run->id, &error));
    assert_error(&error, ERROR_NOT_FOUND, "no such run");
}

static void removal_brings_back_the_previous_best_until_undone(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Ann", 100);
    rig_submit(rig, "Bob", 200);
    StoreSubmission cheat = rig_submit(rig, "Ann", 900);
    assert_true(rig_act_on_run(rig, ACT_REMOVE, &cheat));
    assert_false(rig_act_on_run(rig, ACT_REMOVE, &cheat));
    assert_board(rig, BOARD, "1 Bob 200, 2 Ann 100");
    assert_gone(rig, &cheat);
    assert_int_equal(rig_submit(rig, "Ann", 900).status, STORE_REMOVED);

    assert_int_equal(rig_submit(rig, "Ann", 300).status, STORE_STORED);
    assert_rows(store_recent_records(rig->reader, 2, NULL), "1 Ann 300, 2 Bob 200");
    rig_open(rig, NULL);
    assert_board(rig, BOARD, "1 Ann 300, 2 Bob 200");
    assert_true(rig_act_on_run(rig, ACT_RESTORE, &cheat));
    assert_board(rig, BOARD, "1 Ann 900, 2 Bob 200");
    rig_submit(rig, "Bob", 400);
    assert_rows(store_recent_records(rig->reader, 1, NULL), "0 Ann 300");
}

static void a_ban_hides_the_player_and_lifting_it_keeps_removals(void **state) {
    Rig *rig = *state;
    StoreSubmission fair = rig_submit(rig, "Ann", 300);
    StoreSubmission cheat = rig_submit(rig, "Ann", 900);
    rig_submit(rig, "Bob", 200);
    assert_true(rig_act(rig, (StoreAct){.kind = ACT_BAN, .name = "ann"}));
    rig_act_on_run(rig, ACT_REMOVE, &cheat);
    assert_board(rig, BOARD, "1 Bob 200");
    assert_gone(rig, &fair);
    assert_false(store_player(rig->reader, "Ann", &(StorePlayer){0}, NULL));
    assert_rows(store_search(rig->reader, BOARD, "Ann", 9, NULL), "");
    assert_int_equal(rig_submit(rig, "Ann", 400).status, STORE_BANNED);
    assert_true(rig_login(rig, "Ann", "Angel").player.banned);

    assert_true(rig_act(rig, (StoreAct){.kind = ACT_UNBAN, .name = "Ann"}));
    assert_board(rig, BOARD, "1 Ann 300, 2 Bob 200");
}

static void a_renamed_player_cannot_take_the_old_name_back(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Rude", 100);
    rig_login(rig, "Bob", "Bob");
    Error *error = NULL;
    StoreAct clash = {.kind = ACT_RENAME, .name = "Rude", .new_name = "B0b"};
    assert_false(store_moderate(rig->store, &clash, &error));
    assert_error(&error, ERROR_REFUSED, "another player");

    rig_act(rig, (StoreAct){.kind = ACT_RENAME, .name = "Rude", .new_name = "Kind"});
    assert_int_equal(rig_login(rig, "Rude", "RUDE").name_status, STORE_NAME_TAKEN);
    assert_board(rig, BOARD, "1 Kind 100");
    rig_act(rig, (StoreAct){.kind = ACT_RENAME, .name = "Kind", .new_name = "Rude"});
    assert_int_equal(rig_login(rig, "Rude", "RUDE").name_status, STORE_NAME_OK);
}

static void erasing_leaves_nothing_of_the_player(void **state) {
    Rig *rig = *state;
    StoreSubmission run = rig_submit(rig, "Ann", 300);
    rig_submit(rig, "Bob", 200);
    rig_act_on_run(rig, ACT_REMOVE, &run);
    rig_act(rig, (StoreAct){.kind = ACT_ERASE, .name = "Ann"});
    assert_board(rig, BOARD, "1 Bob 200");
    assert_gone(rig, &run);
    assert_true(store_check(rig->reader, NULL));
    g_autoptr(GArray) acts = store_acts(rig->reader, 9, NULL);
    assert_int_equal(acts->len, 2);
    assert_int_equal(g_array_index(acts, StoreLoggedAct, 1).kind, ACT_ERASE);
    assert_string_equal(g_array_index(acts, StoreLoggedAct, 0).player, "");
    assert_false(rig_login(rig, "Ann", "").was_known);
}

static void note_news(const StoreNews *news, void *text) {
    const StorePlayer *player = &news->player;
    if (news->kind == STORE_NEWS_ERASED) {
        g_string_append_printf(text, "key %c erased%s", player->key.bytes[0], player->name);
    } else if (news->kind == STORE_NEWS_PLAYER) {
        g_string_append_printf(text, "%s %s, ", player->name, player->banned ? "banned" : "free");
    }
}

static void the_loop_hears_of_changed_players(void **state) {
    Rig *rig = *state;
    g_autoptr(GString) news = g_string_new(NULL);
    store_watch(rig->store, note_news, news);
    rig_login(rig, "Ann", "Ann");
    const StoreActKind kinds[] = {ACT_BAN, ACT_BAN, ACT_UNBAN, ACT_RENAME, ACT_ERASE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        rig_act(rig, (StoreAct){.kind = kinds[i], .name = "Ann", .new_name = "ANN"});
    }
    store_dispatch(rig->store);
    assert_string_equal(news->str, "Ann banned, Ann free, ANN free, key A erased");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(removal_brings_back_the_previous_best_until_undone),
        rig_test(a_ban_hides_the_player_and_lifting_it_keeps_removals),
        rig_test(a_renamed_player_cannot_take_the_old_name_back),
        rig_test(erasing_leaves_nothing_of_the_player),
        rig_test(the_loop_hears_of_changed_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
