#include "net/udp_host.h"

#include "base/macros.h"
#include "net/packet_filter.h"
#include "os/clock.h"

#include <assert.h>
#include <enet/time.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* ENet resends after the round trip plus four times its variance. On a steady link that is a
     * few milliseconds, and a busy moment at the other end would be met with a storm of repeats. */
    MIN_VARIANCE_MS = 25,
    /* It also doubles the wait on each try, which would stretch an outage of 5 s to 10 or 20. */
    MAX_RESEND_MS = 300,
    MAX_CLOCK_DRIFT_MS = 1000,
};

static_assert(CHANNEL_MAX_FRAME <=
                  UDP_MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
              "ENet would cut a longer frame into fragments");

/* ENet's allocator takes no context, so this count has to be the process's. */
static atomic_size_t memory_used;

typedef union {
    size_t size;
    max_align_t alignment;
} BlockHead;

static void *capped_malloc(size_t size) {
    size += sizeof(BlockHead);
    bool fits = atomic_fetch_add(&memory_used, size) + size <= UDP_MAX_MEMORY;
    BlockHead *head = fits ? malloc(size) : NULL;
    if (!head) {
        atomic_fetch_sub(&memory_used, size);
        return NULL;
    }
    head->size = size;
    return head + 1;
}

static void capped_free(void *block) {
    if (block) {
        BlockHead *head = (BlockHead *)block - 1;
        atomic_fetch_sub(&memory_used, head->size);
        free(head);
    }
}

/* By default ENet aborts when an allocation fails. Without that, it reports the failure. */
static void ignore_no_memory(void) {
}

size_t udp_memory_used(void) {
    return atomic_load(&memory_used);
}

/* ENet reads the wall clock. Were that set forward, it would time out every peer. */
static void keep_clock_steady(void) {
    uint32_t now_ms = (uint32_t)clock_now_ms();
    uint32_t enet_ms = enet_time_get();
    if (ENET_TIME_DIFFERENCE(now_ms, enet_ms) > MAX_CLOCK_DRIFT_MS) {
        enet_time_set(now_ms);
    }
}

static void *start_enet(void *unused) {
    ENetCallbacks callbacks = {
        .malloc = capped_malloc, .free = capped_free, .no_memory = ignore_no_memory};
    if (enet_initialize_with_callbacks(ENET_VERSION, &callbacks) != 0) {
        g_error("ENet cannot start");
    }
    keep_clock_steady();
    return unused;
}

ENetHost *udp_host_new(size_t peers, ENetInterceptCallback intercept, void *owner) {
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_enet, NULL);

    ENetHost *host = enet_host_create(NULL, peers, 1, 0, 0);
    if (!host) {
        return NULL;
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    keys_random(&host->randomSeed, sizeof host->randomSeed);
    host->mtu = UDP_MTU;
    host->maximumPacketSize = CHANNEL_MAX_FRAME;
    /* More than the filter lets wait: at this cap ENet turns away even the missing frame. */
    host->maximumWaitingData = 2 * PACKET_FILTER_WINDOW * CHANNEL_MAX_FRAME;
    host->intercept = intercept;
    for (size_t i = 0; i < peers; i++) {
        host->peers[i].mtu = UDP_MTU;
    }
    host->compressor.context = owner; /* a host has no field for this, and nothing compresses */
    return host;
}

void *udp_host_owner(const ENetHost *host) {
    return host->compressor.context;
}

int udp_host_service(ENetHost *host, ENetEvent *event) {
    keep_clock_steady();
    /* Or each arrival would have every peer sent a bandwidth limit, which we do not use. */
    host->recalculateBandwidthLimits = 0;
    return enet_host_service(host, event, 0);
}

void udp_host_send_probe(ENetHost *host, const ENetAddress *to, const Probe *probe) {
    uint8_t data[PROBE_SIZE];
    probe_write(probe, data);
    enet_socket_send(host->socket, to, &(ENetBuffer){.data = data, .dataLength = sizeof data}, 1);
}

static void raise_variance_floor(ENetPeer *peer) {
    peer->roundTripTimeVariance = MAX(peer->roundTripTimeVariance, MIN_VARIANCE_MS);
}

static void count_delivered(ENetPacket *packet) {
    FrameQueue *queue = packet->userData;
    queue->backlog -= packet->dataLength;
}

static void send_frame(void *context, const uint8_t *frame, size_t size) {
    FrameQueue *queue = context;
    ENetPacket *packet =
        queue->failed ? NULL : enet_packet_create(frame, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet || enet_peer_send(queue->peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
        queue->failed = true;
        return;
    }
    packet->userData = queue;
    packet->freeCallback = count_delivered;
    queue->backlog += size;
    raise_variance_floor(queue->peer);
}

FrameSink frame_queue_start(FrameQueue *queue, ENetPeer *peer, uint32_t ping_ms) {
    *queue = (FrameQueue){.peer = peer};
    enet_peer_timeout(peer, 0, UDP_SILENCE_MS, UDP_SILENCE_MS);
    enet_peer_ping_interval(peer, ping_ms);
    return (FrameSink){.context = queue, .emit = send_frame};
}

void udp_tune_resends(ENetPeer *peer) {
    raise_variance_floor(peer); /* for the next ping */
    uint32_t limit_ms = peer->roundTripTime + MAX(MAX_RESEND_MS, peer->roundTripTime);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = MIN(command->roundTripTimeout, limit_ms);
        uint32_t due_ms = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due_ms, peer->nextTimeout)) {
            peer->nextTimeout = due_ms;
        }
    }
}
