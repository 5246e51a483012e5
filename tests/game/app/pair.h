/* Two players: Ada, who is hosting, and Bo, whose game is not started. */
#pragma once

#include "player.h"

typedef struct {
    World *world;
    Player *host, *guest;
    char *address;
} Pair;

int pair_set_up(void **state);
int pair_tear_down(void **state);
#define PAIR_TEST(name) cmocka_unit_test_setup_teardown(name, pair_set_up, pair_tear_down)

void pair_start_hosting(Player *host);
/* Starts the guest's game on the host's server. `course` may be NULL. */
void pair_join(const Pair *pair, const char *course);
/* The host makes a room, and the guest starts and joins it. */
void pair_meet_in_a_room(const Pair *pair);
/* Puts so many strangers on a course's board. The first is the worst. */
void pair_fill_board(const Pair *pair, const char *name, unsigned count);
