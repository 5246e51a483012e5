/* One attempt of a game to reach a server, and the connection that follows. It stands in for
 * common/net, and keeps that code's timing: a handshake takes three round trips, what is lost is
 * sent again, and each end finds out by itself that the other has gone. */
#pragma once

#include "desktop/platform/event_queue.h"
#include "platform/world.h"
#include "support/pipe.h"

/* What each direction is like. */
typedef struct {
    Weather up, down;
} LinkWeather;

struct FakeLink {
    World *world;
    WorldServer *server;        /* NULL if none is running at the address */
    const LinkWeather *weather; /* borrowed */
    IpAddress from;
    PlayerKey player;
    char address[SERVER_ADDRESS_SIZE];       /* for messages to the player */
    char expected_key[SERVER_KEY_TEXT_SIZE]; /* or "" for any */
    const char *share_address;               /* of a host, or NULL */
    EventQueue *events;                      /* NULL once the game's end has closed */

    /* The rest starts as zero. */
    size_t connection; /* its index in the world */
    unsigned number;   /* in `events` */
    Transport transport;
    Pipe up, down;
    unsigned greetings, answers; /* of the handshake, that have arrived */
    Peer *peer;                  /* NULL before the handshake, and after either end has closed */
    const char *closed;          /* once the server's end has closed: what the game will say */
    int64_t started_ms;
    int64_t broken_ms; /* since when nothing passes, for good; or 0 */
};

/* Takes the first group of fields. The world owns the link. */
FakeLink *fake_link_start(FakeLink link);
void fake_link_free(FakeLink *link);

/* The game's end. What it sent before it closed still arrives, unless the network is out. */
void fake_link_send(FakeLink *link, const uint8_t *data, size_t size);
void fake_link_close(FakeLink *link);
bool fake_link_is_open(const FakeLink *link);
unsigned fake_link_round_trip_ms(const FakeLink *link);

/* From now on nothing passes, and neither end is told. */
void fake_link_break(FakeLink *link);

/* Each takes what has arrived at one end. */
void fake_link_step_server(FakeLink *link);
void fake_link_step_game(FakeLink *link);
