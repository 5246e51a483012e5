#include "base/macros.h"
#include "runs.h"
#include "store/event_changes.h"

#include <stdio.h>

static int64_t now_of(const Rig *rig) {
    return clock_unix_seconds(rig->now);
}

static void change(Rig *rig, StoreEventVerb verb, StoreEvent event) {
    AUTO(Error) error = NULL;
    store_change_event(rig->server.store, &(StoreEventChange){verb, event, .now = now_of(rig)},
                       &error);
    assert_no_error(error);
    rig_pass(rig, 5 * RIG_TURN_MS);
}

/* "cup", on classic:1. Its times are in seconds from now. */
static void create_cup(Rig *rig, int opens_in, int closes_in, StoreEvent cup) {
    g_strlcpy(cup.name, "cup", sizeof cup.name);
    g_strlcpy(cup.title, "The Cup", sizeof cup.title);
    cup.opens_at = now_of(rig) + opens_in;
    cup.closes_at = now_of(rig) + closes_in;
    g_strlcpy(cup.courses[cup.course_count++].course, "classic:1@1", COURSE_NAME_SIZE);
    change(rig, EVENT_VERB_CREATE, cup);
}

static const StandingsPage *standings(Client *client, const char *name) {
    Message ask = {.type = MSG_ASK_STANDINGS, .ask_board.limit = PROTO_MAX_ROWS};
    MESSAGE_SET_TEXT(ask.ask_board.board, name);
    return &client_ask(client, ask, MSG_STANDINGS)->standings;
}

static void assert_standings(Client *client, const char *name, EventPhase phase,
                             const char *expected) {
    const StandingsPage *page = standings(client, name);
    AUTO_FREE char *text = text_copy("");
    for (size_t i = 0; i < page->count; i++) {
        assert_int_equal(page->rows[i].rank, i + 1);
        text_append(&text, "%s%s %u%s", i ? ", " : "", page->rows[i].name, page->rows[i].points,
                    page->rows[i].held ? " held" : "");
    }
    assert_string_equal(text, expected);
    assert_string_equal(event_phase_names[page->event.phase], event_phase_names[phase]);
}

static const Verdict *upload(Client *client, uint64_t variant, uint32_t seconds) {
    AUTO(Run) run = runs_classic(variant, seconds);
    return client_submit(client, run);
}

static void pass_until(Rig *rig, int64_t unix_ms) {
    rig_pass(rig, unix_ms - rig->now.unix_ms);
}

static void an_event_takes_runs_from_its_first_moment_to_its_last(void **state) {
    Rig *rig = *state;
    Client *players[4];
    rig_connect_many(rig, players, COUNT_OF(players));
    int64_t opens_ms = (now_of(rig) + 2) * SECOND_MS;
    create_cup(rig, 2, 5, (StoreEvent){.hold = 0});

    pass_until(rig, opens_ms - 3 * RIG_TURN_MS);
    assert_string_equal(upload(players[0], 0, 20)->event_board, "");
    pass_until(rig, opens_ms);
    const Verdict *first = upload(players[1], 1, 5);
    assert_string_equal(first->event_board, "event:cup:1");
    assert_true(first->rank == 2 && first->event_rank == 1 && first->event_total == 1);
    pass_until(rig, opens_ms + 3 * SECOND_MS - 3 * RIG_TURN_MS);
    assert_int_equal(upload(players[2], 2, 10)->event_rank, 1);
    pass_until(rig, opens_ms + 3 * SECOND_MS);
    assert_int_equal(upload(players[3], 3, 30)->event_rank, 0);
    assert_standings(players[0], "cup", EVENT_PHASE_FINAL, "Player C 200, Player B 170");
}

static void a_run_from_before_neither_counts_nor_hides_a_lesser_one_in_time(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    upload(ann, 1, 20);
    rig_pass(rig, SECOND_MS);
    create_cup(rig, 0, 5, (StoreEvent){.hold = 0});
    assert_int_equal(upload(ann, 1, 20)->event_rank, 0);
    const Verdict *lesser = upload(ann, 2, 5);
    assert_verdict(lesser, VERDICT_NOT_BEST, "");
    assert_int_equal(lesser->event_rank, 1);

    rig_pass(rig, 5 * SECOND_MS);
    assert_verdict(upload(ann, 3, 40), VERDICT_STORED, "");
    assert_int_equal(client_board(ann, "event:cup:1")->rows[0].ticks, 5 * 60);
    Message ask = {.type = MSG_ASK_GHOSTS, .ask_ghosts = {"event:cup:1", GHOSTS_TOP, 5}};
    assert_int_equal(client_ask(ann, ask, MSG_GHOST)->ghost.row.ticks, 5 * 60);
}

static void a_frozen_event_stays_so_when_the_clock_goes_back(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    create_cup(rig, -60, 1, (StoreEvent){.hold = 0});
    rig_pass(rig, 2 * SECOND_MS);
    rig->now.unix_ms -= 30 * SECOND_MS;
    assert_int_equal(upload(ann, 1, 5)->event_rank, 0);
    assert_standings(ann, "cup", EVENT_PHASE_FINAL, "");
}

static void a_live_event_counts_what_was_played_live_up_to_its_end(void **state) {
    Rig *rig = *state;
    Client *players[3];
    rig_connect_many(rig, players, COUNT_OF(players));
    int64_t closes_ms = (now_of(rig) + 10) * SECOND_MS;
    create_cup(rig, 0, 10, (StoreEvent){.live_only = true});
    assert_int_equal(upload(players[0], 0, 30)->event_rank, 0);

    AUTO(Run) within = runs_classic(1, 4);
    AUTO(Run) across = runs_classic(2, 15);
    int64_t ticks_in_time = (closes_ms - rig->now.unix_ms) * 60 / SECOND_MS;
    uint32_t requests[] = {client_play(players[1], within, (LiveStart){.daily = false}, 100),
                           client_play(players[2], across, (LiveStart){.daily = false}, 100)};
    assert_true(client_await(players[1], MSG_VERDICT, requests[0])->verdict.event_rank > 0);
    const Verdict *late = &client_await(players[2], MSG_VERDICT, requests[1])->verdict;
    assert_true(late->live && late->rank > 0 && late->event_rank == 0);
    assert_standings(players[0], "cup", EVENT_PHASE_FINAL, "Player C 200, Player B 170");
    assert_in_range(client_board(players[0], "event:cup:1")->rows[0].ticks, ticks_in_time - 12,
                    ticks_in_time);
}

static void an_event_that_is_put_off_takes_no_run_that_is_under_way(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    create_cup(rig, 0, 60, (StoreEvent){.hold = 0});
    change(rig, EVENT_VERB_DELETE, (StoreEvent){.name = "cup"});
    AUTO(Run) run = runs_classic(1, 4);
    uint32_t request = client_play(ann, run, (LiveStart){.daily = false}, 100);
    rig_pass(rig, 2 * SECOND_MS);
    create_cup(rig, 30, 60, (StoreEvent){.hold = 0});
    client_await(ann, MSG_VERDICT, request);
    assert_standings(ann, "cup", EVENT_PHASE_UPCOMING, "");
}

static void a_run_under_way_at_a_crash_counts_though_the_event_ends_meanwhile(void **state) {
    Rig *rig = *state;
    create_cup(rig, 0, 20, (StoreEvent){.live_only = true});
    AUTO(Run) run = runs_classic(1, 15);
    client_play(rig_connect(rig, "Ann"), run, (LiveStart){.daily = false}, 100);
    rig_pass(rig, 9 * SECOND_MS);
    core_server_crash(&rig->server);
    rig->now.unix_ms += HOUR_MS;
    core_server_start(&rig->server);

    Client *bob = rig_connect(rig, "Bob");
    rig_pass(rig, SECOND_MS);
    assert_standings(bob, "cup", EVENT_PHASE_FINAL, "Ann 200");
    assert_in_range(client_board(bob, "event:cup:1")->rows[0].ticks, 7 * 60, 9 * 60);
}

static void an_event_is_not_frozen_until_a_run_that_was_in_time_is_stored(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    create_cup(rig, 0, 3, (StoreEvent){.hold = 0});
    AUTO(Run) run = runs_classic(1, 10);
    client_play(ann, run, (LiveStart){.daily = false}, 100);
    Db *lock = rig_lock_database(rig);
    rig_pass(rig, 3500);
    assert_standings(ann, "cup", EVENT_PHASE_CLOSING, "");
    db_close(lock);
    rig_pass(rig, 2 * SECOND_MS);
    assert_standings(ann, "cup", EVENT_PHASE_FINAL, "Ann 200");
}

static void top_results_are_held_until_released_and_a_removal_holds_the_next(void **state) {
    Rig *rig = *state;
    Client *players[3];
    RunId runs[3];
    rig_connect_many(rig, players, COUNT_OF(players));
    create_cup(rig, 0, 60, (StoreEvent){.hold = 2});
    for (uint32_t i = 0; i < 3; i++) {
        runs[i] = upload(players[i], i, 30 - 10 * i)->run;
    }
    change(rig, EVENT_VERB_CLOSE, (StoreEvent){.name = "cup"});
    rig_moderate(rig, (StoreAct){ACT_RELEASE, .run = runs[1]});
    assert_standings(players[0], "cup", EVENT_PHASE_HELD,
                     "Player A 200 held, Player B 170, Player C 150");
    rig_moderate(rig, (StoreAct){ACT_REMOVE, .run = runs[0]});
    assert_standings(players[0], "cup", EVENT_PHASE_HELD, "Player B 200, Player C 170 held");

    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    StoreEventQuery announced = {EVENTS_FINAL, now_of(rig), .limit = 9};
    g_autoptr(GArray) before = store_events(reader, &announced, NULL);
    rig_moderate(rig, (StoreAct){ACT_RELEASE, .run = runs[2]});
    rig_pass(rig, SECOND_MS);
    g_autoptr(GArray) after = store_events(reader, &announced, NULL);
    assert_true(before->len == 0 && after->len == 1);
    assert_int_equal(client_last(players[0], MSG_EVENTS, 0)->message.events.items[0].phase,
                     EVENT_PHASE_FINAL);
}

/* Restarts the server with level:vault, and announces a cup on that and classic:1. */
static Course *create_secret_cup(Rig *rig, int opens_in) {
    AUTO_FREE char *folder = g_build_filename(rig->server.folder, "maps", NULL);
    AUTO_FREE char *map = g_build_filename(folder, "vault.tmj", NULL);
    const char *tiled =
        "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":25,\"height\":20,"
        "\"tilewidth\":32,\"tileheight\":32,\"layers\":[{\"type\":\"objectgroup\",\"objects\":["
        "{\"type\":\"solid\",\"x\":0,\"y\":608,\"width\":800,\"height\":32},"
        "{\"type\":\"start\",\"x\":64,\"y\":608,\"point\":true},"
        "{\"type\":\"goal\",\"x\":700,\"y\":544,\"width\":32,\"height\":64}]}]}";
    assert_true(g_mkdir_with_parents(folder, 0700) == 0 &&
                g_file_set_contents(map, tiled, -1, NULL));
    AUTO_FREE char *setting = g_strconcat("server.levels=", folder, NULL);
    rig_set(rig, setting);
    rig_restart(rig);
    StoreEvent cup = {.secret = true, .course_count = 1};
    Course *vault = catalog_find_text(rig->server.catalog, "level:vault")->course;
    g_strlcpy(cup.courses[0].course, vault->id, COURSE_NAME_SIZE);
    create_cup(rig, opens_in, 600, cup);
    return course_ref(vault);
}

static void players_hear_of_an_event_and_of_its_secret_courses_only_at_the_start(void **state) {
    Rig *rig = *state;
    AUTO(Course) vault = create_secret_cup(rig, 5);
    Client *ann = rig_connect(rig, "Ann");
    const EventInfo *told = client_await(ann, MSG_EVENTS, 0)->events.items;
    assert_true(told->phase == EVENT_PHASE_UPCOMING && told->opens_in_s == 5);
    const StandingsPage *page = standings(ann, "cup");
    assert_true(page->course_count == 2 && !page->courses[0].course[0] &&
                !page->courses[1].course[0]);
    Message ask_map = {.type = MSG_ASK_LEVEL, .course = "level:vault"};
    assert_string_equal(client_ask(ann, ask_map, MSG_FAILURE)->failure.why.reason, "not_found");
    client_ask(ann, (Message){.type = MSG_ASK_LEVELS}, MSG_DONE);
    assert_null(client_last(ann, MSG_LEVELS, 0));

    rig_pass(rig, 5 * SECOND_MS);
    assert_int_equal(client_await(ann, MSG_EVENTS, 0)->events.items->phase, EVENT_PHASE_OPEN);
    assert_string_equal(standings(ann, "cup")->courses[0].course, vault->id);
    client_ask(ann, ask_map, MSG_LEVEL);
    assert_int_equal(client_ask(ann, (Message){.type = MSG_ASK_LEVELS}, MSG_LEVELS)->levels.count,
                     1);
}

static void a_reload_that_read_the_secrets_before_the_start_hides_no_map_after_it(void **state) {
    Rig *rig = *state;
    AUTO(Course) vault = create_secret_cup(rig, 5);
    Client *ann = rig_connect(rig, "Ann");
    AUTO_FREE char *folder = g_build_filename(rig->server.folder, "maps", NULL);
    AUTO(Catalog) reloaded = catalog_load(folder, NULL);
    char **secrets = g_strdupv((char *[]){vault->id, NULL});
    rig_pass(rig, 6 * SECOND_MS);
    core_swap_catalog(rig->server.core, reloaded, secrets);
    rig_pass(rig, SECOND_MS);
    client_ask(ann, (Message){.type = MSG_ASK_LEVEL, .course = "level:vault"}, MSG_LEVEL);
}

static Run *walk_to_the_flag(Course *level) {
    AUTO(Recorder) recorder = recorder_new(level, ORIGIN_PLAYED);
    while (!sim_is_over(recorder_state(recorder))) {
        recorder_hold(recorder, KEYS_RIGHT, 1, NULL);
    }
    return recorder_run(recorder, NULL);
}

/* One stored run would publish the map, as its ghost carries it. */
static void a_secret_map_has_no_runs_rooms_or_board_before_the_start(void **state) {
    Rig *rig = *state;
    AUTO(Course) vault = create_secret_cup(rig, 60);
    AUTO(Run) run = walk_to_the_flag(vault);
    rig_restart(rig);
    Client *author = rig_connect(rig, "Author");
    assert_verdict(client_submit(author, run), VERDICT_REFUSED, "unknown_level");
    uint32_t request = client_play(author, run, (LiveStart){.daily = false}, 100);
    assert_false(client_await(author, MSG_LIVE_STATUS, request)->live_status.counting);
    const Message questions[] = {
        {.type = MSG_ASK_BOARD, .ask_board = {.board = "level:vault", .limit = 1}},
        {.type = MSG_ASK_GHOSTS, .ask_ghosts = {"level:vault", GHOSTS_TOP, 5}},
        {.type = MSG_ROOM_ACTION, .room_action = {.verb = ROOM_CREATE, .text = "level:vault"}},
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        assert_string_equal(client_ask(author, questions[i], MSG_FAILURE)->failure.why.reason,
                            "not_found");
    }
    rig_pass(rig, 60 * SECOND_MS);
    assert_int_equal(client_submit(author, run)->event_rank, 1);
}

static void rename_map(Rig *rig, const char *from, const char *to) {
    AUTO_FREE char *before = g_build_filename(rig->server.folder, "maps", from, NULL);
    AUTO_FREE char *after = g_build_filename(rig->server.folder, "maps", to, NULL);
    assert_int_equal(rename(before, after), 0);
    rig_restart(rig);
}

static void a_renamed_map_stays_in_its_event(void **state) {
    Rig *rig = *state;
    AUTO(Course) vault = create_secret_cup(rig, 5);
    AUTO(Run) run = walk_to_the_flag(vault);
    rename_map(rig, "vault.tmj", "bank.tmj"); /* while it is secret, and has no board */
    Client *ann = rig_connect(rig, "Ann");
    Message ask_map = {.type = MSG_ASK_LEVEL, .course = "level:bank"};
    assert_string_equal(client_ask(ann, ask_map, MSG_FAILURE)->failure.why.reason, "not_found");
    rig_pass(rig, 5 * SECOND_MS);
    assert_int_equal(client_submit(ann, run)->event_rank, 1);

    rename_map(rig, "bank.tmj", "safe.tmj");
    Client *bob = rig_connect(rig, "Bob");
    assert_true(text_starts_with(standings(bob, "cup")->courses[0].course, "level:safe@"));
    assert_int_equal(client_submit(bob, run)->event_rank, 2);
}

static void a_season_adds_up_events_and_dailies_and_waits_for_the_last_daily_run(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    int64_t midnight_ms = (int64_t)(RIG_DAY + 1) * DAY_MS;
    StoreEvent season = {"winter",
                         "Winter",
                         EVENT_KIND_SEASON,
                         now_of(rig),
                         midnight_ms / SECOND_MS,
                         .with_dailies = true};
    change(rig, EVENT_VERB_CREATE, season);
    g_strlcpy(season.name, "cups", sizeof season.name);
    season.with_dailies = false;
    change(rig, EVENT_VERB_CREATE, season);
    create_cup(rig, 0, 60, (StoreEvent){.hold = 0});
    upload(ann, 1, 20);
    upload(bob, 2, 10);

    rig->now.unix_ms = midnight_ms - 2 * SECOND_MS;
    AUTO(Run) run = runs_daily(bob, 1, 16);
    uint32_t request = client_play(bob, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, 14 * SECOND_MS);
    assert_standings(ann, "cups", EVENT_PHASE_FINAL, "Ann 200, Bob 170");
    assert_standings(ann, "winter", EVENT_PHASE_CLOSING, "Ann 200, Bob 170");
    client_await(bob, MSG_DAILY_VERDICT, request);
    rig_pass(rig, SECOND_MS);
    assert_standings(ann, "daily-2027-01-02", EVENT_PHASE_FINAL, "Bob 200");
    assert_standings(ann, "winter", EVENT_PHASE_FINAL, "Bob 370, Ann 200");
}

static void the_weeks_tower_has_a_board_that_closes_on_monday(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Course) tower = course_new_climb(COURSE_FEATURED_MODE, course_featured_seed(RIG_DAY));
    assert_string_equal(standings(ann, "week")->courses[0].course, tower->id);
    AUTO(Run) in_time = runs_climb(tower, 1, 5);
    client_submit(ann, in_time);

    rig->now.unix_ms += 2LL * DAY_MS;
    AUTO(Run) late = runs_climb(tower, 2, 10);
    assert_verdict(client_submit(bob, late), VERDICT_STORED, "");
    rig_pass(rig, SECOND_MS);
    assert_standings(ann, "week-2026-12-28", EVENT_PHASE_FINAL, "Ann 200");
    assert_standings(ann, "week", EVENT_PHASE_OPEN, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(an_event_takes_runs_from_its_first_moment_to_its_last),
        rig_test(a_run_from_before_neither_counts_nor_hides_a_lesser_one_in_time),
        rig_test(a_frozen_event_stays_so_when_the_clock_goes_back),
        rig_test(a_live_event_counts_what_was_played_live_up_to_its_end),
        rig_test(an_event_that_is_put_off_takes_no_run_that_is_under_way),
        rig_test(a_run_under_way_at_a_crash_counts_though_the_event_ends_meanwhile),
        rig_test(an_event_is_not_frozen_until_a_run_that_was_in_time_is_stored),
        rig_test(top_results_are_held_until_released_and_a_removal_holds_the_next),
        rig_test(players_hear_of_an_event_and_of_its_secret_courses_only_at_the_start),
        rig_test(a_reload_that_read_the_secrets_before_the_start_hides_no_map_after_it),
        rig_test(a_secret_map_has_no_runs_rooms_or_board_before_the_start),
        rig_test(a_renamed_map_stays_in_its_event),
        rig_test(a_season_adds_up_events_and_dailies_and_waits_for_the_last_daily_run),
        rig_test(the_weeks_tower_has_a_board_that_closes_on_monday),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
