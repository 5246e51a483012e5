/* A simulated player's way to a server, over ENet or a WebSocket. It is used as net/client.h is. */
#pragma once

#include "net/client.h"

typedef struct {
    const char *text; /* as it was given; borrowed */
    ServerName name;
    NetAddress udp;
    TcpAddress tcp;
    char host[NET_HOST_SIZE + sizeof ":65535"]; /* for the Host header */
    char path[256];                             /* "" unless it is a WebSocket */
} LoadTarget;

/* Takes HOST[:PORT], or ws://HOST[:PORT]/PATH. May wait for DNS. */
bool load_target_resolve(LoadTarget *target, const char *text, Error **error);

typedef struct LoadConnection LoadConnection;

/* Borrows the target, which gives the config its address and key. `socket` is the one to poll. */
LoadConnection *load_connection_open(const LoadTarget *target, NetClientConfig config,
                                     int64_t now_ms, int *socket, Error **error);

/* A WebSocket is read only if it is said to be readable, or to have failed. */
NetClientState load_connection_receive(LoadConnection *connection, bool is_readable,
                                       int64_t now_ms);
Link load_connection_link(LoadConnection *connection);
/* Returns how long it may be left alone. */
int load_connection_flush(LoadConnection *connection);
/* Why it is NET_CLOSED or NET_WRONG_KEY. */
const char *load_connection_problem(const LoadConnection *connection);

void load_connection_close(LoadConnection *connection);
