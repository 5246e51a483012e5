/* A server that echoes messages, and its clients, on loopback sockets in one thread. Their
 * deadlines follow a clock that the test can set forward. */
#pragma once

#include "net/client.h"
#include "net/server.h"
#include "support/check.h"

enum {
    LOOPBACK_IP = 0x7f000001,
    LOOPBACK_CLIENTS = 4
};

typedef struct {
    NetServerConfig config;
    ConnectionLimits limits;
    NetServer *server;
    uint32_t target_ip; /* where clients look for it */
    NetClient *clients[LOOPBACK_CLIENTS];
    NetClientState states[LOOPBACK_CLIENTS];
    int64_t skipped_ms;

    bool admits;
    unsigned asked, joined, left;
    PeerId peer; /* the last to join */
    PlayerKey key;
    size_t echoed_bytes; /* that came back to any client */
} Loopback;

/* The server is not yet started, so that its config can be changed. */
int loopback_setup(void **state);
int loopback_teardown(void **state);
#define LOOPBACK_TEST(test) cmocka_unit_test_setup_teardown(test, loopback_setup, loopback_teardown)

/* Started again, it keeps its port. */
void loopback_start(Loopback *net);
/* Waits until that client is no longer connecting. */
NetClientState loopback_connect(Loopback *net, size_t client, const Fingerprint *expected);
void loopback_send(Loopback *net, size_t client, size_t size);

int64_t loopback_now_ms(const Loopback *net);
void loopback_turn(Loopback *net);

#define LOOPBACK_UNTIL(net, condition)                                                             \
    for (int turns = 0; !(condition); turns++) {                                                   \
        assert_true(turns < 30000);                                                                \
        loopback_turn(net);                                                                        \
    }
