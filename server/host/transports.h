/* The two ways in for players, ENet and the WebSocket, joined to one core under one set of limits.
 * Times are monotonic milliseconds. One thread. */
#pragma once

#include "core/core.h"
#include "host/settings.h"
#include "net/server.h"
#include "websocket/server.h"

/* What passes between one transport and the core. */
typedef struct {
    Core *const *core;
    Transport transport;
    Peer **peers; /* the core's, by their slot in the transport */
} CoreBridge;

typedef struct {
    Core *core; /* set by the owner; while it is NULL, nobody is admitted */
    ConnectionTable *connections;
    NetServer *udp;
    WsServer *sockets;
    CoreBridge udp_bridge, socket_bridge;
} Transports;

/* They must start zeroed, and then stay where they are. Close them even on failure. */
bool transports_open(Transports *transports, const ServerSettings *settings, NetAddress listen,
                     const KeyPair *key, Error **error);

void transports_receive(Transports *transports, int64_t now_ms);
void transports_flush(Transports *transports);
int transports_wait_ms(const Transports *transports);
size_t transports_count_peers(const Transports *transports);
void transports_report(const Transports *transports, Monitor *monitor);

/* Gives peers a moment to hear what they were last sent. Stop the web site first. */
void transports_close(Transports *transports);
