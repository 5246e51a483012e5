#include "net/server.h"

#include "base/macros.h"
#include "net/endpoints.h"
#include "net/packet_filter.h"
#include "proto/bounds.h"

#include <assert.h>
#include <errno.h>
#include <sodium.h>
#include <string.h>

enum {
    COOKIE_PERIOD_MS = 10000, /* a cookie holds for its period and the next */
    HALF_OPEN_MS = 3000,
    CHECK_SLOTS_MS = 100,
    IDLE_WAIT_MS = 1000,
    PING_MS = 3000,
    /* Calls of ENet's service in one receive. Each stops at a new peer, a bad datagram or a batch.
     */
    ENET_BATCH = 256,
    MAX_ROUNDS = 16,
};

typedef enum {
    SLOT_FREE,
    SLOT_HALF_OPEN,
    SLOT_LOGGING_IN,
    SLOT_JOINED,
    SLOT_CLOSING,
} PeerSlotState;

typedef struct {
    ConnectionEntry entry;
    PeerSlotState state;
    ENetPeer *peer; /* its `data` is this slot; NULL if that is free */
    uint64_t generation;
    int64_t deadline_ms; /* for leaving any state but SLOT_JOINED */
    FrameQueue queue;
    Channel *channel;
    bool awaits_flush;
} PeerSlot;

struct NetServer {
    NetServerConfig config;
    Endpoints endpoints;
    PeerSlot *slots;   /* max_peers of them, for all hosts together */
    GArray *unflushed; /* of size_t: the slots that await a flush */
    uint8_t cookie_key[crypto_shorthash_KEYBYTES];
    uint32_t instance;
    int64_t now_ms, checked_ms;
    NetServerStats stats;
};

static PeerId id_of(const NetServer *server, const PeerSlot *slot) {
    return slot->generation << 16 | (uint64_t)(slot - server->slots);
}

static PeerSlot *find_joined(const NetServer *server, PeerId peer) {
    PeerSlot *slot =
        peer_slot(peer) < server->config.max_peers ? &server->slots[peer_slot(peer)] : NULL;
    return slot && slot->state == SLOT_JOINED && id_of(server, slot) == peer ? slot : NULL;
}

static void enter(NetServer *server, PeerSlot *slot, PeerSlotState state, int64_t limit_ms) {
    slot->state = state;
    slot->deadline_ms = server->now_ms + limit_ms;
}

static void await_flush(NetServer *server, PeerSlot *slot) {
    if (!slot->awaits_flush) {
        size_t index = (size_t)(slot - server->slots);
        g_array_append_val(server->unflushed, index);
        slot->awaits_flush = true;
    }
}

/* For a slot in use whose ENet peer has been reset. */
static void release(NetServer *server, PeerSlot *slot) {
    PeerSlotState was = slot->state;
    slot->state = SLOT_FREE;
    slot->peer->data = NULL;
    slot->peer = NULL;
    RELEASE(slot->channel, channel_free);
    connection_table_remove(server->config.connections, &slot->entry);
    server->stats.peers--;
    server->stats.logins_failed += was == SLOT_HALF_OPEN || was == SLOT_LOGGING_IN;
    if (was == SLOT_JOINED) {
        server->config.handler.left(server->config.handler.context, id_of(server, slot));
    }
}

static void drop(NetServer *server, PeerSlot *slot) {
    if (slot->state == SLOT_HALF_OPEN) {
        enet_peer_reset(slot->peer);
    } else {
        enet_peer_disconnect_now(slot->peer, 0);
    }
    release(server, slot);
}

static uint32_t cookie_for(const NetServer *server, const ENetAddress *address, int64_t at_ms) {
    const uint64_t facts[] = {address->host, address->port, (uint64_t)(at_ms / COOKIE_PERIOD_MS)};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)facts, sizeof facts, server->cookie_key);
    uint32_t cookie = 0;
    memcpy(&cookie, hash, sizeof cookie);
    return cookie;
}

/* To whoever sent the datagram that the host has just received. */
static void answer(ENetHost *host, ProbeKind kind, uint32_t token, uint32_t cookie) {
    const NetServer *server = udp_host_owner(host);
    Probe probe = {PROTO_VERSION, (uint8_t)kind, token, cookie, server->instance};
    udp_host_send_probe(host, &host->receivedAddress, &probe);
}

static void drop_entry(ConnectionEntry *entry) {
    drop(entry->server, (PeerSlot *)entry);
}

static Admission make_room(NetServer *server, IpAddress address) {
    const NetHandler *handler = &server->config.handler;
    bool is_full = server->stats.peers == server->config.max_peers;
    return handler->admit && !handler->admit(handler->context, address)
               ? ADMISSION_TOO_MANY
               : connection_table_make_room(server->config.connections, address,
                                            is_full ? server : NULL);
}

/* The connection that the sender of the host's last datagram has already, or NULL. */
static ENetPeer *find_sender(const ENetHost *host) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state != ENET_PEER_STATE_DISCONNECTED &&
            peer->address.host == host->receivedAddress.host &&
            peer->address.port == host->receivedAddress.port) {
            return peer;
        }
    }
    return NULL;
}

/* Ties a free slot to the peer that ENet is about to use: its first that is disconnected. There is
 * one, as each host has a peer for every slot. */
static void occupy(NetServer *server, ENetHost *host, IpAddress address) {
    PeerSlot *slot = server->slots;
    while (slot->state != SLOT_FREE) {
        slot++;
    }
    ENetPeer *peer = host->peers;
    while (peer->state != ENET_PEER_STATE_DISCONNECTED) {
        peer++;
    }
    if (peer->data) { /* ENet gave it up without an event */
        release(server, peer->data);
    }
    peer->data = slot;
    slot->peer = peer;
    slot->entry = (ConnectionEntry){server, drop_entry, address, .heard_ms = server->now_ms};
    connection_table_add(server->config.connections, &slot->entry);
    slot->generation++;
    server->stats.peers++;
    /* ENet raises no event for a half-open connection, so its time starts here. */
    enter(server, slot, SLOT_HALF_OPEN, HALF_OPEN_MS);
}

static bool admit(NetServer *server, ENetHost *host, ConnectRequest request) {
    const ENetAddress *from = &host->receivedAddress;
    if (request.cookie != cookie_for(server, from, server->now_ms) &&
        request.cookie != cookie_for(server, from, server->now_ms - COOKIE_PERIOD_MS)) {
        return false;
    }
    ENetPeer *earlier = find_sender(host);
    if (earlier && earlier->connectID == request.id) {
        return false; /* it was sent again, and ENet repeats its answer unasked */
    }
    if (earlier) { /* the port was reused; a disconnect message would reach its new owner */
        enet_peer_reset(earlier);
        release(server, earlier->data);
    }
    IpAddress address = ip_address_from_v4(ENET_NET_TO_HOST_32(from->host));
    Admission admission = make_room(server, address);
    if (admission != ADMISSION_GRANTED) {
        answer(host, admission == ADMISSION_FULL ? PROBE_FULL : PROBE_TOO_MANY, 0, request.cookie);
        return false;
    }
    occupy(server, host, address);
    return true;
}

/* Returns 1 to keep the datagram from ENet. */
static int intercept(ENetHost *host, G_GNUC_UNUSED ENetEvent *event) {
    NetServer *server = udp_host_owner(host);
    Probe probe;
    if (probe_read(&probe, host->receivedData, host->receivedDataLength) &&
        probe.kind == PROBE_ASK) {
        answer(host, PROBE_COOKIE, probe.token,
               cookie_for(server, &host->receivedAddress, server->now_ms));
        return 1;
    }
    ConnectRequest request;
    PacketKind verdict = packet_filter_check(host, &request);
    bool wanted =
        verdict == PACKET_TRAFFIC || (verdict == PACKET_CONNECT && admit(server, host, request));
    server->stats.datagrams_dropped += !wanted;
    return !wanted;
}

static void receive_frame(NetServer *server, PeerSlot *slot, const ENetPacket *packet) {
    const NetHandler *handler = &server->config.handler;
    Channel *channel = slot->channel;
    slot->entry.heard_ms = server->now_ms;
    channel_receive(channel, packet->data, packet->dataLength);
    if (slot->state == SLOT_LOGGING_IN && channel->state == CHANNEL_OPEN) {
        PlayerKey key;
        memcpy(key.bytes, channel->peer_key, sizeof key.bytes);
        slot->state = SLOT_JOINED;
        server->stats.logins++;
        handler->joined(handler->context, id_of(server, slot), slot->entry.address, &key);
    } else if (slot->state == SLOT_LOGGING_IN) {
        await_flush(server, slot);
    }
    size_t size = 0;
    const uint8_t *message = NULL;
    while (slot->state == SLOT_JOINED && (message = channel_next_message(channel, &size))) {
        handler->received(handler->context, id_of(server, slot), message, size);
    }
    if (channel->state == CHANNEL_BROKEN) {
        drop(server, slot);
    }
}

static void handle(NetServer *server, const ENetEvent *event) {
    PeerSlot *slot = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        assert(slot->state == SLOT_HALF_OPEN);
        FrameSink sink = frame_queue_start(&slot->queue, event->peer, PING_MS);
        slot->channel = channel_new_server(sink, &server->config.key);
        enter(server, slot, SLOT_LOGGING_IN, NET_LOGIN_MS);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        release(server, slot);
    } else {
        if (slot->state == SLOT_LOGGING_IN || slot->state == SLOT_JOINED) {
            receive_frame(server, slot, event->packet);
        }
        enet_packet_destroy(event->packet);
    }
}

static void check_slots(NetServer *server) {
    for (PeerSlot *slot = server->slots; slot < server->slots + server->config.max_peers; slot++) {
        if (slot->state == SLOT_FREE) {
            continue;
        }
        bool expired =
            slot->state == SLOT_JOINED ? slot->queue.failed : server->now_ms >= slot->deadline_ms;
        if (expired || slot->peer->state == ENET_PEER_STATE_DISCONNECTED) {
            drop(server, slot);
        } else {
            udp_tune_resends(slot->peer);
        }
    }
    server->checked_ms = server->now_ms;
}

static void serve_host(NetServer *server, ENetHost *host) {
    bool cut_short = true;
    for (int round = 0; round < MAX_ROUNDS && cut_short; round++) {
        ENetEvent event;
        uint32_t before = host->totalReceivedPackets;
        int result = udp_host_service(host, &event);
        cut_short = result < 0 || event.type == ENET_EVENT_TYPE_CONNECT ||
                    host->totalReceivedPackets - before >= ENET_BATCH;
        if (result > 0) {
            handle(server, &event);
        }
        while (enet_host_check_events(host, &event) > 0) {
            handle(server, &event);
        }
    }
}

void net_server_receive(NetServer *server, int64_t now_ms) {
    server->now_ms = now_ms;
    for (size_t i = 0; i < server->endpoints.count; i++) {
        serve_host(server, server->endpoints.hosts[i]);
    }
    if (now_ms - server->checked_ms >= CHECK_SLOTS_MS) {
        check_slots(server);
    }
    endpoints_update(&server->endpoints, now_ms);
}

void net_server_flush(NetServer *server) {
    if (server->unflushed->len == 0) {
        return;
    }
    for (guint i = 0; i < server->unflushed->len; i++) {
        PeerSlot *slot = &server->slots[g_array_index(server->unflushed, size_t, i)];
        slot->awaits_flush = false;
        if (slot->state == SLOT_JOINED) {
            channel_flush(slot->channel);
        }
    }
    g_array_set_size(server->unflushed, 0);
    endpoints_flush(&server->endpoints);
}

void net_server_send(NetServer *server, PeerId peer, const uint8_t *data, size_t size) {
    PeerSlot *slot = find_joined(server, peer);
    if (slot) {
        slot->queue.failed |= slot->queue.backlog > server->config.max_backlog;
        channel_send(slot->channel, data, size);
        await_flush(server, slot);
    }
}

size_t net_server_backlog(const NetServer *server, PeerId peer) {
    const PeerSlot *slot = find_joined(server, peer);
    return slot ? slot->queue.backlog + slot->channel->outgoing_size : 0;
}

void net_server_close(NetServer *server, PeerId peer) {
    PeerSlot *slot = find_joined(server, peer);
    if (slot) {
        channel_flush(slot->channel);
        enet_peer_disconnect_later(slot->peer, 0);
        enter(server, slot, SLOT_CLOSING, NET_CLOSE_MS);
        await_flush(server, slot);
    }
}

NetServer *net_server_new(const NetServerConfig *config, Error **error) {
    assert(config->max_peers >= 1 && config->max_peers <= NET_MAX_PEERS);
    AUTO(NetServer) server = g_new0(NetServer, 1);
    server->config = *config;
    server->slots = g_new0(PeerSlot, config->max_peers);
    server->unflushed = g_array_new(FALSE, FALSE, sizeof(size_t));
    server->endpoints = (Endpoints){.listen = config->listen,
                                    .peers = config->max_peers,
                                    .intercept = intercept,
                                    .owner = server,
                                    .stats = &server->stats};
    if (!endpoints_open(&server->endpoints)) {
        const char *cause = g_strerror(errno);
        char address[NET_ADDRESS_TEXT_SIZE];
        return error_null(error, ERROR_NETWORK, "cannot listen on %s (UDP): %s",
                          net_address_format(address, config->listen), cause);
    }
    keys_random(server->cookie_key, sizeof server->cookie_key);
    keys_random(&server->instance, sizeof server->instance);
    return TAKE(server);
}

NetAddress net_server_address(const NetServer *server) {
    return server->endpoints.listen;
}

int net_server_socket(const NetServer *server) {
    return server->endpoints.poller;
}

int net_server_wait_ms(const NetServer *server) {
    return server->stats.peers > 0 ? 2 * UDP_RESEND_CHECK_MS : IDLE_WAIT_MS;
}

NetServerStats net_server_stats(const NetServer *server) {
    NetServerStats stats = server->stats;
    stats.memory = udp_memory_used();
    return stats;
}

void net_server_free(NetServer *server) {
    net_server_flush(server);
    for (size_t i = 0; i < server->config.max_peers; i++) {
        if (server->slots[i].peer) {
            enet_peer_disconnect(server->slots[i].peer, 0);
            connection_table_remove(server->config.connections, &server->slots[i].entry);
        }
        RELEASE(server->slots[i].channel, channel_free);
    }
    endpoints_close(&server->endpoints);
    g_array_unref(server->unflushed);
    g_free(server->slots);
    sodium_memzero(server, sizeof *server);
    g_free(server);
}
