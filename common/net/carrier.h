/* ENet as both ends use it: one reliable, ordered channel of frames that each fit a datagram, with
 * bounded memory, and with timers that suit a live run. */
#pragma once

#include "net/address.h"
#include "net/channel.h"
#include "net/knock.h"

#include <enet/enet.h>

enum {
    CARRIER_MTU = 1200,             /* passes through any VPN */
    CARRIER_SILENCE_MS = 15000,     /* a connection outlives any shorter outage */
    CARRIER_MAX_MEMORY = 128 << 20, /* for all of ENet in a process */
    CARRIER_RESEND_CHECK_MS = 25,   /* how often to serve a host that has frames in flight */
};

/* Where one peer's frames go. It must outlive the peer's queues. */
typedef struct {
    ENetPeer *peer;
    size_t backlog; /* bytes not yet acknowledged */
    bool failed;    /* a frame could not be queued, so the stream has a hole */
} Carrier;

/* Its socket is not yet bound. `owner` is what carrier_owner() gives the intercept function. On
 * failure, errno says why. */
ENetHost *carrier_new_host(size_t peers, ENetInterceptCallback intercept, void *owner);
void *carrier_owner(const ENetHost *host);

/* As enet_host_service(), without waiting. */
int carrier_service(ENetHost *host, ENetEvent *event);
void carrier_knock(ENetHost *host, const ENetAddress *to, const Knock *knock);

/* For a peer that has just connected. */
FrameSink carrier_start(Carrier *carrier, ENetPeer *peer, uint32_t ping_ms);
/* Call it a few times a second for each peer. */
void carrier_tune_resends(ENetPeer *peer);

size_t carrier_memory(void);

static inline ENetAddress carrier_address(NetAddress address) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.ip), .port = address.port};
}
