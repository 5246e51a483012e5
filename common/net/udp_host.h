/* ENet as both ends use it: one reliable, ordered channel of frames that each fit a datagram, with
 * bounded memory, and with timers that suit a live run. */
#pragma once

#include "net/address.h"
#include "net/channel.h"
#include "net/probe.h"

#include <enet/enet.h>

enum {
    UDP_MTU = 1200,             /* passes through any VPN */
    UDP_SILENCE_MS = 15000,     /* a connection outlives any shorter outage */
    UDP_MAX_MEMORY = 128 << 20, /* for all of ENet in a process */
    UDP_RESEND_CHECK_MS = 25,   /* how often to serve a host that has frames in flight */
};

/* Where one peer's frames go. It must outlive the peer's queues. */
typedef struct {
    ENetPeer *peer;
    size_t backlog; /* bytes not yet acknowledged */
    bool failed;    /* a frame could not be queued, so the stream has a hole */
} FrameQueue;

/* Its socket is not yet bound. `owner` is what udp_host_owner() gives the intercept function. On
 * failure, errno says why. */
ENetHost *udp_host_new(size_t peers, ENetInterceptCallback intercept, void *owner);
void *udp_host_owner(const ENetHost *host);

/* As enet_host_service(), without waiting. */
int udp_host_service(ENetHost *host, ENetEvent *event);
void udp_host_send_probe(ENetHost *host, const ENetAddress *to, const Probe *probe);

/* For a peer that has just connected. */
FrameSink frame_queue_start(FrameQueue *queue, ENetPeer *peer, uint32_t ping_ms);
/* Call it a few times a second for each peer. */
void udp_tune_resends(ENetPeer *peer);

size_t udp_memory_used(void);

static inline ENetAddress udp_address(NetAddress address) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.ip), .port = address.port};
}
