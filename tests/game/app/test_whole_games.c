/* Two whole games and the real server core, over a link that loses and delays. The players only
 * press keys and read their screens. After each run, the screen, the saved run and the server's
 * board must tell of one result. */
#include "base/macros.h"
#include "player.h"

static const char club_address[] = "club.test:4000";
static const char verified[] = "Verified by the server, and on the board";

typedef struct {
    World *world;
    WorldServer *server;
    Player *ada, *bo;
} Club;

static void start_game(Player *player) {
    player_start(player, NULL);
    player_wait_for(player, "min left");
}

static Player *new_member(World *world, const char *name, Weather weather) {
    Player *player = player_new(world);
    machine_set_weather(player->machine, weather);
    player->command = (CommandLine){.server = club_address, .name = name};
    start_game(player);
    return player;
}

static Club club_open(uint32_t seed) {
    Club club = {.world = world_new(seed)};
    club.server = world_add_server(club.world, club_address);
    core_server_start(&club.server->server);
    club.ada = new_member(club.world, "Ada", (Weather){60, 30, .loss_percent = 5});
    club.bo = new_member(club.world, "Bo", (Weather){300, 50, .loss_percent = 5});
    return club;
}

static void club_close(Club *club) {
    player_free(club->ada);
    player_free(club->bo);
    world_free(club->world);
}

static void restart_server(const Club *club, StoreOptions options) {
    core_server_stop(&club->server->server);
    club->server->server.store_options = options;
    core_server_start(&club->server->server);
}

/* What the three places say. */

static const Run *saved_run(const Player *player) {
    const Run *run = fake_disk_last_replay(&player->machine->disk);
    assert_true(run_verify(run, NULL));
    return run;
}

/* Straight from the server's store. With `board` NULL, from today's daily. */
static StoreRow stored_row(const Club *club, const Player *player, const char *board) {
    char today[COURSE_NAME_SIZE];
    store_daily_board(today, clock_day(club->world->clock));
    StorePageQuery query = {board ? board : today, .key = &player->machine->identity};
    AUTO(StoreReader) reader = store_reader_new(club->server->server.store, NULL);
    AUTO_CLEAR(StorePage) page = {0};
    assert_true(store_page(reader, &query, &page, NULL));
    return page.own;
}

/* The height is on the same line as the name. */
static void assert_sees_row(Player *player, const char *name, const RunResult *result) {
    char height[RESULT_TEXT_SIZE];
    result_format_height(height, result->height_px);
    assert_sees(player, name);
    float name_y = player_sees(player, name)->rect.y;
    for (uint32_t i = 0; i < player->picture->count; i++) {
        const DrawCommand *text = &player->picture->commands[i];
        if (text->kind == DRAW_TEXT && ABS(text->rect.y - name_y) < 1 &&
            g_str_equal(draw_text_of(player->picture, text), height)) {
            return;
        }
    }
    fail_msg("%s is not shown with %s", name, height);
}

/* The last run that the player saved is their row, key for key. Returns the row. */
static StoreRow assert_board_has_saved_run(const Club *club, const Player *player,
                                           const char *board) {
    const Run *saved = saved_run(player);
    StoreRow row = stored_row(club, player, board);
    assert_string_equal(row.player, player->command.name);
    assert_true(result_equal(&row.result, &saved->content.claim));
    AUTO(StoreReader) reader = store_reader_new(club->server->server.store, NULL);
    AUTO(Run) ghost = store_ghost(reader, &row.run, NULL);
    assert_true(blob_equal(ghost->bytes, saved->bytes));
    return row;
}

static void assert_results_show_saved_run(Player *player) {
    char height[RESULT_TEXT_SIZE];
    assert_screen(player, "Results");
    assert_true(saved_run(player)->content.claim.height_px > 0);
    assert_contains(player->frame.title,
                    result_format_height(height, saved_run(player)->content.claim.height_px));
}

/* From the results to the board's screen, and on to the title. */
static void assert_board_screen_shows(Player *player, const StoreRow *row) {
    AUTO_FREE char *standing = text_format("You are %u of ", row->rank);
    player_click(player, "Board");
    player_wait_for(player, standing);
    assert_sees_row(player, row->player, &row->result);
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Leave");
    assert_screen(player, "Title");
}

/* Returns the rank. */
static uint32_t assert_whole_daily_counts(const Club *club, Player *player) {
    player_wait_for(player, verified);
    assert_results_show_saved_run(player);
    StoreRow row = assert_board_has_saved_run(club, player, NULL);
    assert_true(row.live);
    assert_board_screen_shows(player, &row);
    return row.rank;
}

static bool has_sent_all(const Player *player) {
    return fake_disk_count(&player->machine->disk, BLOBS_JOURNALS) == 0 &&
           player->services->online->status->unsent == 0;
}

static void assert_open_board_gets_saved_run(const Club *club, Player *player) {
    player_wait_until(player, has_sent_all);
    assert_board_has_saved_run(club, player, saved_run(player)->course->id);
}

/* Each of these plays begins and ends with both games at the title. */

static void open_daily(Player *player) {
    player_wait_for(player, "min left");
    player_click(player, "Daily climb");
    player_wait_for(player, "DAILY · LIVE");
}

/* Ada climbs better, and for longer. */
static void begin_climbs(const Club *club, unsigned seconds) {
    player_begin_climb(club->ada, 9, seconds + 4);
    player_begin_climb(club->bo, 6, seconds);
}

static void begin_dailies(const Club *club, unsigned seconds) {
    open_daily(club->ada);
    open_daily(club->bo);
    begin_climbs(club, seconds);
}

static void end_climbs(const Club *club) {
    player_end_climb(club->ada);
    player_end_climb(club->bo);
}

/* Ada is still climbing when the tide takes Bo, so her results count him. */
static void play_a_daily(const Club *club) {
    open_daily(club->ada);
    open_daily(club->bo);
    player_begin_climb(club->ada, 9, 40);
    player_begin_climb(club->bo, 6, 8);
    player_wait_for(club->ada, "Bo");
    player_wait_for(club->bo, "Ada");
    assert_true(player_race(club->bo)->attempt.phase == RACE_RUNNING);
    end_climbs(club);
    assert_sees(club->ada, "1 of 2");
    assert_int_equal(assert_whole_daily_counts(club, club->ada), 1);
    assert_int_equal(assert_whole_daily_counts(club, club->bo), 2);
    assert_open_board_gets_saved_run(club, club->ada);
    assert_open_board_gets_saved_run(club, club->bo);
}

static bool is_racing(const Player *player) {
    return player_race(player) != NULL;
}

static void leave_room(Player *player) {
    room_client_act(player->services->online->room, ROOM_LEAVE, NULL);
    player_wait_for(player, "Create a room");
    player_tap(player, SCANCODE_ESCAPE);
}

static void play_in_a_room(const Club *club) {
    Player *ada = club->ada;
    Player *bo = club->bo;
    player_click(ada, "Race friends");
    player_click(ada, "Create a room");
    player_click(ada, "This week's classic");
    player_wait_for(ada, "Share the code");
    const char *code = room_client_room(ada->services->online->room)->view.code;
    assert_sees(ada, code);
    player_click(bo, "Race friends");
    player_click(bo, "Join a room");
    player_type(bo, code);
    player_wait_for(bo, "Ada (host)");
    player_tap(ada, SCANCODE_ENTER);
    player_tap(bo, SCANCODE_ENTER);
    player_wait_until(ada, is_racing);
    player_wait_until(bo, is_racing);
    begin_climbs(club, 8);
    player_wait_for(bo, "GO!");
    world_wait(club->world, 2000);
    machine_start_outage(bo->machine, 2000);
    end_climbs(club);

    Player *const players[] = {ada, bo};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        player_tap(players[i], SCANCODE_ESCAPE);
        player_click(players[i], "Give up");
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        player_wait_for(players[i], "won it");
        assert_sees_row(players[i], "Ada (host)", &saved_run(ada)->content.claim);
        assert_sees_row(players[i], "Bo", &saved_run(bo)->content.claim);
        assert_true(player_sees(players[i], "Ada (host)")->rect.y <
                    player_sees(players[i], "Bo")->rect.y);
        assert_open_board_gets_saved_run(club, players[i]);
    }
    leave_room(bo);
    leave_room(ada);
}

/* Each hold-up leaves time for three more losses of one packet. On Bo's slow link a new address
 * would not: it takes 7 s to notice and to shake hands, and each loss adds over a second. */
static void play_through_short_outages(const Club *club) {
    begin_dailies(club, 15);
    machine_change_address(club->ada->machine);
    machine_start_outage(club->bo->machine, 3000);
    world_wait(club->world, 7000);
    machine_start_outage(club->ada->machine, 7500);
    end_climbs(club);
    assert_whole_daily_counts(club, club->ada);
    assert_whole_daily_counts(club, club->bo);
    assert_open_board_gets_saved_run(club, club->ada);
    assert_open_board_gets_saved_run(club, club->bo);
}

static void play_through_a_long_outage(const Club *club) {
    Player *ada = club->ada;
    begin_dailies(club, 30);
    world_wait(club->world, 6000);
    machine_start_outage(ada->machine, 12000);
    player_wait_for(ada, "NO LONGER COUNTS");
    assert_screen(ada, "Play");
    end_climbs(club);

    /* The daily has what was played before the outage, and the open board has it all. */
    StoreRow row = stored_row(club, ada, NULL);
    assert_in_range(row.result.ticks, 5 * SIM_TICKS_PER_SECOND, 6 * SIM_TICKS_PER_SECOND + 1);
    char height[RESULT_TEXT_SIZE];
    AUTO_FREE char *line = text_format("The daily counts the first %s",
                                       result_format_height(height, row.result.height_px));
    player_wait_for(ada, line);
    assert_results_show_saved_run(ada);
    assert_open_board_gets_saved_run(club, ada);
    assert_board_screen_shows(ada, &row);
    assert_int_equal(assert_whole_daily_counts(club, club->bo), 1);
}

/* The server ranks Ada's run all the same. Bo is offline too, and is told what is at stake. */
static void play_on_full_disks(const Club *club) {
    Player *ada = club->ada;
    Player *bo = club->bo;
    FakeDisk *disks[] = {&ada->machine->disk, &bo->machine->disk};
    size_t replays = fake_disk_count(disks[0], DISK_REPLAYS);
    open_daily(ada);
    open_daily(bo);
    disks[0]->free_bytes = disks[1]->free_bytes = 0;
    machine_start_outage(bo->machine, MINUTE_MS);
    begin_climbs(club, 8);
    player_wait_for(ada, "A run cannot be saved");
    end_climbs(club);
    player_wait_for(ada, verified);
    assert_sees(bo, "The run could not be saved");
    assert_int_equal(fake_disk_count(disks[0], DISK_REPLAYS), replays);

    disks[0]->free_bytes = disks[1]->free_bytes = DISK_SIZE;
    world_wait(club->world, 11000);
    assert_whole_daily_counts(club, ada);
    assert_results_show_saved_run(bo);
    player_kill(bo);
    start_game(bo);
    assert_open_board_gets_saved_run(club, bo);
    assert_int_equal(stored_row(club, bo, NULL).rank, 0);
}

/* The server's reserve takes the daily runs. The games keep them for the open board. */
static void play_on_a_full_server(const Club *club) {
    restart_server(club, (StoreOptions){.max_pages = 1, .margin_bytes = 1 << 20});
    player_wait_for(club->ada, "Connected to");
    player_wait_for(club->bo, "Connected to");
    begin_dailies(club, 8);
    end_climbs(club);
    assert_whole_daily_counts(club, club->ada);
    assert_whole_daily_counts(club, club->bo);
    assert_sees(club->bo, "1 to send");
    assert_int_equal(stored_row(club, club->bo, saved_run(club->bo)->course->id).rank, 0);

    player_kill(club->bo);
    restart_server(club, (StoreOptions){0});
    start_game(club->bo);
    assert_open_board_gets_saved_run(club, club->ada);
    assert_open_board_gets_saved_run(club, club->bo);
    assert_board_has_saved_run(club, club->bo, NULL);
}

typedef void Play(const Club *club);

static void play_with_several_seeds(Play *play) {
    for (uint32_t seed = 1; seed <= 3; seed++) {
        Club club = club_open(seed);
        play(&club);
        club_close(&club);
    }
}

static void rivals_on_the_daily_see_each_other_and_are_ranked(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_a_daily);
}

static void both_racers_in_a_room_see_the_same_standings(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_in_a_room);
}

static void short_outages_and_a_new_address_cost_a_daily_nothing(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_through_short_outages);
}

static void a_long_outage_ends_the_daily_part_and_loses_no_run(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_through_a_long_outage);
}

static void a_full_disk_at_home_loses_no_run(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_on_full_disks);
}

static void a_full_disk_at_the_server_loses_no_run(G_GNUC_UNUSED void **state) {
    play_with_several_seeds(play_on_a_full_server);
}

/* The games are left open, and the server's date moves on between plays. */
static uint64_t play_on_each_day(uint32_t seed) {
    Play *const plays[] = {play_a_daily,       play_in_a_room,        play_through_short_outages,
                           play_on_full_disks, play_on_a_full_server, play_through_a_long_outage};
    Club club = club_open(seed);
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        plays[i](&club);
        club.world->clock.unix_ms += DAY_MS;
        world_wait(club.world, 10000);
    }
    uint64_t digest = club.world->digest;
    club_close(&club);
    return digest;
}

static void six_days_play_out_alike_message_for_message(G_GNUC_UNUSED void **state) {
    assert_int_equal(play_on_each_day(4), play_on_each_day(4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rivals_on_the_daily_see_each_other_and_are_ranked),
        cmocka_unit_test(both_racers_in_a_room_see_the_same_standings),
        cmocka_unit_test(short_outages_and_a_new_address_cost_a_daily_nothing),
        cmocka_unit_test(a_long_outage_ends_the_daily_part_and_loses_no_run),
        cmocka_unit_test(a_full_disk_at_home_loses_no_run),
        cmocka_unit_test(a_full_disk_at_the_server_loses_no_run),
        cmocka_unit_test(six_days_play_out_alike_message_for_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
