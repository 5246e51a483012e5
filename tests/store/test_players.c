/* Who gets which name. */

#include "rig.h"
#include "store/read/reader_private.h"
#include "store/tables/players.h"

static void assert_login(StoreLogin login, StoreNameStatus naming, const char *name) {
    assert_int_equal(login.name_status, naming);
    assert_string_equal(login.player.name, name);
}

static void a_name_belongs_to_the_first_key(void **state) {
    Rig *rig = *state;
    assert_false(rig_login(rig, "a", "Alice").was_known);
    rig_login(rig, "b", "Bob");
    rig_login(rig, "n", "\u039dICK");
    rig_open(rig, NULL);
    assert_true(rig_login(rig, "a", "").was_known);
    assert_login(rig_login(rig, "a", ""), STORE_NAME_OK, "Alice");
    assert_login(rig_login(rig, "b", "ALICE"), STORE_NAME_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "\u0410lice"), STORE_NAME_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "nick"), STORE_NAME_TAKEN, "Bob");
    assert_login(rig_login(rig, "b", "Bob\n"), STORE_NAME_INVALID, "Bob");
}

static void a_new_name_shows_everywhere_and_frees_the_old(void **state) {
    Rig *rig = *state;
    StoreSubmission run = rig_submit(rig, "Ann", 100);
    assert_login(rig_login(rig, "Ann", "ANN"), STORE_NAME_OK, "ANN");
    assert_login(rig_login(rig, "Ann", "Zoë"), STORE_NAME_OK, "Zoë");
    assert_board(rig, BOARD, "1 Zoë 100");
    AUTO(Run) ghost = store_ghost(rig->reader, &run.id, NULL);
    assert_string_equal(ghost->player, "Zoë");
    assert_login(rig_login(rig, "b", "Ann"), STORE_NAME_OK, "Ann");
}

static void a_taken_name_never_blocks_a_run(void **state) {
    Rig *rig = *state;
    char made[2][NAME_SIZE];
    names_make((const uint8_t *)"BBBBBBBB", 0, made[0]);
    names_make((const uint8_t *)"BBBBBBBB", 1, made[1]);
    rig_login(rig, "x", "Bob");
    rig_login(rig, "y", made[0]);
    assert_int_equal(rig_submit(rig, "Bob", 100).status, STORE_STORED);
    assert_login(rig_login(rig, "Bob", "Bob"), STORE_NAME_TAKEN, made[1]);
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

/* As if the forms of these players' names had been made by another release of ICU. */
static void make_forms_stale(Rig *rig, const char *condition) {
    AUTO_FREE char *sql = g_strdup_printf("UPDATE name_forms SET version = 'ICU 1.0';"
                                          "UPDATE players SET folded = id, drawn = NULL WHERE %s",
                                          condition);
    rig_sql(rig, sql);
}

static void names_keep_their_players_when_icu_changes(void **state) {
    Rig *rig = *state;
    rig_login(rig, "m", "Маша");
    rig_login(rig, "r", "Шут");
    rig_act(rig, (StoreAct){.kind = ACT_RENAME, .name = "Шут", .new_name = "Polite"});
    make_forms_stale(rig, "true");
    rig_open(rig, NULL);
    assert_true(store_player(rig->reader, "МАША", &(StorePlayer){0}, NULL));
    assert_int_equal(rig_login(rig, "x", "Маша").name_status, STORE_NAME_TAKEN);
    assert_login(rig_login(rig, "r", "шут"), STORE_NAME_TAKEN, "Polite");
    assert_true(rig_act(rig, (StoreAct){.kind = ACT_BAN, .name = "Маша"}));
}

static void of_names_that_have_come_to_clash_the_first_stays(void **state) {
    Rig *rig = *state;
    rig_login(rig, "a", "Thief");
    rig_login(rig, "b", "Маша");
    rig_login(rig, "c", "Bill of twenty-four long");
    rig_login(rig, "d", "Маша 2");
    make_forms_stale(rig, "id IN (2, 3)");
    assert_login(rig_login(rig, "a", "Маша"), STORE_NAME_OK, "Маша");
    assert_int_equal(rig_login(rig, "e", "B1ll of twenty-four long").name_status, STORE_NAME_OK);
    rig_open(rig, NULL);
    assert_login(rig_login(rig, "a", ""), STORE_NAME_OK, "Маша 3");
    assert_login(rig_login(rig, "b", ""), STORE_NAME_OK, "Маша");
    assert_login(rig_login(rig, "c", ""), STORE_NAME_OK, "Bill of twenty-four long");
    assert_login(rig_login(rig, "e", ""), STORE_NAME_OK, "B1ll of twenty-four lo 2");
    g_autoptr(GArray) acts = store_acts(rig->reader, 9, NULL);
    assert_int_equal(acts->len, 2);
}

static void a_device_sees_a_renaming_in_its_own_transaction(void **state) {
    Rig *rig = *state;
    StoreLogin first = {.key = rig_login(rig, "a", "Ann").key, .wish = "Zoe"};
    StoreLogin second = {.key.bytes = "b"};
    rig_close(rig);
    AUTO(Db) db = test_database_open(rig->folder, rig->url);
    db_begin_write(db);
    db_run(db, "INSERT INTO devices VALUES (1, ?, TRUE, 0, 0, 0)", DB_ARGS(db_id(&second.key)));
    db_run(db, "INSERT INTO merged_players VALUES (?, 1, 'Bob', 0)", DB_ARGS(db_id(&second.key)));
    while (db_read_ahead(db)) {
        players_read_for_login(db, first);
        players_read_for_login(db, second);
    }
    players_login(db, &first);
    players_login(db, &second);
    assert_true(db_finish(db, NULL));
    assert_login(second, STORE_NAME_OK, "Zoe");
}

static void fail_unchecked(StoreReader *reader, void *unused G_GNUC_UNUSED) {
    db_run(reader->db, "SELECT 1 FROM no_such_table", NULL);
}

static void a_failed_read_does_not_fail_the_next_login(void **state) {
    Rig *rig = *state;
    for (int i = 0; i < 8; i++) {
        assert_true(store_read(rig->store, fail_unchecked, ignore, NULL));
    }
    store_drain(rig->store);
    assert_login(rig_login(rig, "a", "Ann"), STORE_NAME_OK, "Ann");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_name_belongs_to_the_first_key),
        rig_test(a_new_name_shows_everywhere_and_frees_the_old),
        rig_test(a_taken_name_never_blocks_a_run),
        rig_test(a_key_that_may_not_join_is_not_stored),
        rig_test(names_keep_their_players_when_icu_changes),
        rig_test(of_names_that_have_come_to_clash_the_first_stays),
        rig_test(a_device_sees_a_renaming_in_its_own_transaction),
        rig_test(a_failed_read_does_not_fail_the_next_login),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
