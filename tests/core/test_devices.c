/* Players with several keys: joining, merging, removing and recovering. */
#include "core/players/devices.h"
#include "os/file.h"
#include "runs.h"
#include "store/admin_reader.h"

#include <string.h>

static uint32_t send_action(Client *client, DeviceAction action) {
    return session_ask(client->session, (Message){MSG_DEVICE_ACTION, .device_action = action});
}

/* Either MSG_DEVICES or MSG_FAILURE. */
static const Message *await_answer(Client *client, uint32_t request) {
    for (int turns = 0; !client_last(client, MSG_FAILURE, request); turns++) {
        if (client_last(client, MSG_DEVICES, request)) {
            return client_await(client, MSG_DEVICES, request);
        }
        assert_true(turns < 100);
        rig_turn(client->rig);
    }
    return client_await(client, MSG_FAILURE, request);
}

/* The reason for refusing, or "". */
static const char *act(Client *client, DeviceAction action) {
    const Message *answer = await_answer(client, send_action(client, action));
    return answer->type == MSG_FAILURE ? answer->failure.why.reason : "";
}

static const DeviceList *ask(Client *client, DeviceVerb verb) {
    const Message *answer = await_answer(client, send_action(client, (DeviceAction){.verb = verb}));
    assert_int_equal(answer->type, MSG_DEVICES);
    return &answer->devices;
}

static const char *join_code(Client *client) {
    return ask(client, DEVICES_MAKE_JOIN_CODE)->code;
}

static const char *recovery_code(Client *client) {
    return ask(client, DEVICES_MAKE_RECOVERY_CODE)->code;
}

static DeviceAction entering(const char *code) {
    DeviceAction action = {.verb = DEVICES_ENTER_CODE};
    MESSAGE_SET_TEXT(action.code, code);
    return action;
}

static const char *enter(Client *client, const char *code) {
    return act(client, entering(code));
}

static const char *remove_device(Client *client, const Client *device) {
    return act(client, (DeviceAction){DEVICES_REMOVE, .key = device->key});
}

static const char *goodbye(Client *client) {
    return client_await(client, MSG_GOODBYE, 0)->failure.why.reason;
}

/* Asks for no name. */
static Client *connect_device(Rig *rig, const char *device) {
    Client *client = rig_dial_as(rig, device, (Hello){.kind = DEVICE_KIND_PHONE}, RIG_LOOPBACK);
    client_await(client, MSG_WELCOME, 0);
    return client;
}

static const char *name_of(Client *client) {
    return client_await(client, MSG_WELCOME, 0)->welcome.named.name;
}

/* Returns the device's next connection. */
static Client *join_by(Rig *rig, const char *device, const char *code) {
    Client *before = connect_device(rig, device);
    assert_string_equal(enter(before, code), "");
    assert_string_equal(goodbye(before), REASON_DEVICE_JOINED);
    return connect_device(rig, device);
}

static Client *join(Client *owner, const char *device) {
    return join_by(owner->rig, device, join_code(owner));
}

static void assert_database_is_sound(Rig *rig) {
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    assert_true(store_check(reader, NULL));
    AUTO_CLEAR(StoreRunDetails) details = {0};
    while (store_next_run_details(reader, &details, NULL)) {
        assert_true(details.has_right_id && store_check_entries(reader, &details, NULL));
    }
}

static StoreTotals totals(Rig *rig) {
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    StoreTotals counted;
    assert_true(store_totals(reader, &counted, NULL));
    return counted;
}

static void a_code_makes_a_new_device_the_same_player(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_classic(1, 20);
    RunId id = client_submit(ann, run)->run;
    Client *phone = join(ann, "phone");
    assert_string_equal(name_of(phone), "Ann");
    assert_true(client_board(phone, "classic:1")->rows[0].mine);
    assert_int_equal(client_board(phone, "classic:1")->own_rank, 1);
    assert_int_equal(client_last(ann, MSG_DEVICES, 0)->message.devices.count, 2);

    const Verdict *again = client_submit(phone, run);
    assert_verdict(again, VERDICT_DUPLICATE, "");
    assert_memory_equal(&again->run, &id, sizeof id);
    assert_int_equal(totals(rig).runs, 1);
    assert_int_equal(totals(rig).players, 1);
}

static void the_list_gives_each_devices_kind_and_days(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    rig->now.unix_ms += DAY_MS;
    join(ann, "phone");
    rig->now.unix_ms += 2 * DAY_MS;
    const DeviceList *list = ask(connect_device(rig, "phone"), DEVICES_LIST);
    assert_int_equal(list->count, 2);
    assert_string_equal(list->code, "");
    const DeviceEntry *first = &list->entries[0];
    assert_true(!first->is_me && player_key_equal(&first->key, &ann->key));
    assert_int_equal(first->joined_day, RIG_DAY);
    assert_int_equal(first->seen_day, RIG_DAY + 1);
    const DeviceEntry *second = &list->entries[1];
    assert_true(second->is_me && second->kind == DEVICE_KIND_PHONE);
    assert_int_equal(second->joined_day, RIG_DAY + 1);
    assert_int_equal(second->seen_day, RIG_DAY + 3);
}

static void a_join_code_works_once_for_five_minutes_and_only_the_latest(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    const char *replaced = join_code(ann);
    const char *code = join_code(ann);
    assert_int_equal(strlen(code), strlen("ABCD-EFGH"));
    assert_string_equal(enter(bob, replaced), "wrong_code");
    assert_string_equal(enter(ann, code), "own_code");
    rig->now.unix_ms += 5 * MINUTE_MS - 2 * SECOND_MS;
    join_by(rig, "phone", code);
    assert_string_equal(enter(bob, code), "wrong_code");

    code = join_code(ann);
    rig->now.unix_ms += 5 * MINUTE_MS;
    assert_string_equal(enter(bob, code), "wrong_code");
}

static void of_two_who_enter_a_code_at_once_one_gets_in(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *both[] = {rig_connect(rig, "Bob"), rig_connect(rig, "Cy")};
    DeviceAction action = entering(join_code(ann));
    uint32_t requests[] = {send_action(both[0], action), send_action(both[1], action)};
    MessageType first = await_answer(both[0], requests[0])->type;
    assert_int_not_equal(await_answer(both[1], requests[1])->type, first);
    assert_int_equal(ask(ann, DEVICES_LIST)->count, 2);
}

static void a_merge_keeps_every_run_under_its_id_and_ranks_the_better(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 2);
    AUTO(Run) anns = runs_classic(1, 10);
    AUTO(Run) bobs = runs_classic(2, 20);
    AUTO(Run) elsewhere = runs_climb(other, 3, 10);
    AUTO(Run) worst = runs_classic(4, 5);
    RunId ids[] = {client_submit(ann, anns)->run, client_submit(bob, bobs)->run,
                   client_submit(bob, elsewhere)->run};
    client_submit(rig_connect(rig, "Cy"), worst);
    join(bob, "Bob's phone");
    join(ann, "Bob");

    for (int starts = 0; starts < 2; starts++) {
        Client *phone = connect_device(rig, "Bob's phone");
        const BoardPage *page = client_board(phone, "classic:1");
        assert_int_equal(page->total, 2);
        assert_string_equal(page->rows[0].name, "Ann");
        assert_memory_equal(&page->rows[0].run, &ids[1], sizeof(RunId));
        assert_string_equal(page->rows[1].name, "Cy");
        assert_true(client_board(phone, "classic:2")->rows[0].mine);
        for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
            const Message *ghost =
                client_ask(phone, (Message){MSG_ASK_RUN, .run = ids[i]}, MSG_GHOST);
            assert_string_equal(ghost->ghost.row.name, "Ann");
        }
        const Verdict *again = client_submit(phone, bobs); /* and it is no copy */
        assert_verdict(again, VERDICT_DUPLICATE, "");
        assert_memory_equal(&again->run, &ids[1], sizeof(RunId));
        assert_verdict(client_submit(rig_connect(rig, "Cy"), bobs), VERDICT_REFUSED, "copied");
        rig_restart(rig);
    }
    assert_database_is_sound(rig);
    rig_moderate(rig, (StoreAct){.kind = ACT_REMOVE, .run = ids[1]});
    assert_memory_equal(&client_board(rig_connect(rig, "Cy"), "classic:1")->rows[0].run, &ids[0],
                        sizeof(RunId));
}

static void a_run_that_was_removed_stays_so_through_two_merges(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, 20);
    RunId id = client_submit(rig_connect(rig, "Bob"), run)->run;
    rig_moderate(rig, (StoreAct){.kind = ACT_REMOVE, .run = id});
    join(rig_connect(rig, "Ann"), "Bob");
    Client *merged = join(rig_connect(rig, "Cy"), "Bob");
    assert_verdict(client_submit(merged, run), VERDICT_REFUSED, "removed");
    rig_moderate(rig, (StoreAct){.kind = ACT_RESTORE, .run = id});
    assert_string_equal(client_board(merged, "classic:1")->rows[0].name, "Cy");
    assert_database_is_sound(rig);
}

static void a_thiefs_next_key_does_not_inherit_the_number_of_a_merged_player(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_classic(1, 20);
    RunId id = client_submit(rig_connect(rig, "Thief"), run)->run;
    connect_device(rig, "phone");
    rig_moderate(rig, (StoreAct){.kind = ACT_REMOVE, .run = id});
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Thief"});
    join(ann, "phone");
    assert_verdict(client_submit(rig_connect(rig, "Thief again"), run), VERDICT_REFUSED, "copied");
    assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
}

static void a_merge_does_not_bring_back_a_name_that_a_moderator_took(void **state) {
    Rig *rig = *state;
    rig_connect(rig, "Rude");
    rig_moderate(rig, (StoreAct){.kind = ACT_RENAME, .name = "Rude", .new_name = "Polite"});
    Client *spare = rig_dial_as(rig, "spare", (Hello){.name = "Rude"}, RIG_HOME);
    assert_string_equal(name_of(spare), "Rude");
    assert_string_equal(name_of(join(spare, "Rude")), "Polite");
    const Message *again = client_ask(spare, (Message){MSG_RENAME, .name = "Rude"}, MSG_NAMED);
    assert_string_equal(again->named.name, "Polite");
}

static void a_daily_under_way_on_another_device_survives_a_merge(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = join(rig_connect(rig, "Bob"), "phone");
    AUTO(Run) run = runs_daily(phone, 1, 20);
    client_play(phone, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, 15 * SECOND_MS);
    join(ann, "Bob");
    assert_string_equal(goodbye(phone), REASON_DEVICE_JOINED);
    rig_turn(rig); /* in which its part is stored */
    assert_true(client_board(ann, "daily")->rows[0].mine);
    assert_verdict(client_submit(connect_device(rig, "phone"), run), VERDICT_STORED, "");
    assert_database_is_sound(rig);
}

static void a_chosen_name_outlives_a_generated_one(void **state) {
    Rig *rig = *state;
    rig_connect(rig, "Ann");
    Client *phone = connect_device(rig, "phone");
    assert_string_equal(name_of(join(phone, "Ann")), "Ann");
    assert_string_equal(client_await(phone, MSG_NAMED, 0)->named.name, "Ann");
}

static void a_new_name_reaches_all_devices_and_an_old_memory_does_not_undo_it(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    client_ask(join(ann, "phone"), (Message){MSG_RENAME, .name = "Anna"}, MSG_NAMED);
    assert_string_equal(client_await(ann, MSG_NAMED, 0)->named.name, "Anna");
    Hello hello = {"Ann", .is_remembered = true};
    assert_string_equal(name_of(rig_dial_as(rig, "Ann", hello, RIG_HOME)), "Anna");
    assert_string_equal(name_of(rig_connect(rig, "Ann")), "Ann");
}

static void a_ban_holds_every_key_and_the_recovery_code(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = join(ann, "phone");
    const char *codes[] = {join_code(ann), recovery_code(ann)};
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Ann"});
    assert_string_equal(goodbye(ann), "banned");
    assert_string_equal(goodbye(phone), "banned");
    assert_string_equal(goodbye(rig_dial(rig, "phone", RIG_HOME)), "banned");

    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) run = runs_classic(1, 5);
    client_submit(bob, run);
    assert_string_equal(enter(bob, codes[0]), "banned");
    assert_string_equal(enter(bob, codes[1]), "banned");
    assert_string_equal(client_board(bob, "classic:1")->rows[0].name, "Bob");
}

static void a_ban_that_the_loop_has_not_heard_of_is_not_escaped(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *cheat = rig_connect(rig, "Cheat");
    Client *phone = join(cheat, "phone");
    send_action(cheat, entering(join_code(ann)));
    send_action(phone, (DeviceAction){DEVICES_REMOVE, .key = phone->key});
    assert_true(
        store_moderate(rig->server.store, &(StoreAct){.kind = ACT_BAN, .name = "Cheat"}, NULL));
    rig_pass(rig, 100);
    assert_int_equal(ask(ann, DEVICES_LIST)->count, 1);
    assert_string_equal(goodbye(rig_dial(rig, "Cheat", RIG_HOME)), "banned");
    assert_string_equal(goodbye(rig_dial(rig, "phone", RIG_HOME)), "banned");
}

static void a_login_that_overlaps_a_ban_is_refused(void **state) {
    Rig *rig = *state;
    join(rig_connect(rig, "Ann"), "phone");
    rig->store_stalled = true;
    Client *phone = rig_dial_as(rig, "phone", (Hello){0}, RIG_HOME);
    rig_turn(rig);
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Ann"});
    rig->store_stalled = false;
    assert_string_equal(goodbye(phone), "banned");
}

static void a_removed_device_is_a_stranger_even_if_it_was_the_first(void **state) {
    Rig *rig = *state;
    Client *first = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_classic(1, 20);
    RunId id = client_submit(first, run)->run;
    Client *phone = join(first, "phone");
    const char *way_back = join_code(first);
    assert_string_equal(remove_device(phone, first), "");
    assert_string_equal(goodbye(first), REASON_DEVICE_REMOVED);

    Client *stranger = rig_connect(rig, "Ann");
    assert_string_not_equal(name_of(stranger), "Ann");
    assert_int_equal(client_board(stranger, "classic:1")->own_rank, 0);
    assert_verdict(client_submit(stranger, run), VERDICT_REFUSED, "copied");
    assert_string_equal(enter(stranger, way_back), "wrong_code");
    assert_string_equal(remove_device(stranger, phone), "not_found");
    assert_memory_equal(&client_submit(phone, run)->run, &id, sizeof id);

    assert_string_equal(name_of(join(phone, "Ann")), "Ann");
    assert_database_is_sound(rig);
}

static void the_last_device_can_leave_only_with_a_way_back(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    assert_string_equal(remove_device(ann, ann), "last_device");
    const char *code = recovery_code(ann);
    assert_string_equal(remove_device(ann, ann), "");
    assert_string_equal(goodbye(ann), REASON_DEVICE_REMOVED);
    assert_string_equal(name_of(join_by(rig, "home", code)), "Ann");
}

static void a_recovery_code_lasts_until_it_is_replaced_and_forgives_typing(void **state) {
    Rig *rig = *state;
    const DeviceList *made = ask(rig_connect(rig, "Ann"), DEVICES_MAKE_RECOVERY_CODE);
    assert_int_equal(made->recovery_day, RIG_DAY);
    rig->now.unix_ms += INT64_C(400) * DAY_MS;
    rig_restart(rig);
    AUTO_FREE char *typed = g_strdelimit(g_ascii_strdown(made->code, -1), "-", ' ');
    assert_string_equal(name_of(join_by(rig, "cleared", g_strdelimit(typed, "0", 'o'))), "Ann");
    Client *again = join_by(rig, "cleared again", made->code);

    const char *new_code = recovery_code(again);
    assert_string_equal(enter(rig_connect(rig, "Bob"), made->code), "wrong_code");
    assert_string_equal(name_of(join_by(rig, "fourth", new_code)), "Ann");
}

static void a_full_list_refuses_a_join_but_never_a_recovery(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    const char *recovery = recovery_code(ann);
    Client *others[PROTO_MAX_DEVICES - 1];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        rig->now.unix_ms += DAY_MS;
        others[i] = join(ann, (char[]){(char)('a' + i), '\0'});
    }
    assert_string_equal(enter(connect_device(rig, "ninth"), join_code(ann)), "too_many");
    assert_int_equal(ask(join_by(rig, "ninth", recovery), DEVICES_LIST)->count, PROTO_MAX_DEVICES);
    assert_string_equal(goodbye(others[0]), REASON_DEVICE_REMOVED);
    assert_false(ann->gone || others[1]->gone);
}

static void note_log(const char *domain, GLogLevelFlags level, const char *message, void *log) {
    (void)domain;
    (void)level;
    g_string_append(log, message);
}

/* All its bytes, as text. */
static void add_database(GString *text, const CoreServer *server) {
    AUTO(Db) db = test_database_open(server->folder, server->url);
    AUTO_FREE char *path = g_build_filename(server->folder, STORE_FILE_NAME, NULL);
    AUTO_CLEAR(DbQuery) dump = {0};
    if (server->url) {
        dump = db_query(db, "SELECT schema_to_xml('public', true, false, '')", NULL);
        assert_true(query_next(&dump));
    }
    AUTO(Blob) bytes = server->url ? query_bytes(&dump, 0) : file_read(path, SIZE_MAX, NULL);
    for (size_t i = 0; i < bytes->size; i++) {
        g_string_append_c(text, bytes->data[i] ? (char)bytes->data[i] : ' ');
    }
}

static void codes_reach_neither_the_database_nor_the_log(void **state) {
    Rig *rig = *state;
    g_autoptr(GString) seen = g_string_new(NULL);
    GLogFunc before = g_log_set_default_handler(note_log, seen);
    Client *ann = rig_connect(rig, "Ann");
    const char *codes[] = {join_code(ann), recovery_code(ann)};
    join_by(rig, "phone", codes[0]);
    join_by(rig, "laptop", codes[1]);
    enter(ann, codes[0]);
    rig_restart(rig);
    g_log_set_default_handler(before, NULL);
    assert_non_null(strstr(seen->str, "dismissed"));

    add_database(seen, &rig->server);
    assert_non_null(strstr(seen->str, "Ann"));
    assert_true(!strstr(seen->str, codes[0]) && !strstr(seen->str, codes[1]));
}

static Client *connect_from(Rig *rig, uint32_t number, IpAddress address) {
    AUTO_FREE char *name = g_strdup_printf("Guesser %u", number);
    return rig_dial(rig, name, address);
}

/* They send all at once. Returns how many of the guesses were looked at. */
static unsigned guess_together(Rig *rig, uint32_t guessers, uint32_t addresses) {
    enum {
        EACH = 8
    };
    guint first = rig->clients->len;
    for (uint32_t i = 0; i < guessers; i++) {
        Client *guesser = connect_from(rig, i, ip_address_from_v4(0x0b000000 + i % addresses));
        for (int guess = 0; guess < EACH; guess++) {
            send_action(guesser, entering("AAAA-AAAA"));
        }
    }
    rig_pass(rig, 3 * RIG_TURN_MS);
    unsigned tried = 0;
    for (guint i = first; i < rig->clients->len; i++) {
        for (uint32_t request = 2; request < 2 + EACH; request++) {
            const Message *answer = client_await(rig->clients->pdata[i], MSG_FAILURE, request);
            tried += strcmp(answer->failure.why.reason, "wrong_code") == 0;
        }
    }
    return tried;
}

static void a_player_and_an_address_get_few_guesses_and_soon_more(void **state) {
    Rig *rig = *state;
    assert_int_equal(guess_together(rig, 1, 1), 5);
    assert_int_equal(guess_together(rig, 10, 1), 20 - 5);
    Client *ann = rig_connect(rig, "Ann");
    Client *neighbour = rig_dial(rig, "Neighbour", ip_address_from_v4(0x0b000000));
    const char *code = join_code(ann);
    assert_string_equal(enter(neighbour, code), "rate_limited");
    rig_pass(rig, 3 * SECOND_MS);
    assert_string_equal(enter(neighbour, code), "");
}

static void many_addresses_get_few_guesses_and_lock_nobody_out(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = connect_device(rig, "phone");
    const char *recovery = recovery_code(ann);
    const char *short_code = join_code(ann);
    assert_int_equal(guess_together(rig, 130, 130), DEVICES_GUESSES_A_MINUTE);
    assert_string_equal(enter(phone, short_code), "flooded");
    const char *long_code = join_code(ann);
    assert_int_equal(strlen(long_code), strlen("ABCD-EFGH-JKMN"));
    assert_string_equal(enter(phone, long_code), "");
    join_by(rig, "laptop", recovery);

    rig->now.steady_ms += HOUR_MS;
    assert_int_equal(strlen(join_code(ann)), strlen(short_code));
}

static void a_locked_database_uses_up_no_code(void **state) {
    Rig *rig = *state;
    const char *code = join_code(rig_connect(rig, "Ann"));
    Client *phone = connect_device(rig, "phone");
    Db *lock = rig_lock_database(rig);
    assert_string_equal(enter(phone, code), "storage");
    Client *newcomer = connect_device(rig, "laptop");
    db_close(lock);
    assert_string_equal(enter(newcomer, code), "");
    assert_string_equal(name_of(connect_device(rig, "laptop")), "Ann");
}

static void devices_share_their_players_limits(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.renames=1");
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = join(ann, "phone");
    client_ask(ann, (Message){MSG_RENAME, .name = "Anna"}, MSG_NAMED);
    const Message *second = client_ask(phone, (Message){MSG_RENAME, .name = "Annie"}, MSG_NAMED);
    assert_string_equal(second->named.why.reason, "rate_limited");

    rig_set(rig, "peer.device_changes=1");
    rig->now.steady_ms += HOUR_MS;
    join_code(ann);
    assert_string_equal(remove_device(phone, ann), "rate_limited");
}

static void a_player_has_one_seat_in_a_room(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = join(ann, "phone");
    Message action = {MSG_ROOM_ACTION, .room_action = {ROOM_CREATE, .text = "classic:1"}};
    const RoomView *room = &client_ask(ann, action, MSG_ROOM)->room;
    action.room_action.verb = ROOM_JOIN;
    MESSAGE_SET_TEXT(action.room_action.text, room->code);
    room = &client_ask(phone, action, MSG_ROOM)->room;
    assert_true(room->count == 1 && room->members[0].is_me && room->members[0].is_host);
}

static void a_live_run_is_its_players_on_any_device(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *phone = join(ann, "phone");
    AUTO(Run) run = runs_classic(1, 6);
    client_play(ann, run, (LiveStart){0}, 100);
    rig_pass(rig, 3 * SECOND_MS);
    client_cut(ann);
    const Verdict *verdict = &client_await(phone, MSG_VERDICT, client_resume(phone, ann))->verdict;
    assert_true(verdict->status == VERDICT_STORED && verdict->live);
}

static void erasing_takes_all_keys_codes_and_merged_runs(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, 20);
    client_submit(rig_connect(rig, "Bob"), run);
    Client *merged = join(rig_connect(rig, "Ann"), "Bob");
    const char *code = recovery_code(merged);
    rig_moderate(rig, (StoreAct){.kind = ACT_ERASE, .name = "Ann"});
    assert_string_equal(goodbye(merged), "erased");
    assert_true(totals(rig).players == 0 && totals(rig).runs == 0);
    assert_database_is_sound(rig); /* no device, code or merge is left without its player */

    Client *cy = rig_connect(rig, "Cy");
    assert_string_equal(enter(cy, code), "wrong_code");
    assert_verdict(client_submit(cy, run), VERDICT_STORED, "");
    assert_int_equal(ask(rig_connect(rig, "Bob"), DEVICES_LIST)->count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_code_makes_a_new_device_the_same_player),
        rig_test(the_list_gives_each_devices_kind_and_days),
        rig_test(a_join_code_works_once_for_five_minutes_and_only_the_latest),
        rig_test(of_two_who_enter_a_code_at_once_one_gets_in),
        rig_test(a_merge_keeps_every_run_under_its_id_and_ranks_the_better),
        rig_test(a_run_that_was_removed_stays_so_through_two_merges),
        rig_test(a_thiefs_next_key_does_not_inherit_the_number_of_a_merged_player),
        rig_test(a_merge_does_not_bring_back_a_name_that_a_moderator_took),
        rig_test(a_daily_under_way_on_another_device_survives_a_merge),
        rig_test(a_chosen_name_outlives_a_generated_one),
        rig_test(a_new_name_reaches_all_devices_and_an_old_memory_does_not_undo_it),
        rig_test(a_ban_holds_every_key_and_the_recovery_code),
        rig_test(a_ban_that_the_loop_has_not_heard_of_is_not_escaped),
        rig_test(a_login_that_overlaps_a_ban_is_refused),
        rig_test(a_removed_device_is_a_stranger_even_if_it_was_the_first),
        rig_test(the_last_device_can_leave_only_with_a_way_back),
        rig_test(a_recovery_code_lasts_until_it_is_replaced_and_forgives_typing),
        rig_test(a_full_list_refuses_a_join_but_never_a_recovery),
        rig_test(codes_reach_neither_the_database_nor_the_log),
        rig_test(a_player_and_an_address_get_few_guesses_and_soon_more),
        rig_test(many_addresses_get_few_guesses_and_lock_nobody_out),
        rig_test(a_locked_database_uses_up_no_code),
        rig_test(devices_share_their_players_limits),
        rig_test(a_player_has_one_seat_in_a_room),
        rig_test(a_live_run_is_its_players_on_any_device),
        rig_test(erasing_takes_all_keys_codes_and_merged_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
