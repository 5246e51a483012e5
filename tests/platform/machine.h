/* A player's computer: a disk, a key, a place on the network and a solo server, which all outlive
 * the games that run on it, one at a time. */
#pragma once

#include "platform/disk.h"
#include "platform/link.h"

enum {
    MACHINE_JOB_US = 100000 /* that each background job takes */
};

typedef struct MachineJob MachineJob;

struct Machine {
    World *world;
    FakeDisk disk;
    /* A test may change these five. */
    DeviceKind kind;     /* of the next game. The storage of a browser or a phone may be cleared */
    LinkWeather weather; /* to all but its own server */
    bool lacks_solo_server;
    bool lacks_network; /* for the next game, as on a static host */
    int clock_percent;  /* how fast its monotonic clock runs */

    int64_t now_us;
    uint32_t ip;
    PlayerKey identity;
    GHashTable *known_keys; /* a server's address -> the key that it showed first */
    char clipboard[2 * PROTO_URL_SIZE];
    WorldServer *solo; /* NULL until it is first used */

    /* Of the game that is running. */
    GamePlatform platform;
    void (*play_frame)(void *game);
    void *game;
    EventQueue *events;
    FakeLink *link;   /* or NULL */
    MachineJob *jobs; /* an array */
    bool is_killed;
};

/* On a perfect network. The world owns it. */
Machine *machine_new(World *world);

/* The platform for a new game. Each step of the world calls `play_frame`, until machine_close(). */
GamePlatform *machine_open(Machine *machine, void (*play_frame)(void *game), void *game);
/* As kill -9: nothing that the game does from now on has any effect. Free it, and then close. */
void machine_kill(Machine *machine);
/* Free the game first. */
void machine_close(Machine *machine);

/* Makes both directions alike. */
void machine_set_weather(Machine *machine, Weather weather);
/* Nothing that is sent in the next so many milliseconds gets through, either way. */
void machine_start_outage(Machine *machine, int64_t ms);
/* As a router that restarts: the link is dead, and the next comes from another address. */
void machine_change_address(Machine *machine);

/* For the world. */
void machine_step(Machine *machine, int64_t us);
void machine_free(Machine *machine);
