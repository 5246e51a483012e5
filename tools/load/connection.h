/* A simulated player's way to a server, over ENet or a WebSocket. It is used as net/client.h is. */
#pragma once

#include "load/socket_client.h"

typedef struct {
    const char *text; /* as it was given; borrowed */
    bool is_socket;
    SocketUrl url;
    ServerName name;
    NetAddress address;
} LoadTarget;

/* Takes HOST[:PORT], or a ws:// URL. May wait for DNS. */
bool load_target_resolve(LoadTarget *target, const char *text, Error **error);

/* One of the two is set while it is open. */
typedef struct {
    NetClient *udp;
    SocketClient *socket;
} LoadConnection;

/* Borrows the target, which gives the config its address and key. Returns its socket, or -1. */
int load_connection_open(LoadConnection *connection, const LoadTarget *target,
                         NetClientConfig config, int64_t now_ms, Error **error);
bool load_connection_is_open(const LoadConnection *connection);

NetClientState load_connection_receive(LoadConnection *connection, bool is_readable,
                                       int64_t now_ms);
Link load_connection_link(LoadConnection *connection);
/* Returns how long it may be left alone. */
int load_connection_flush(LoadConnection *connection);
/* Why it is NET_CLOSED or NET_WRONG_KEY. */
const char *load_connection_problem(const LoadConnection *connection);

void load_connection_close(LoadConnection *connection);
