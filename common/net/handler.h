/* What a server's end of the network tells its owner, on any transport. */
#pragma once

#include "os/ip_address.h"
#include "proto/ids.h"

enum {
    NET_LOGIN_MS = 8000, /* for a connection to prove its key */
    NET_CLOSE_MS = 2000  /* for the last messages to be delivered */
};

/* A slot in the low 16 bits and a generation above, so an id never means a later connection. Calls
 * with the id of one that is gone do nothing. Never 0. */
typedef uint64_t PeerId;

static inline size_t peer_slot(PeerId peer) {
    return peer & 0xffff;
}

/* Called only while a transport receives. They may send and close. */
typedef struct {
    void *context;
    /* Asked before an address gets a slot, once it is known to be real. May be NULL. */
    bool (*admit)(void *context, IpAddress address);
    /* The peer has proved that it holds this key. */
    void (*joined)(void *context, PeerId peer, IpAddress address, const PlayerKey *key);
    void (*received)(void *context, PeerId peer, const uint8_t *data, size_t size);
    /* Once for each that joined, unless the owner closed it. */
    void (*left)(void *context, PeerId peer);
} NetHandler;

typedef struct {
    size_t peers;  /* in any state */
    size_t memory; /* bytes of traffic held; for ENet, in the whole process */
    uint64_t bytes_in, bytes_out;
    uint64_t logins, logins_failed;
    uint64_t datagrams_in, datagrams_dropped; /* the latter were junk, or not admitted */
    uint64_t sockets_refused;
} NetServerStats;
