/* Games without screens in a world in memory, and a server for them to talk to. */
#pragma once

#include "game.h"
#include "platform/machine.h"

#define RIG_ADDRESS "club.test:4000"

enum {
    RIG_GAMES = 6
};

typedef struct {
    World *world;
    WorldServer *club; /* running at RIG_ADDRESS */
    /* Each machine keeps its game's place, whether or not that is open. */
    Machine *machines[RIG_GAMES];
    Game games[RIG_GAMES];
    const char *names[RIG_GAMES];
    Course *course;
} Rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
#define RIG_UNTIL(rig, condition) WORLD_UNTIL((rig)->world, condition)

/* Each name has a machine of its own. `server` is NULL for solo. */
Game *rig_open_game(Rig *rig, const char *name, const char *server);
/* The same, and waits until it is connected. */
Game *rig_join(Rig *rig, const char *name, const char *server);
void rig_close_game(Rig *rig, Game *game);

Machine *rig_machine(const Rig *rig, const Game *game);
size_t rig_count_journals(const Rig *rig, const Game *game);
