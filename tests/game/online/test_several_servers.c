/* Three servers with one key, behind one name. A room or a live run is on just one of them. */
#include "rig.h"

#include "base/array.h"
#include "base/macros.h"
#include "platform/link.h"

#define SHARED_NAME "climb.test:4000"

enum {
    WEST,
    EAST,
    NORTH,
    SERVERS
};

typedef struct {
    Rig *rig;
    WorldServer *servers[SERVERS];
    Game *host;  /* in a room on EAST */
    Game *guest; /* who came by the shared name, to WEST */
    char code[PROTO_ROOM_CODE_SIZE];
} Club;

static void point_name_at(Club *club, int chosen) {
    for (int i = 0; i < SERVERS; i++) {
        club->servers[i]->alias = i == chosen ? SHARED_NAME : NULL;
    }
}

static const OnlineRoom *room_of(const Game *game) {
    return room_client_room(game->online->room);
}

static bool is_on(const Club *club, const Game *game, int server) {
    return game_status(game)->state == ONLINE_CONNECTED &&
           rig_machine(club->rig, game)->link->server == club->servers[server];
}

static int set_up(void **state) {
    static const char *const addresses[] = {RIG_ADDRESS, "east.test:4001", "north.test:4002"};
    static const char *const prefixes[] = {"B", "BC", "C"};
    void *rig_state = NULL;
    rig_setup(&rig_state);
    Club *club = *state = memory_new(Club, 1);
    Rig *rig = club->rig = rig_state;
    club->servers[WEST] = rig->club;
    for (int i = 0; i < SERVERS; i++) {
        if (i != WEST) {
            club->servers[i] = world_add_server(rig->world, addresses[i]);
            MESSAGE_SET_TEXT(club->servers[i]->key, rig->club->key);
            core_server_start(&club->servers[i]->server);
        }
        MESSAGE_SET_TEXT(club->servers[i]->route.prefix, prefixes[i]);
    }
    world_exchange_rooms(club->servers, SERVERS);
    point_name_at(club, WEST);
    club->host = rig_join(rig, "Ada", addresses[EAST]);
    club->guest = rig_join(rig, "Bo", SHARED_NAME);
    room_client_act(club->host->online->room, ROOM_CREATE, rig->course->id);
    RIG_UNTIL(rig, room_of(club->host));
    MESSAGE_SET_TEXT(club->code, room_of(club->host)->view.code);
    return 0;
}

static int tear_down(void **state) {
    AUTO_FREE Club *club = *state;
    return rig_teardown(&(void *){club->rig});
}

static void join(Club *club, const char *code) {
    room_client_act(club->guest->online->room, ROOM_JOIN, code);
    RIG_UNTIL(club->rig, room_of(club->guest) || club->guest->notices[NOTICE_ROOM_REFUSED]);
}

/* The guest has been told so once, and stays where they are. */
static void assert_refused(Club *club, const char *words, int server) {
    RIG_UNTIL(club->rig, club->guest->notices[NOTICE_ROOM_REFUSED]);
    size_t links = arrlenu(club->rig->world->links);
    world_wait(club->rig->world, 3 * PROTO_HOLD_UP_MS);
    assert_int_equal(club->guest->notices[NOTICE_ROOM_REFUSED], 1);
    assert_non_null(strstr(club->guest->text[NOTICE_ROOM_REFUSED], words));
    assert_null(room_of(club->guest));
    assert_true(is_on(club, club->guest, server));
    assert_int_equal(arrlenu(club->rig->world->links), links);
}

static void a_code_as_it_is_typed_leads_to_its_server(void **state) {
    Club *club = *state;
    assert_true(g_str_has_prefix(club->code, "BC") && strlen(club->code) == 7);
    AUTO_FREE char *lower = g_ascii_strdown(club->code, -1);
    AUTO_FREE char *typed = text_format(" %.1s-%s", lower, lower + 1);
    join(club, typed);
    assert_true(is_on(club, club->guest, EAST));
    assert_int_equal(room_of(club->guest)->view.count, 2);
    assert_string_equal(game_status(club->guest)->address, SHARED_NAME);
}

static void a_link_leads_to_its_server_and_out_of_the_room_before(void **state) {
    Club *club = *state;
    room_client_act(club->guest->online->room, ROOM_CREATE, club->rig->course->id);
    RIG_UNTIL(club->rig, room_of(club->guest));
    AUTO(OnlineQuery) query =
        queries_ask_to_join(club->guest->online->queries, ROOM_WATCH, club->code);
    game_await_answer(club->guest, query);
    assert_string_equal(room_of(club->guest)->view.code, club->code);
    assert_null(room_of(club->guest)->me);
    assert_int_equal(club->guest->notices[NOTICE_ROOM_REFUSED], 0);
}

static void the_open_rooms_are_those_of_all_servers(void **state) {
    Club *club = *state;
    room_client_act_with(club->host->online->room, ROOM_SET_LISTED, true);
    RIG_UNTIL(club->rig, room_of(club->host)->view.listed);
    world_exchange_rooms(club->servers, SERVERS);
    RIG_UNTIL(club->rig, room_client_activity(club->guest->online->room));
    const Activity *activity = room_client_activity(club->guest->online->room);
    assert_int_equal(activity->room_count, 1);
    assert_string_equal(activity->rooms[0].code, club->code);
    assert_string_equal(activity->rooms[0].host, "Ada");
}

static void a_code_that_is_no_servers_goes_nowhere(void **state) {
    join(*state, "ZZZZZZ");
    assert_refused(*state, "no room has that code", WEST);
}

static void a_closed_room_is_refused_by_its_own_server(void **state) {
    join(*state, "CZZZZZ");
    assert_refused(*state, "no room has that code", NORTH);
}

static void servers_that_point_at_each_other_make_no_loop(void **state) {
    Club *club = *state;
    MESSAGE_SET_TEXT(club->servers[WEST]->route.prefix, "C");
    world_exchange_rooms((WorldServer *[]){club->servers[WEST], club->servers[NORTH]}, 2);
    join(club, "CZZZZZ");
    assert_refused(club, "cannot be reached", NORTH);

    AUTO(OnlineQuery) query =
        queries_ask_to_join(club->guest->online->queries, ROOM_JOIN, "CZZZZZ");
    RIG_UNTIL(club->rig, query->state == QUERY_FAILED);
    assert_string_equal(query->why.reason, "unreachable");
}

static void a_server_with_another_key_is_neither_used_nor_offered_for_trust(void **state) {
    Club *club = *state;
    club->servers[EAST]->key[0] = club->servers[EAST]->key[0] == 'a' ? 'b' : 'a';
    join(club, club->code);
    assert_refused(club, "cannot be reached", WEST);
    assert_string_equal(game_status(club->guest)->new_fingerprint, "");
    assert_int_equal(room_of(club->host)->view.count, 1);
}

static void the_game_goes_back_to_its_usual_address_if_the_rooms_server_dies(void **state) {
    Club *club = *state;
    join(club, club->code);
    rig_close_game(club->rig, club->host);
    world_kill_server(club->rig->world, club->servers[EAST]);
    assert_refused(club, "cannot be reached", WEST);
}

static void a_server_that_says_goodbye_is_not_waited_for(void **state) {
    Club *club = *state;
    join(club, club->code);
    rig_close_game(club->rig, club->host);
    int64_t stopped_us = club->rig->world->now_us;
    core_server_stop(&club->servers[EAST]->server);
    RIG_UNTIL(club->rig, club->guest->notices[NOTICE_ROOM_REFUSED]);
    assert_true(club->rig->world->now_us - stopped_us < G_USEC_PER_SEC);
    assert_refused(club, "cannot be reached", WEST);
}

static void a_racer_who_is_cut_off_comes_back_to_the_room(void **state) {
    Club *club = *state;
    Machine *machine = rig_machine(club->rig, club->guest);
    join(club, club->code);
    /* Straight there, and after a long time by way of the usual address. */
    for (int64_t outage_ms = 0; outage_ms <= MINUTE_MS; outage_ms += MINUTE_MS) {
        unsigned logins = club->guest->notices[NOTICE_CONNECTED];
        machine_change_address(machine);
        machine_start_outage(machine, outage_ms);
        RIG_UNTIL(club->rig, game_status(club->guest)->state == ONLINE_OFFLINE);
        RIG_UNTIL(club->rig,
                  is_on(club, club->guest, EAST) && room_of(club->host)->view.count == 2);
        assert_int_equal(club->guest->notices[NOTICE_CONNECTED] - logins, outage_ms ? 2 : 1);
        assert_non_null(room_of(club->guest)->me);
    }
    assert_int_equal(club->guest->notices[NOTICE_ROOM_REFUSED], 0);
}

static void a_live_run_goes_on_at_its_server_wherever_the_name_now_leads(void **state) {
    Club *club = *state;
    Game *game = club->guest;
    game_play(game, club->rig->course, RUN_OPEN, 1, 25 * SIM_TICKS_PER_SECOND, 1);
    world_wait(club->rig->world, PROTO_HOLD_UP_MS + 2 * SECOND_MS);
    point_name_at(club, NORTH);
    machine_change_address(rig_machine(club->rig, game));
    RIG_UNTIL(club->rig, game->verdicts[VERDICT_STORED]);
    assert_true(game->verdict.live && is_on(club, game, WEST));

    machine_change_address(rig_machine(club->rig, game)); /* now any server will do */
    RIG_UNTIL(club->rig, is_on(club, game, NORTH));
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_code_as_it_is_typed_leads_to_its_server),
        TEST(a_link_leads_to_its_server_and_out_of_the_room_before),
        TEST(the_open_rooms_are_those_of_all_servers),
        TEST(a_code_that_is_no_servers_goes_nowhere),
        TEST(a_closed_room_is_refused_by_its_own_server),
        TEST(servers_that_point_at_each_other_make_no_loop),
        TEST(a_server_with_another_key_is_neither_used_nor_offered_for_trust),
        TEST(the_game_goes_back_to_its_usual_address_if_the_rooms_server_dies),
        TEST(a_server_that_says_goodbye_is_not_waited_for),
        TEST(a_racer_who_is_cut_off_comes_back_to_the_room),
        TEST(a_live_run_goes_on_at_its_server_wherever_the_name_now_leads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
