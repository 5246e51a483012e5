/* A WebSocket server that echoes messages, and its clients, on socket pairs and a fake clock. */
#pragma once

#include "proto/bounds.h"
#include "proto/socket_login.h"
#include "support/check.h"
#include "websocket/server.h"
#include "websocket/stream.h"

enum {
    SOCKET_RIG_CLIENTS = 12,
    SOCKET_RIG_BACKLOG = 256 << 10
};

typedef struct {
    WsStream stream;
    bool is_deaf; /* it reads nothing */
    unsigned messages;
    GByteArray *last;
    PeerId peer;
} RigClient;

typedef struct {
    WsServerConfig config;
    ConnectionLimits limits;
    WsServer *server; /* made at the first connection, so that its config can be changed */
    RigClient clients[SOCKET_RIG_CLIENTS];
    size_t count;
    int64_t now_ms;

    bool admits;
    unsigned joined, left;
    PeerId peer; /* the last to join */
    PlayerKey key;
} SocketRig;

/* As cmocka fixtures. The state is the SocketRig. */
int socket_rig_setup(void **state);
int socket_rig_teardown(void **state);
#define SOCKET_TEST(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, socket_rig_setup, socket_rig_teardown)

/* The client has then had its challenge, or its refusal. */
RigClient *socket_rig_dial(SocketRig *rig, const char *address);
void socket_rig_sign(const RigClient *client, uint8_t login[SOCKET_LOGIN_SIZE]);
/* Logs in too, unless it is refused. */
RigClient *socket_rig_join(SocketRig *rig, const char *address);

/* Lets all that is on its way arrive and be answered. */
void socket_rig_settle(SocketRig *rig);
void socket_rig_pass(SocketRig *rig, int64_t ms);
