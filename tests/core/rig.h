/* The real core, store and client sessions, joined through memory on a fake clock. */
#pragma once

#include "proto/session.h"
#include "store/moderation.h"
#include "support/check.h"
#include "support/database/test_database.h"
#include "support/pipe.h"
#include "support/server/core_server.h"

enum {
    RIG_TURN_MS = 10,
    RIG_DAY = 20820 /* 2027-01-02; the clock starts at its noon */
};

/* Only ever numbers: nothing here has a socket. */
#define RIG_LOOPBACK ip_address_from_v4(0x7f000001)
#define RIG_SCHOOL ip_address_from_v4(0x0a000001)
#define RIG_HOME ip_address_from_v4(0x0a000002)

typedef struct {
    CoreServer server;
    Transport transport;
    Clock now;
    GRand *random;
    GPtrArray *clients; /* by the number of their connection; all that ever connected */
    bool store_stalled; /* finished jobs are not called back */
} Rig;

typedef struct {
    Message message;
    MessageLists lists;
    Blob *blob;
} Received;

/* A run that a client has been shown. */
typedef struct {
    char name[PROTO_NAME_SIZE];
    GByteArray *spans;
    bool ended;
} Rival;

typedef struct {
    Rig *rig;
    Peer *peer;
    PlayerKey key;
    Session *session;
    Weather weather;
    Pipe up, down;
    bool gone; /* the link is cut, or the server closed it */
    bool deaf; /* it acknowledges nothing */

    GPtrArray *inbox; /* Received, but for news of rivals */
    GPtrArray *rivals;
    Rival *slots[PROTO_MAX_RACERS];
    char stage[COURSE_NAME_SIZE];

    LiveStart start;
    Run *playing;     /* or NULL */
    GByteArray *keys; /* of `playing`, a tick each */
    uint32_t ticks_played;
    int64_t began_ms;
    int speed_percent;
} Client;

/* As cmocka fixtures. The state is the Rig. */
int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

/* A second server on a rig's PostgreSQL database. Tear it down first. */
Rig *rig_new_beside(const Rig *first);

/* Takes effect at once, but for the levels folder. */
void rig_set(Rig *rig, const char *assignment);
/* A clean shutdown, and a start on the same data. */
void rig_restart(Rig *rig);
/* Starts again from what is on disk at this moment. */
void rig_crash(Rig *rig);
/* Only the core is made anew, and the clients are forgotten. */
void rig_renew_core(Rig *rig);

void rig_turn(Rig *rig);
void rig_pass(Rig *rig, int64_t ms);
void rig_moderate(Rig *rig, StoreAct act);
/* Holds the write lock, as another program might, until it is closed. */
Db *rig_lock_database(const Rig *rig);

/* Sends the hello and no more. The key follows from `player`. */
Client *rig_dial(Rig *rig, const char *player, IpAddress address);
/* The key follows from `device`. */
Client *rig_dial_as(Rig *rig, const char *device, Hello hello, IpAddress address);
/* From loopback, and waits for the welcome. */
Client *rig_connect(Rig *rig, const char *player);
/* Connects "Player A", "Player B" and so on. */
void rig_connect_many(Rig *rig, Client **clients, size_t count);

/* For the rig. */
Client *client_new(Rig *rig, const char *device, Hello hello);
void client_speak(Client *client);
void client_listen(Client *client);
void client_free(void *data);

/* The link breaks, and the server notices. */
void client_cut(Client *client);
void client_send_raw(Client *client, const void *data, size_t size);

/* The last such message so far, or NULL. A request of 0 stands for any. */
const Received *client_last(const Client *client, MessageType type, uint32_t request);
/* Lets time pass until there is one. */
const Message *client_await(Client *client, MessageType type, uint32_t request);
const Message *client_ask(Client *client, Message request, MessageType answer);

const Verdict *client_submit(Client *client, const Run *run);
const BoardPage *client_board(Client *client, const char *board);

/* Starts to stream the run's keys as time passes, and finishes it at their end. `start` gets the
 * run's course, and a fresh nonce if it has none. Returns the request. */
uint32_t client_play(Client *client, Run *run, LiveStart start, int speed_percent);
/* Takes over the run that `old` was playing, as a game does on a new connection. */
uint32_t client_resume(Client *client, Client *old);
