/* A server's end of the network: ENet, the encrypted channel and the login, behind whole messages.
 *
 * Nothing here waits. The owner's loop polls net_server_socket() for at most net_server_wait_ms(),
 * then calls net_server_receive(), does its own work, and calls net_server_flush(). Times are
 * monotonic milliseconds. One thread. */
#pragma once

#include "net/address.h"
#include "net/connection_table.h"
#include "net/handler.h"

enum {
    NET_MAX_PEERS = 4095
};

typedef struct {
    NetAddress listen; /* port 0 picks a free one */
    KeyPair key;
    size_t max_peers;             /* up to NET_MAX_PEERS */
    ConnectionTable *connections; /* borrowed */
    size_t max_backlog;           /* bytes: a peer that lets more pile up is dropped */
    NetHandler handler;
} NetServerConfig;

typedef struct NetServer NetServer;

NetServer *net_server_new(const NetServerConfig *config, Error **error);
/* With the port that it really has. */
NetAddress net_server_address(const NetServer *server);
int net_server_socket(const NetServer *server);
int net_server_wait_ms(const NetServer *server);
NetServerStats net_server_stats(const NetServer *server);

/* Takes a bounded batch of datagrams, and keeps the deadlines. */
void net_server_receive(NetServer *server, int64_t now_ms);
/* Puts what was sent on the wire, in as few datagrams as it fits. */
void net_server_flush(NetServer *server);

/* One message, of 1 to PROTO_MAX_MESSAGE bytes. */
void net_server_send(NetServer *server, PeerId peer, const uint8_t *data, size_t size);
/* Bytes sent that the peer has not yet acknowledged. */
size_t net_server_backlog(const NetServer *server, PeerId peer);
/* Delivers what was sent, for up to two seconds, and ignores the peer from now on. */
void net_server_close(NetServer *server, PeerId peer);

/* Sends what is pending once and tells every peer that the server is gone, with no calls to the
 * handler. To be sure of delivery, close each peer first and serve until there are none. */
void net_server_free(NetServer *server);
DEFINE_AUTO(NetServer, net_server_free)
