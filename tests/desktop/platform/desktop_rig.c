#include "desktop_rig.h"

#include "desktop/platform/desktop.h"
#include "support/scratch.h"

#include <signal.h>

enum {
    FRAME_US = 4000
};

int desktop_rig_setup(void **state) {
    DesktopRig *rig = *state = memory_new(DesktopRig, 1);
    rig->folder = scratch_new();
    rig->course = course_new_climb(MODE_CLASSIC, 7);
    return 0;
}

int desktop_rig_teardown(void **state) {
    AUTO_FREE DesktopRig *rig = *state;
    for (size_t i = 0; i < DESKTOP_RIG_GAMES; i++) {
        desktop_rig_close_game(&rig->games[i]);
    }
    if (rig->server.pid) {
        desktop_rig_stop_server(rig);
    }
    course_unref(rig->course);
    scratch_free(rig->folder);
    return 0;
}

void desktop_rig_start_server(DesktopRig *rig, const char *data) {
    AUTO_FREE char *path = g_build_filename(rig->folder, data, NULL);
    rig->server = server_process_start(path, rig->server.address.port, NULL);
}

void desktop_rig_stop_server(DesktopRig *rig) {
    server_process_stop(&rig->server, SIGTERM);
    rig->server.pid = 0;
}

static void pass_frame(void *context) {
    DesktopRig *rig = context;
    g_usleep(FRAME_US);
    for (size_t i = 0; i < DESKTOP_RIG_GAMES; i++) {
        if (rig->games[i].platform) {
            game_play_frame(&rig->games[i]);
        }
    }
}

Game *desktop_rig_open_game(DesktopRig *rig, const char *name, const char *server) {
    Game *game = rig->games;
    while (game->platform) {
        assert_true(++game < rig->games + DESKTOP_RIG_GAMES);
    }
    AUTO_FREE char *folder = g_build_filename(rig->folder, name, NULL);
    DesktopConfig config = {folder, SERVER_PROGRAM, .host_address = "127.0.0.1:0"};
    *game = (Game){desktop_open(&config, NULL), pass_frame, .rig = rig};
    game_start(game, name, server);
    return game;
}

Game *desktop_rig_join(DesktopRig *rig, const char *name, const char *server) {
    return game_await_connection(desktop_rig_open_game(rig, name, server));
}

void desktop_rig_close_game(Game *game) {
    GamePlatform *platform = game->platform;
    game_clear(game);
    RELEASE(platform, desktop_close);
}

unsigned desktop_rig_count_journals(const DesktopRig *rig, const char *name) {
    AUTO_FREE char *path = g_build_filename(rig->folder, name, "journal", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    unsigned count = 0;
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        count += g_str_has_suffix(file, ".journal") ? 1 : 0;
    }
    return count;
}
