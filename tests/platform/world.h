/* The game's second platform, for tests: whole games and real server cores in one process, with no
 * sockets, child processes or waiting.
 *
 *   world.h     the clock, the servers, and the step that moves everything on
 *   machine.h   one player's computer, which gives a game its GamePlatform
 *   link.h      a connection between the two, which loses and delays
 *   disk.h      a machine's storage, which can fill up
 *
 * Time passes only in world_pass(), and all chance comes from one seed. A server's store has
 * threads, so they are waited for after each call to its core. A test therefore plays out the same
 * way each time, however busy the real machine is. */
#pragma once

#include "game/platform.h"
#include "support/check.h"
#include "support/server/core_server.h"

enum {
    WORLD_DAY = 20820,      /* 2027-01-02; the clock starts at its noon */
    WORLD_FRAME_US = 16667, /* just over a tick */
    WORLD_PATIENCE_US = 120 * G_USEC_PER_SEC
};

typedef struct Machine Machine;
typedef struct FakeLink FakeLink;

typedef struct {
    CoreServer server;
    char address[SERVER_ADDRESS_SIZE]; /* "" if only its own machine can reach it */
    char key[SERVER_KEY_TEXT_SIZE];
    const char *alias; /* a second address, or NULL */
    ServerRoute route; /* as in Welcome */
} WorldServer;

typedef struct {
    int64_t now_us;
    Clock clock; /* the same time. A test may set the date */
    GRand *random;
    /* Arrays of all that there have been. */
    WorldServer **servers;
    Machine **machines;
    FakeLink **links;
    GHashTable *key_files; /* path -> PlayerKey; every machine can read them */
    uint64_t digest;       /* of each message that has arrived, and of when */
} World;

World *world_new(uint32_t seed);
/* Close all games first. */
void world_free(World *world);

/* Moves the clock. Then the servers work, then links and disks, and each game plays one frame. */
void world_pass(World *world, int64_t us);
/* Plays frames for this long. */
void world_wait(World *world, int64_t ms);
/* Plays frames until the condition holds, and fails the test if it does not come to. */
#define WORLD_UNTIL(world, condition)                                                              \
    for (int64_t end_us_ = (world)->now_us + WORLD_PATIENCE_US; !(condition);                      \
         world_pass(world, WORLD_FRAME_US)) {                                                      \
        assert_true((world)->now_us < end_us_);                                                    \
    }

/* With a key of its own, and not yet started: see core_server.h. `address` is "HOST:PORT". */
WorldServer *world_add_server(World *world, const char *address);
/* Each is told of the others' rooms as they are now, as if they shared a database. */
void world_exchange_rooms(WorldServer *const *servers, size_t count);
/* The server that is running there, or NULL. */
WorldServer *world_find_server(const World *world, const char *address);
/* As kill -9: it tells nobody, and saves nothing more. */
void world_kill_server(World *world, WorldServer *server);

void world_fill_random(World *world, void *buffer, size_t size);
