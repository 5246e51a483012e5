/* A tournament as all its users meet it: real games, the site, and the `admin` commands. */
#include "admin/admin.h"
#include "os/json.h"
#include "page_checks.h"
#include "web/site/site.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define ADDRESS "club.example:24816"
#define START "2027-01-02T12:02:00Z" /* the world's clock starts two minutes before */
#define END "2027-01-02T13:00:00Z"

enum {
    ADA,
    BO,
    CHEAT,
    PLAYERS,
    END_MS = 13 * HOUR_MS
};

typedef struct {
    World *world;
    WorldServer *host;
    Player *players[PLAYERS];
} Club;

/* Returns what the command printed. */
static char *admin(const Club *club, const char *words) {
    const CoreServer *server = &club->host->server;
    AUTO_FREE char *line = text_format("admin --data '%s' %s", server->folder, words);
    AUTO_FREE char *path = g_build_filename(server->folder, "printed", NULL);
    g_auto(GStrv) argv = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    AdminServer served = {.store = server->store};
    LocalListener *listener = admin_listen(server->folder, &served, NULL);
    fflush(stdout);
    int usual = dup(STDOUT_FILENO);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDOUT_FILENO);
    int status = admin_main(argv);
    dup2(usual, STDOUT_FILENO);
    close(usual);
    close(file);
    local_socket_stop(listener);
    assert_int_equal(status, 0);
    world_wait(club->world, 100);
    char *printed = NULL;
    assert_true(g_file_get_contents(path, &printed, NULL, NULL));
    return printed;
}

static json_t *ask_site(const Club *club, const char *path) {
    const CoreServer *server = &club->host->server;
    WebSources sources = {&server->settings->web, &server->settings->policy, .store = server->store,
                          .monitor = server->monitor, .catalog = server->catalog};
    AUTO(Site) site = site_new(&sources);
    AUTO(StoreReader) reader = store_reader_new(server->store, NULL);
    AUTO_CLEAR(HttpResponse) response =
        site_answer(site, reader, &(HttpRequest){"GET", .target = path});
    assert_int_equal(response.status, MHD_HTTP_OK);
    return json_loadb((const char *)response.body->data, response.body->size, 0, NULL);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static int number_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

/* `expected` is as "Ada 570". The game has to be on the event's screen. */
static void assert_all_agree(const Club *club, const char *phase, const char *const *expected) {
    AUTO(json_t) page = ask_site(club, "/api/events/cup");
    AUTO_FREE char *csv = admin(club, "export event:cup");
    AUTO_FREE char *lines = admin(club, "export event:cup --json");
    g_auto(GStrv) csv_rows = g_strsplit(g_strchomp(csv), "\n", 0);
    g_auto(GStrv) json_rows = g_strsplit(g_strchomp(lines), "\n", 0);
    guint count = g_strv_length((char **)expected);
    assert_string_equal(text_at(page, "phase"), phase);
    assert_int_equal(number_at(page, "total"), count);
    assert_true(g_strv_length(csv_rows) == count + 1 && g_strv_length(json_rows) == count);

    Player *player = club->players[ADA];
    player_click(player, "Standings");
    player_wait_for(player, "Ada");
    assert_int_equal(screen_top(player_screen(player)->stack)->table.count, count);
    for (guint i = 0; i < count; i++) {
        json_t *entry = json_array_get(json_object_get(page, "entries"), i);
        const char *name = text_at(entry, "name");
        AUTO_FREE char *points = text_format("%d", number_at(entry, "points"));
        AUTO_FREE char *told = text_format("%s %s", name, points);
        assert_string_equal(told, expected[i]);
        AUTO(json_t) exported = json_loads(json_rows[i], 0, NULL);
        assert_true(json_equal(exported, entry));
        AUTO_FREE char *start = text_format("%u,\"%s\",%s,", i + 1, name, points);
        assert_true(text_starts_with(csv_rows[i + 1], start));
        float row_y = player_sees(player, name)->rect.y;
        assert_float_equal(player_sees(player, points)->rect.y, row_y, 4);
    }
    player_click(player, "Back");
}

static void open_event(Player *player) {
    screen_close_above(player_screen(player)->stack->open[0]);
    player_wait_for(player, "Ends in");
    player_click(player, "Winter Cup");
    player_wait_for(player, "Board");
}

/* Each has a bot of their own, or they would be refused as copies. */
static void play(Player *player, unsigned seconds) {
    player_climb(player, (unsigned)(7 + player->command.name[0] - 'A'), seconds);
}

static void climb(Player *player, const char *course, unsigned seconds, const char *told) {
    open_event(player);
    player_click(player, course);
    play(player, seconds);
    player_wait_for(player, told);
}

static void skip_to(const Club *club, int64_t ms_of_day) {
    int64_t ms = (int64_t)WORLD_DAY * DAY_MS + ms_of_day - club->world->clock.unix_ms;
    assert_true(ms > 0);
    world_pass(club->world, 1000 * ms);
    world_wait(club->world, 100);
}

static void announce(Club *club) {
    free(admin(club, "event create cup --title 'Winter Cup' --course classic:1 --course classic:2 "
                     "--course classic:thaw --from " START " --until " END
                     " --secret --live-only --hold 1"));
    Player *ada = club->players[ADA];
    player_wait_for(ada, "Starts in 1 min 5");
    player_click(ada, "Winter Cup");
    player_wait_for(ada, "Secret until the start");
    assert_null(player_sees(ada, "Classic"));

    /* Bo has guessed a course, and has his longest climb of all before the start. */
    Player *bo = club->players[BO];
    player_start(bo, "classic:1");
    play(bo, 14);
    player_wait_for(bo, "on the board");
    skip_to(club, 12 * HOUR_MS + 2 * MINUTE_MS);
    player_wait_for(ada, "Classic “thaw”");
}

static void compete(Club *club) {
    Player *ada = club->players[ADA];
    Player *bo = club->players[BO];
    climb(ada, "Classic 1", 7, "Winter Cup: rank 1 of 1");
    climb(bo, "Classic 1", 4, "Winter Cup: rank 2 of 2");
    const GhostSet *ghosts = &player_race(bo)->recorded;
    assert_string_equal(ghosts->ghosts[arrlenu(ghosts->ghosts) - 1]->name, "Ada");
    climb(club->players[CHEAT], "Classic 1", 11, "Winter Cup: rank 1 of 3");

    world_kill_server(club->world, club->host);
    core_server_start(&club->host->server);
    world_wait(club->world, 20 * SECOND_MS);
    climb(bo, "Classic 2", 7, "Winter Cup: rank 1 of 1");
    climb(ada, "Classic 2", 4, "Winter Cup: rank 2 of 2");
    climb(ada, "Classic “thaw”", 8, "Winter Cup: rank 1 of 1");

    /* Bo's last climb would pass Ada's, but only its first four seconds are in time. */
    open_event(bo);
    player_click(bo, "Classic “thaw”");
    skip_to(club, END_MS - 4 * SECOND_MS);
    play(bo, 14);
    player_wait_for(bo, "Winter Cup is over");
    player_tap(bo, SCANCODE_R);
    play(bo, 16);
    player_wait_for(bo, "Winter Cup is over");
}

/* Does this to each result that is held, whose player has that name or, with NULL, any. */
static void judge_held(const Club *club, const char *name, const char *verb) {
    AUTO_FREE char *held = admin(club, "event held cup --json");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(held), "\n", 0);
    for (char **line = lines; *line; line++) {
        AUTO(json_t) row = json_loads(*line, 0, NULL);
        AUTO_FREE char *command = text_format("%s %s", verb, text_at(row, "run"));
        if (!name || g_str_equal(name, text_at(row, "name"))) {
            free(admin(club, command));
        }
    }
}

static void a_tournament_ends_the_same_in_the_game_on_the_site_and_in_the_export(void **state) {
    (void)state;
    Club club = {.world = world_new(1)};
    club.host = world_add_server(club.world, ADDRESS);
    core_server_start(&club.host->server);
    const char *names[PLAYERS] = {"Ada", "Bo", "Cheat"};
    for (size_t i = 0; i < PLAYERS; i++) {
        club.players[i] = player_new(club.world);
        club.players[i]->command =
            (CommandLine){.name = (char *)names[i], .server = (char *)ADDRESS};
        player_start(club.players[i], NULL);
    }
    announce(&club);
    compete(&club);

    Player *ada = club.players[ADA];
    screen_close_above(player_screen(ada)->stack->open[0]);
    player_click(ada, "Events");
    player_wait_for(ada, "awaits a moderator");
    player_click(ada, "Winter Cup");
    player_wait_for(ada, "Standings");
    assert_all_agree(&club, "held", (const char *[]){"Ada 540", "Bo 520", "Cheat 200", NULL});
    judge_held(&club, "Cheat", "remove");
    judge_held(&club, NULL, "release");
    player_wait_for(ada, "Final results");
    assert_all_agree(&club, "final", (const char *[]){"Ada 570", "Bo 540", NULL});

    for (size_t i = 0; i < PLAYERS; i++) {
        player_free(club.players[i]);
    }
    world_free(club.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tournament_ends_the_same_in_the_game_on_the_site_and_in_the_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
