/* A server's end of the network: ENet, the encrypted channel and the login, behind whole messages.
 *
 * Nothing here waits. The owner's loop polls net_server_socket() for at most net_server_wait_ms(),
 * then calls net_server_receive(), does its own work, and calls net_server_flush(). Times are
 * monotonic milliseconds. One thread. */
#pragma once

#include "net/address.h"

enum {
    NET_MAX_PEERS = 4095
};

/* A slot in the low 16 bits and a generation above, so an id never means a later connection. Calls
 * with the id of one that is gone do nothing. Never 0. */
typedef uint64_t PeerId;

static inline size_t peer_slot(PeerId peer) {
    return peer & 0xffff;
}

/* Called only from within net_server_receive(). They may send and close. */
typedef struct {
    void *context;
    /* Asked before an address gets a slot, once its cookie has proved it real. May be NULL. */
    bool (*admit)(void *context, uint32_t ip);
    /* The peer has proved that it holds this key. */
    void (*joined)(void *context, PeerId peer, uint32_t ip, const PlayerKey *key);
    void (*received)(void *context, PeerId peer, const uint8_t *data, size_t size);
    /* Once for each that joined, unless net_server_close() was called for it. */
    void (*left)(void *context, PeerId peer);
} NetHandler;

typedef struct {
    NetAddress listen; /* port 0 picks a free one */
    KeyPair key;
    size_t max_peers;    /* up to NET_MAX_PEERS */
    size_t max_per_ip;   /* connections in any state; 0 for no limit */
    bool limit_loopback; /* apply max_per_ip to loopback addresses too */
    size_t max_backlog;  /* bytes: a peer that lets more pile up is dropped */
    NetHandler handler;
} NetServerConfig;

typedef struct {
    size_t peers;  /* in any state */
    size_t memory; /* bytes that ENet holds, in this process */
    uint64_t datagrams_in, bytes_in, bytes_out;
    uint64_t datagrams_dropped; /* junk, or not admitted */
    uint64_t logins, logins_failed;
} NetServerStats;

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
