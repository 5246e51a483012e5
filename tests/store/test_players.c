/* Who gets which name. */

#include "rig.h"

static void assert_login(StoreLogin login, StoreNaming naming, const char *name) {
    assert_int_equal(login.naming, naming);
    assert_string_equal(login.player.name, name);
}

static void a_name_belongs_to_the_first_key(void **state) {
    Rig *rig = *state;
    assert_false(rig_login(rig, "a", "Alice").was_known);
    rig_login(rig, "b", "Bob");
    rig_login(rig, "n", "\u039dICK");
    rig_open(rig, NULL);
    assert_true(rig_login(rig, "a", "").was_known);
    assert_login(rig_login(rig, "a", ""), NAMING_OK, "Alice");
    assert_login(rig_login(rig, "b", "ALICE"), NAMING_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "\u0410lice"), NAMING_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "nick"), NAMING_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "Bob\n"), NAMING_INVALID, "Bob");
}

static void a_new_name_shows_everywhere_and_frees_the_old(void **state) {
    Rig *rig = *state;
    StoreSubmission run = rig_submit(rig, "Ann", 100);
    assert_login(rig_login(rig, "Ann", "ANN"), NAMING_OK, "ANN");
    assert_login(rig_login(rig, "Ann", "Zoë"), NAMING_OK, "Zoë");
    assert_board(rig, BOARD, "1 Zoë 100");
    AUTO(Run) ghost = store_ghost(rig->reader, run.id, NULL);
    assert_string_equal(ghost->player, "Zoë");
    assert_login(rig_login(rig, "b", "Ann"), NAMING_OK, "Ann");
}

static void a_taken_name_never_blocks_a_run(void **state) {
    Rig *rig = *state;
    char made[2][NAME_SIZE];
    names_make((const uint8_t *)"BBBBBBBB", 0, made[0]);
    names_make((const uint8_t *)"BBBBBBBB", 1, made[1]);
    rig_login(rig, "x", "Bob");
    rig_login(rig, "y", made[0]);
    assert_int_equal(rig_submit(rig, "Bob", 100).status, STORE_STORED);
    assert_login(rig_login(rig, "Bob", "Bob"), NAMING_TAKEN, made[1]);
}

static void ignore(void *unused G_GNUC_UNUSED) {
}

static void a_key_that_may_not_join_is_not_stored(void **state) {
    Rig *rig = *state;
    StoreLogin login = {.wish = "Ann"};
    assert_true(store_login(rig->store, &login, ignore, NULL));
    store_drain(rig->store);
    assert_false(login.was_known);
    assert_false(store_player(rig->reader, "Ann", &(StorePlayer){0}, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_name_belongs_to_the_first_key),
        rig_test(a_new_name_shows_everywhere_and_frees_the_old),
        rig_test(a_taken_name_never_blocks_a_run),
        rig_test(a_key_that_may_not_join_is_not_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
