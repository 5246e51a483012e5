/* Games without screens on the desktop's platform, in real time, and the real server's program. */
#pragma once

#include "game/online/game.h"
#include "load/server_process.h"

enum {
    DESKTOP_RIG_GAMES = 2
};

typedef struct {
    char *folder;
    ServerProcess server; /* its pid is 0 while it is not running */
    Game games[DESKTOP_RIG_GAMES];
    Course *course;
} DesktopRig;

int desktop_rig_setup(void **state);
int desktop_rig_teardown(void **state);
#define DESKTOP_TEST(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, desktop_rig_setup, desktop_rig_teardown)

/* With its data in a folder of this name. Started again, it keeps its port. */
void desktop_rig_start_server(DesktopRig *rig, const char *data);
void desktop_rig_stop_server(DesktopRig *rig);

/* `name` is also that of the profile's folder. `server` is NULL for solo. */
Game *desktop_rig_open_game(DesktopRig *rig, const char *name, const char *server);
/* The same, and waits until it is connected. */
Game *desktop_rig_join(DesktopRig *rig, const char *name, const char *server);
void desktop_rig_close_game(Game *game);

unsigned desktop_rig_count_journals(const DesktopRig *rig, const char *name);
