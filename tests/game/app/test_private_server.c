/* What an operator's settings show in the game: invitations, the message of the day and the
 * featured course. */
#include "page_checks.h"
#include "store/invites.h"

#include <string.h>

#define CODE "7K3M-Q9ZD-0000-ABCD"

static const char address[] = "club.example:24816";

typedef struct {
    World *world;
    CoreServer *server;
    Player *ada, *bo;
} Club;

static int club_set_up(void **state) {
    Club *club = *state = g_new(Club, 1);
    club->world = world_new(1);
    club->server = &world_add_server(club->world, address)->server;
    core_server_set(club->server, "server.access=invite");
    core_server_set(club->server, "server.name=Summit");
    core_server_start(club->server);
    StoreInvite invite = {CODE, .expires_at = clock_unix_seconds(club->world->clock) + 3600};
    assert_true(store_add_invite(club->server->store, &invite, NULL));
    club->ada = player_new(club->world);
    club->bo = player_new(club->world);
    club->ada->command = (CommandLine){.server = address, .name = "Ada", .invite = CODE};
    club->bo->command.server = address;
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

static void a_stranger_is_asked_for_a_code_until_one_works(void **state) {
    Player *bo = ((Club *)*state)->bo;
    player_start(bo, NULL);
    player_wait_for(bo, "A private server");
    assert_null(player_sees(bo, "Summit"));
    player_photograph(bo, "invitation");
    player_type(bo, "0000-0000-0000-0000");
    player_wait_for(bo, "That code did not work");
    player_type(bo, "https://club.example/play?invite=" CODE "#udp=24816");
    player_wait_for(bo, "on Summit");
    player_start(bo, NULL);
    player_wait_for(bo, "on Summit");
}

static void one_who_declines_is_not_asked_at_each_retry(void **state) {
    Club *club = *state;
    player_start(club->bo, NULL);
    player_wait_for(club->bo, "A private server");
    player_click(club->bo, "Cancel");
    world_wait(club->world, 5000);
    assert_screen(club->bo, "Title");
}

static void an_invitation_ends_at_its_second(void **state) {
    Club *club = *state;
    club->world->clock.unix_ms += HOUR_MS;
    player_start(club->ada, NULL);
    player_wait_for(club->ada, "That code did not work");
}

static void a_players_own_code_lets_their_next_device_in_once(void **state) {
    Club *club = *state;
    player_start(club->ada, NULL);
    player_wait_for(club->ada, "Ada · on Summit");
    player_click(club->ada, "Settings");
    player_click(club->ada, "Devices");
    player_wait_for(club->ada, "There is no password");
    player_click(club->ada, "Add a device");
    player_wait_for(club->ada, "become");
    AUTO_FREE char *code = g_strdup(device_client_view(club->ada->services->online->devices)->code);

    player_start(club->bo, NULL);
    player_wait_for(club->bo, "A private server");
    player_type(club->bo, code);
    player_wait_for(club->bo, "Ada · on Summit");

    Player *third = player_new(club->world);
    third->command = (CommandLine){.server = address, .invite = code};
    player_start(third, NULL);
    player_wait_for(third, "That code did not work");
    player_free(third);
}

static void reload(Club *club, const char *assignment) {
    core_server_set(club->server, assignment);
    core_reload(club->server->core, club->server->local_site, club->server->remote_site);
}

static void the_message_and_the_featured_course_follow_a_reload(void **state) {
    Club *club = *state;
    Player *ada = club->ada;
    player_start(ada, NULL);
    player_wait_for(ada, "on Summit");
    reload(club, "server.featured=level:cave");
    player_wait_for(ada, "Featured");
    reload(club,
           "server.motd=The cup starts on Saturday at six, and the finals are on Sunday. Bring a "
           "friend, a pad if you have one, and patience for the last tunnel.");
    player_wait_for(ada, "The cup starts");
    world_wait(club->world, 12000);

    const Display displays[] = {DISPLAY_LAPTOP, DISPLAY_LANDSCAPE, DISPLAY_PORTRAIT};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(ada, displays[i]);
        assert_page_is_sound(ada, "title-featured");
        player_photograph(ada, "title-featured");
    }
    player_touch_control(ada, "Message");
    assert_page_is_sound(ada, "message-of-the-day");
    assert_sees(ada, "last tunnel");
    player_photograph(ada, "message-of-the-day");
    player_touch_control(ada, "OK");
    player_touch_control(ada, "Featured");
    assert_string_equal(player_race(ada)->plan.choice.course->name, "level:cave");
}

#define CLUB_TEST(name) cmocka_unit_test_setup_teardown(name, club_set_up, club_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CLUB_TEST(a_stranger_is_asked_for_a_code_until_one_works),
        CLUB_TEST(one_who_declines_is_not_asked_at_each_retry),
        CLUB_TEST(an_invitation_ends_at_its_second),
        CLUB_TEST(a_players_own_code_lets_their_next_device_in_once),
        CLUB_TEST(the_message_and_the_featured_course_follow_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
