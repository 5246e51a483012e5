/* Reporting to a server's moderators, and hearing of a ban. */
#include "page_checks.h"
#include "store/moderation.h"
#include "store/reports.h"

static const char address[] = "club.example:24816";

typedef struct {
    World *world;
    CoreServer *server;
    Player *ada, *bo;
} Club;

/* Ada has a run on classic:1, and Bo is on the title screen. */
static int club_set_up(void **state) {
    Club *club = *state = g_new(Club, 1);
    club->world = world_new(1);
    club->server = &world_add_server(club->world, address)->server;
    core_server_start(club->server);
    club->ada = player_new(club->world);
    club->bo = player_new(club->world);
    club->ada->command = (CommandLine){.server = address, .name = "Ada"};
    club->bo->command = (CommandLine){.server = address, .name = "Bo"};
    player_start(club->ada, "classic:1");
    player_climb(club->ada, 5, 2);
    player_wait_until(club->ada, player_has_saved_all);
    player_start(club->bo, NULL);
    world_wait(club->world, 2000);
    return 0;
}

static int club_tear_down(void **state) {
    Club *club = *state;
    player_free(club->ada);
    player_free(club->bo);
    world_free(club->world);
    g_free(club);
    return 0;
}

static void assert_only_report(const Club *club, ReportReason reason) {
    AUTO(StoreReader) reader = store_reader_new(club->server->store, NULL);
    g_autoptr(GArray) reports = store_reports(reader, NULL);
    assert_int_equal(reports->len, 1);
    const StoreReport *report = &g_array_index(reports, StoreReport, 0);
    assert_int_equal(report->report.reason, reason);
    assert_string_equal(report->report.name, "Ada");
    assert_string_equal(report->reporter, "Bo");
}

static void a_run_is_reported_from_its_leaderboard(void **state) {
    Club *club = *state;
    Player *bo = club->bo;
    AUTO(Course) course = course_ref(player_race(club->ada)->attempt.run->course);
    player_set_display(bo, DISPLAY_PORTRAIT);
    board_screen_open(player_screen(bo), course_choice_of(course));
    player_wait_for(bo, "Ada");
    player_photograph(bo, "board-shared");
    assert_page_is_sound(bo, "board-shared");
    player_tap(bo, SCANCODE_T);
    assert_screen(bo, "Report");
    player_click(bo, "The run is a copy");
    player_wait_for(bo, "Reported.");
    assert_screen(bo, "Leaderboard");
    assert_only_report(club, REPORT_COPIED);
}

static void a_name_is_reported_by_typing_it(void **state) {
    Club *club = *state;
    friends_screen_open(player_screen(club->bo));
    assert_page_is_sound(club->bo, "friends-joined");
    const char *const tries[][2] = {{"Nobody", "no such player"}, {"ada", "Reported."}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        player_click(club->bo, "Report a name");
        player_type(club->bo, tries[i][0]);
        assert_null(player_sees(club->bo, "The run is"));
        player_click(club->bo, "The name is offensive");
        player_wait_for(club->bo, tries[i][1]);
    }
    assert_only_report(club, REPORT_NAME);
}

static void a_banned_player_is_told_why_and_comes_back_when_it_ends(void **state) {
    Club *club = *state;
    StoreAct ban = {ACT_BAN, .name = "Bo", .reason = "macros",
                    .ends_at = clock_unix_seconds(club->world->clock) + 5};
    assert_true(store_moderate(club->server->store, &ban, NULL));
    player_wait_for(club->bo, "macros");
    assert_sees(club->bo, "UTC");
    player_photograph(club->bo, "banned");
    player_wait_for(club->bo, "Connected to");
}

int main(void) {
#define CLUB_TEST(name) cmocka_unit_test_setup_teardown(name, club_set_up, club_tear_down)
    const struct CMUnitTest tests[] = {
        CLUB_TEST(a_run_is_reported_from_its_leaderboard),
        CLUB_TEST(a_name_is_reported_by_typing_it),
        CLUB_TEST(a_banned_player_is_told_why_and_comes_back_when_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
