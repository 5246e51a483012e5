/* A server's end of players' WebSockets: the login, pings and limits, behind whole messages.
 *
 * The web site does the HTTP, and hands each socket over. From there this is used as net/server.h
 * is: nothing waits, and times are monotonic milliseconds. One thread, except where it says. */
#pragma once

#include "net/connection_table.h"
#include "net/handler.h"
#include "net/keys.h"

#define WS_TOO_MANY "The server has had too many connections from your address; try again later."

enum {
    WS_MAX_PEERS = 65535,
    WS_SPARE_SOCKETS = 64, /* over `max_peers`, for newcomers who are yet to be admitted */
    WS_PING_MS = 2000,     /* a peer that is silent this long is pinged, */
    WS_PONG_MS = 4000,     /* and has this long to answer */
    WS_SMALL_MEMORY = 2048 /* what a peer may hold, however much the others do */
};

typedef struct {
    uint8_t public_key[KEY_SIZE];
    size_t max_peers;             /* up to WS_MAX_PEERS; each takes a descriptor */
    ConnectionTable *connections; /* borrowed */
    size_t max_backlog;           /* bytes: a peer that lets more pile up is dropped */
    size_t max_memory; /* bytes for all peers' messages; past it, the one that holds most goes */
    NetHandler handler;
} WsServerConfig;

typedef struct WsServer WsServer;

WsServer *ws_server_new(const WsServerConfig *config, Error **error);
/* Takes over a non-blocking socket whose upgrade has been answered. Any thread. */
void ws_server_adopt(WsServer *server, int socket, IpAddress address);
/* Tells such a socket why it is not taken, in one sentence, and closes it. Any thread. */
void ws_server_refuse(WsServer *server, int socket, uint16_t code, const char *reason);

/* A descriptor to poll, for at most ws_server_wait_ms(). */
int ws_server_poller(const WsServer *server);
int ws_server_wait_ms(const WsServer *server);
NetServerStats ws_server_stats(const WsServer *server);

/* Takes newcomers and a bounded batch of reads, and keeps the deadlines. */
void ws_server_receive(WsServer *server, int64_t now_ms);
/* Writes what was sent, with one system call for each peer. */
void ws_server_flush(WsServer *server);

/* One message, of 1 to PROTO_MAX_MESSAGE bytes. */
void ws_server_send(WsServer *server, PeerId id, const uint8_t *data, size_t size);
/* Bytes sent that the socket has not yet taken. It takes little more than is on the wire. */
size_t ws_server_backlog(const WsServer *server, PeerId id);
/* Delivers what was sent, for up to two seconds, and ignores the peer from now on. */
void ws_server_close(WsServer *server, PeerId id);

/* Closes every socket, with no calls to the handler. To be sure of delivery, close each peer first
 * and serve until there are none. */
void ws_server_free(WsServer *server);
