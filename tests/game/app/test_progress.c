/* The daily's streak and result, medals, looks, and a newcomer's first minute. */
#include "base/date.h"
#include "bot/bot.h"
#include "files/course_open.h"
#include "game/race/awards.h"
#include "levels/builtin.h"
#include "page_checks.h"
#include "pair.h"

static const int64_t hour_ms = INT64_C(3600000);

static World *world_of(const Player *player) {
    return player->machine->world;
}

/* In hours from the start of WORLD_DAY, by UTC. */
static void set_time(World *world, double hours) {
    world->clock.unix_ms = WORLD_DAY * 24 * hour_ms + (int64_t)(hours * (double)hour_ms);
}

static void open_daily(Player *player) {
    player_start(player, "daily");
    player_wait_for(player, "Move to start");
}

static void play_daily(Player *player) {
    open_daily(player);
    player_tap(player, SCANCODE_SPACE);
    player_idle(player, 120);
}

static unsigned streak_at_start(Player *player) {
    player_start(player, NULL);
    player_idle(player, 60);
    return awards_streak(player->services);
}

static void without_a_shared_server_everyone_has_the_same_daily(void **state) {
    Player *solo = *state;
    Player *page = player_new(world_of(solo));
    page->machine->lacks_network = true;
    uint64_t seeds[2];
    for (int day = 0; day < 2; day++) {
        set_time(world_of(solo), 24 * day + 5);
        open_daily(solo);
        open_daily(page);
        const Course *course = player_race(solo)->plan.choice.course;
        assert_true(course_equal(course, player_race(page)->plan.choice.course));
        seeds[day] = course->sim.seed;
    }
    assert_int_not_equal(seeds[0], seeds[1]);
    player_free(page);
}

static int32_t far_east(G_GNUC_UNUSED void *context, G_GNUC_UNUSED int64_t time_s) {
    return 14 * 3600;
}

static int32_t far_west(G_GNUC_UNUSED void *context, G_GNUC_UNUSED int64_t time_s) {
    return -11 * 3600;
}

static void a_streak_goes_by_the_dailys_day_in_any_time_zone(void **state) {
    Player *player = *state;
    const struct {
        double hour;
        unsigned before, after;
    } visits[] = {{1, 0, 1}, {23, 1, 1}, {24.1, 1, 2}, {71.9, 2, 3}, {96.1, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        set_time(world_of(player), visits[i].hour);
        player_set_offline(player, i % 3 == 2);
        open_daily(player);
        player->platform->utc_offset_s = i % 2 ? far_east : far_west;
        assert_int_equal(awards_streak(player->services), visits[i].before);
        player_tap(player, SCANCODE_SPACE);
        player_idle(player, 1);
        assert_int_equal(awards_streak(player->services), visits[i].after);
    }
    assert_int_equal(day_set_longest(&player->services->profile->progress.days), 3);
}

static void a_run_across_midnight_counts_for_the_day_of_its_tower_alone(void **state) {
    Player *player = *state;
    for (int offline = 0; offline < 2; offline++) {
        set_time(world_of(player), 24 * (1 + 5 * offline) - 3.0 / 3600);
        player_set_offline(player, offline);
        play_daily(player);
        player_idle(player, 240);
        player_tap(player, SCANCODE_R);
        player_tap(player, SCANCODE_SPACE);
        assert_sees(player, "DAILY HAS CLOSED");
        assert_int_equal(streak_at_start(player), 1);
        assert_sees(player, "Make it 2 days");
        play_daily(player);
        assert_int_equal(streak_at_start(player), 2);
        assert_sees(player, "2-day streak");
    }
}

static void join_devices(Player *first, Player *second) {
    DeviceClient *devices = first->services->online->devices;
    device_client_act(devices, (DeviceAction){.verb = DEVICES_MAKE_JOIN_CODE});
    WORLD_UNTIL(world_of(first), device_client_view(devices)->code[0]);
    DeviceAction join = {.verb = DEVICES_ENTER_CODE};
    MESSAGE_SET_TEXT(join.code, device_client_view(devices)->code);
    device_client_act(second->services->online->devices, join);
}

static void two_devices_of_one_player_keep_one_streak(void **state) {
    Player *desktop = *state;
    World *world = world_of(desktop);
    Player *phone = player_new(world);
    core_server_start(&world_add_server(world, "club.example:24816")->server);
    desktop->command.server = phone->command.server = "club.example:24816";
    play_daily(phone); /* before it joins */
    set_time(world, 24 + 12);
    play_daily(desktop);
    assert_int_equal(streak_at_start(phone), 1);
    join_devices(desktop, phone);
    WORLD_UNTIL(world, awards_streak(phone->services) == 2);
    assert_int_equal(streak_at_start(desktop), 2);

    /* A day on a train, which the server hears of only the day after. */
    player_quit(desktop);
    set_time(world, 48 + 12);
    phone->command.server = "gone.example:24816";
    play_daily(phone);
    set_time(world, 72 + 12);
    phone->command.server = desktop->command.server;
    assert_int_equal(streak_at_start(phone), 3);
    play_daily(desktop);
    assert_int_equal(awards_streak(desktop->services), 4);

    /* A clock that is a day ahead gives the other device nothing. */
    progress_add_days(&phone->services->profile->progress,
                      &(DaySet){{{WORLD_DAY + 4, WORLD_DAY + 4}}, 1});
    player_idle(phone, 120);
    player_quit(phone);
    set_time(world, 120 + 12);
    assert_int_equal(streak_at_start(desktop), 0);
    player_free(phone);
}

static void one_key_copies_the_dailys_result_with_a_link(void **state) {
    Pair *pair = *state;
    Player *player = pair->guest;
    pair_join(pair, "daily");
    player_wait_for(player, "Move to start");
    progress_add_days(&player->services->profile->progress,
                      &(DaySet){{{WORLD_DAY - 4, WORLD_DAY - 1}}, 1});
    player_climb(player, 5, 3);
    player_wait_for(player, "Verified");
    assert_sees(player, "5-day streak");
    player_photograph(player, "daily-results");
    player_tap(player, SCANCODE_C);
    AUTO_FREE char *expected =
        text_format("Ghostclimb daily 2027-01-02: %s, rank 1 of 1, 5-day streak. http://",
                    ui_format_run(player->services->ui, player_race(player)->attempt.run));
    assert_contains(player->machine->clipboard, expected);
    assert_contains(player->machine->clipboard, "/play?ghost=");
    assert_sees(player, "Copied");
    player_tap(player, SCANCODE_R);
    assert_null(player_sees(player, "Copied"));
}

static void with_no_server_the_result_leads_to_the_tower(void **state) {
    Player *player = *state;
    player->machine->lacks_network = true;
    open_daily(player);
    player_climb(player, 5, 3);
    const char *const bases[] = {NULL, "https://example.org/climb/"};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        player->platform->link_base = bases[i];
        player_tap(player, SCANCODE_C);
        AUTO_FREE char *end =
            text_format("%s%s", bases[i] ? " https://example.org/climb/?course=" : "--course ",
                        player_race(player)->plan.choice.course->name);
        assert_true(text_ends_with(player->machine->clipboard, end));
    }
}

static void offline_a_servers_page_leads_to_its_game(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    open_daily(player);
    player_climb(player, 5, 3);
    player->platform->link_base = "https://example.org/";
    player_tap(player, SCANCODE_C);
    assert_contains(player->machine->clipboard, " https://example.org/play?course=");
}

static unsigned medal_count(const Player *player) {
    return progress_count_medals(&player->services->profile->progress);
}

/* The keys of that medal's bot, as somebody's own. */
static Run *medal_run(const char *course_name, Medal medal, const char *name) {
    AUTO(Course) course = course_open(course_name, NULL, NULL, NULL);
    Run *runs[MEDAL_COUNT];
    bot_play_medals(course, runs);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_feed(recorder, runs[medal]->content.inputs, SIM_MAX_TICKS);
    for (Medal each = 0; each < MEDAL_COUNT; each++) {
        run_unref(runs[each]);
    }
    return recorder_run(recorder, name);
}

static void two_presses_in_one_frame_open_progress_and_its_first_course(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_click(player, "Progress");
    player_tap(player, SCANCODE_ESCAPE);
    player_key(player, SCANCODE_ENTER, true);
    player_tap(player, SCANCODE_SPACE);
    player_wait_for(player, "Run-up");
    assert_non_null(player_race(player));
}

static void a_medal_is_celebrated_counted_once_and_unlocks_a_look(void **state) {
    Player *player = *state;
    player_start(player, "level:runup");
    AUTO(Run) run = medal_run("level:runup", MEDAL_BRONZE, NULL);
    player_perform(player, run);
    player_idle(player, 20);
    assert_sees(player, "Bronze medal!");
    player_wait_for(player, "Bronze medal won! You have 1, and 2 more for the next look.");
    assert_sees(player, "New look: Cap");
    player_photograph(player, "medal-results");
    player_tap(player, SCANCODE_R);
    player_perform(player, run);
    player_wait_for(player, "Verified");
    assert_null(player_sees(player, "medal won"));

    player_start(player, NULL);
    assert_int_equal(medal_count(player), 1);
    player_click(player, "Progress");
    assert_sees(player, "Bronze");
    player_click(player, "Looks");
    player_click(player, look_names[LOOK_SPROUT]);
    assert_int_equal(player->services->ui->settings->look, LOOK_PLAIN);
    player_click(player, look_names[LOOK_CAP]);
    player_start(player, "level:runup");
    assert_int_equal(race_scene(player_race(player)).look, LOOK_CAP);
}

/* That release kept only the replays, under the player's name. */
static void medals_of_release_0_1_0_count_and_a_friends_do_not(void **state) {
    Player *player = *state;
    AUTO(Run) gold = medal_run("level:cave", MEDAL_GOLD, "Ada");
    AUTO(Run) silver = medal_run("rush:42", MEDAL_SILVER, "Ada");
    AUTO(Run) friends = medal_run("level:steps", MEDAL_GOLD, "Bo");
    fake_disk_add_replay(&player->machine->disk, "1.ghost", gold);
    fake_disk_add_replay(&player->machine->disk, "2.ghost", silver);
    fake_disk_add_replay(&player->machine->disk, "3.ghost", friends);
    player->command.name = "Ada";
    player_start(player, NULL);
    player_idle(player, 60);
    assert_int_equal(medal_count(player), 3 + 2);

    player_quit(player);
    fake_disk_empty_folder(&player->machine->disk, DISK_REPLAYS);
    player_start(player, NULL);
    assert_int_equal(medal_count(player), 3 + 2);
}

static void a_joined_device_gets_the_medals_of_the_other_and_keeps_them(void **state) {
    Player *desktop = *state;
    World *world = world_of(desktop);
    Player *phone = player_new(world);
    core_server_start(&world_add_server(world, "club.example:24816")->server);
    desktop->command.server = phone->command.server = "club.example:24816";
    player_start(desktop, "level:steps");
    AUTO(Run) run = medal_run("level:steps", MEDAL_GOLD, NULL);
    player_perform(desktop, run);
    player_wait_for(desktop, "Verified");
    player_start(phone, NULL);
    player_wait_for(phone, "min left");
    join_devices(desktop, phone);
    player_wait_for(phone, desktop->services->online->status->name);
    for (int visit = 0; visit < 2; visit++) {
        progress_screen_open(player_screen(phone));
        player_idle(phone, 120);
        assert_int_equal(medal_count(phone), 3);
        assert_int_equal(replay_list_count(phone->services->profile->replays), 1);
        assert_false(phone->services->profile->replays->items[0]->own);
        player_start(phone, NULL);
    }
    player_free(phone);
}

static Look look_of_ghost(const Player *player, GhostKind kind) {
    Scene scene = race_scene(player_race(player));
    for (size_t i = 0; i < scene.ghost_count; i++) {
        if (scene.ghosts[i].kind == kind) {
            return scene.ghosts[i].look;
        }
    }
    return LOOK_COUNT;
}

static void others_see_a_look_live_and_on_a_stored_ghost_and_it_changes_no_run(void **state) {
    Pair *pair = *state;
    Player *guest = pair->guest;
    pair_join(pair, "classic:42");
    guest->services->ui->settings->look = LOOK_WIZARD;
    player_idle(guest, 90);
    AUTO(Course) course = course_open("classic:42", NULL, NULL, NULL);
    play_screen_open_course(player_screen(pair->host), course_choice_of(course));
    AUTO(Run) run = player_bot_run(course, 6, 5, ORIGIN_PLAYED);
    player_perform(guest, run);
    assert_int_equal(look_of_ghost(pair->host, GHOST_LIVE), LOOK_WIZARD);
    assert_int_equal(sim_hash(recorder_state(player_race(guest)->attempt.recorder), &course->sim),
                     run->content.claim.hash);
    player_tap(guest, SCANCODE_R);
    player_idle(guest, 60);
    player_quit(guest);

    play_screen_open_course(player_screen(pair->host), course_choice_of(course));
    WORLD_UNTIL(pair->world, look_of_ghost(pair->host, GHOST_LEADER) == LOOK_WIZARD);
}

static void a_first_launch_offers_a_lesson_that_leads_to_the_daily(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_tap(player, SCANCODE_ENTER);
    player_idle(player, 30);
    player_photograph(player, "lesson");
    AUTO(Run) run = medal_run(player_race(player)->plan.choice.course->name, MEDAL_BRONZE, NULL);
    player_perform(player, run);
    player_wait_for(player, "Lesson done!");
    player_idle(player, 30);
    player_photograph(player, "lesson-results");
    player_tap(player, SCANCODE_ENTER);
    player_wait_for(player, "Daily climb, 2 Jan");
    player_start(player, NULL);
    assert_null(player_sees(player, "lesson"));
}

static void a_finished_lesson_is_retried_against_the_medal_bots(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_click(player, "Take the lesson");
    player_idle(player, 30);
    assert_null(player_sees(player, "Bronze bot"));
    AUTO(Run) run = medal_run("level:runup", MEDAL_BRONZE, NULL);
    player_perform(player, run);
    player_wait_for(player, "Lesson done!");
    player_tap(player, SCANCODE_R);
    player_wait_for(player, "Silver bot");
    assert_null(player_sees(player, "LESSON"));
}

static void the_lesson_can_be_skipped(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_tap(player, SCANCODE_ENTER);
    player_tap(player, SCANCODE_RIGHT);
    player_tap(player, SCANCODE_ESCAPE);
    assert_sees(player, "Skip the lesson");
    player_tap(player, SCANCODE_UP);
    player_tap(player, SCANCODE_ENTER);
    assert_null(player_sees(player, "lesson"));
    player_tap(player, SCANCODE_ENTER);
    player_wait_for(player, "Daily climb, 2 Jan");
}

static void each_start_card_says_how_the_runner_moves_and_what_opens_the_goal(void **state) {
    Player *player = *state;
    player->machine->lacks_network = true;
    const BuiltinLevel *level;
    for (size_t i = 0; (level = level_builtin_at(i)); i++) {
        AUTO_FREE char *name = text_format("level:%s", level->name);
        player_start(player, name);
        const SimCourse *course = &player_race(player)->plan.choice.course->sim;
        assert_sees(player, course->level->coin_count ? "to open the flag" : "Reach the flag");
        assert_sees(player, sim_movement(course)->jumps == 1            ? "only one jump"
                            : level->plan->movement == MOVEMENT_ACROBAT ? "Hold jump"
                                                                        : "two jumps");
        assert_int_equal(player_sees(player, "One fall") != NULL, level->plan->pit == PIT_LOSE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(without_a_shared_server_everyone_has_the_same_daily),
        PLAYER_TEST(a_streak_goes_by_the_dailys_day_in_any_time_zone),
        PLAYER_TEST(a_run_across_midnight_counts_for_the_day_of_its_tower_alone),
        PLAYER_TEST(two_devices_of_one_player_keep_one_streak),
        PAIR_TEST(one_key_copies_the_dailys_result_with_a_link),
        PLAYER_TEST(with_no_server_the_result_leads_to_the_tower),
        PLAYER_TEST(offline_a_servers_page_leads_to_its_game),
        PLAYER_TEST(a_medal_is_celebrated_counted_once_and_unlocks_a_look),
        PLAYER_TEST(two_presses_in_one_frame_open_progress_and_its_first_course),
        PLAYER_TEST(medals_of_release_0_1_0_count_and_a_friends_do_not),
        PLAYER_TEST(a_joined_device_gets_the_medals_of_the_other_and_keeps_them),
        PAIR_TEST(others_see_a_look_live_and_on_a_stored_ghost_and_it_changes_no_run),
        PLAYER_TEST(a_first_launch_offers_a_lesson_that_leads_to_the_daily),
        PLAYER_TEST(a_finished_lesson_is_retried_against_the_medal_bots),
        PLAYER_TEST(the_lesson_can_be_skipped),
        PLAYER_TEST(each_start_card_says_how_the_runner_moves_and_what_opens_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
