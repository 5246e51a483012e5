/* A server's UDP port: one ENet host for each address of this machine that players use.
 *
 * An answer must leave from the address that the question came to, or the client and its router
 * drop it. ENet cannot choose that address, but a socket that is bound to it does. So on 0.0.0.0 a
 * wildcard socket hears the first probe at each address, and a host is then opened there. Times are
 * monotonic milliseconds. One thread. */
#pragma once

#include "net/server.h"
#include "net/udp_host.h"

enum {
    ENDPOINTS_MAX = 16,        /* addresses in use at once */
    ENDPOINTS_IDLE_MS = 60000, /* after this long a silence, an address gives up its host */
};

typedef struct {
    /* Set by the owner. */
    NetAddress listen; /* port 0 becomes a free one */
    size_t peers;      /* of each host; a peer is in use while its `data` is set */
    ENetInterceptCallback intercept;
    void *owner;
    NetServerStats *stats; /* each update adds the traffic of all sockets */

    int poller;   /* readable while any socket is */
    int wildcard; /* -1 if `listen` is one address */
    ENetHost *hosts[ENDPOINTS_MAX];
    int64_t heard_ms[ENDPOINTS_MAX];
    size_t count;
} Endpoints;

/* On failure, errno says why. Close them even then. */
bool endpoints_open(Endpoints *endpoints);
/* Call it after serving the hosts. It opens and closes some, and brings the counts up to date. */
void endpoints_update(Endpoints *endpoints, int64_t now_ms);
void endpoints_flush(Endpoints *endpoints);
/* Flushes them first. */
void endpoints_close(Endpoints *endpoints);
