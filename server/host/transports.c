#include "host/transports.h"

#include "os/clock.h"
#include "os/socket.h"
#include "web/web.h"

#include <string.h>

enum {
    /* Well above the backlog at which the core pauses a peer's downloads. */
    MAX_BACKLOG = 8 * PROTO_BULK_BACKLOG,
    MAX_SOCKET_MEMORY = 64 << 20,
    OTHER_DESCRIPTORS = 128, /* the database, UDP ports, admin commands and the like */
    GOODBYE_MS = 500,
    GOODBYE_POLL_US = 2000
};

static bool on_admit(void *context, IpAddress address) {
    Core *core = *((CoreBridge *)context)->core;
    return core && core_admit(core, address);
}

/* At shutdown the network runs on for a moment after the core is freed. */
static void on_joined(void *context, PeerId peer, IpAddress address, const PlayerKey *key) {
    CoreBridge *bridge = context;
    if (*bridge->core) {
        bridge->peers[peer_slot(peer)] =
            core_join(*bridge->core, &bridge->transport, peer, address, key);
    } else {
        bridge->transport.close(bridge->transport.context, peer);
    }
}

static void on_received(void *context, PeerId peer, const uint8_t *data, size_t size) {
    core_receive(((CoreBridge *)context)->peers[peer_slot(peer)], data, size);
}

static void on_left(void *context, PeerId peer) {
    core_leave(((CoreBridge *)context)->peers[peer_slot(peer)]);
}

static NetHandler open_bridge(CoreBridge *bridge, Transports *transports, size_t max_peers) {
    *bridge = (CoreBridge){.core = &transports->core, .peers = g_new0(Peer *, max_peers)};
    return (NetHandler){bridge, on_admit, on_joined, on_received, on_left};
}

static void udp_send(void *udp, PeerId peer, const uint8_t *data, size_t size) {
    net_server_send(udp, peer, data, size);
}

static size_t udp_backlog(void *udp, PeerId peer) {
    return net_server_backlog(udp, peer);
}

static void udp_close(void *udp, PeerId peer) {
    net_server_close(udp, peer);
}

static void ws_send(void *sockets, PeerId peer, const uint8_t *data, size_t size) {
    ws_server_send(sockets, peer, data, size);
}

static size_t ws_backlog(void *sockets, PeerId peer) {
    return ws_server_backlog(sockets, peer);
}

static void ws_close(void *sockets, PeerId peer) {
    ws_server_close(sockets, peer);
}

/* Players get only the descriptors that neither the site nor the database can need. */
static size_t count_socket_slots(const ServerSettings *settings) {
    size_t limit = socket_raise_limit();
    size_t others = web_count_descriptors(&settings->web) + WS_SPARE_SOCKETS + OTHER_DESCRIPTORS;
    size_t slots = MIN(settings->connections, limit - MIN(others, limit));
    if (slots < settings->connections) {
        g_message("the limit of %zu open files leaves room for %zu players in browsers; "
                  "raise it to %zu for all of limits.connections",
                  limit, slots, others + settings->connections);
    }
    return slots;
}

bool transports_open(Transports *transports, const ServerSettings *settings, NetAddress listen,
                     const KeyPair *key, Error **error) {
    transports->connections = connection_table_new((ConnectionLimits){
        settings->connections, settings->address_connections, settings->policy.limit_loopback});

    NetServerConfig udp = {.listen = listen,
                           .key = *key,
                           .max_peers = MIN(settings->connections, NET_MAX_PEERS),
                           .connections = transports->connections,
                           .max_backlog = MAX_BACKLOG};
    udp.handler = open_bridge(&transports->udp_bridge, transports, udp.max_peers);
    transports->udp = net_server_new(&udp, error);
    transports->udp_bridge.transport =
        (Transport){transports->udp, udp_send, udp_backlog, udp_close};
    if (!transports->udp) {
        return false;
    }

    WsServerConfig sockets = {.max_peers = count_socket_slots(settings),
                              .connections = transports->connections,
                              .max_backlog = MAX_BACKLOG,
                              .max_memory = MAX_SOCKET_MEMORY};
    memcpy(sockets.public_key, key->public_key, KEY_SIZE);
    sockets.handler = open_bridge(&transports->socket_bridge, transports, sockets.max_peers);
    transports->sockets = ws_server_new(&sockets, error);
    transports->socket_bridge.transport =
        (Transport){transports->sockets, ws_send, ws_backlog, ws_close};
    return transports->sockets != NULL;
}

void transports_receive(Transports *transports, int64_t now_ms) {
    net_server_receive(transports->udp, now_ms);
    ws_server_receive(transports->sockets, now_ms);
}

void transports_flush(Transports *transports) {
    net_server_flush(transports->udp);
    ws_server_flush(transports->sockets);
}

int transports_wait_ms(const Transports *transports) {
    return MIN(net_server_wait_ms(transports->udp), ws_server_wait_ms(transports->sockets));
}

size_t transports_count_peers(const Transports *transports) {
    return net_server_stats(transports->udp).peers + ws_server_stats(transports->sockets).peers;
}

void transports_report(const Transports *transports, Monitor *monitor) {
    NetServerStats udp = net_server_stats(transports->udp);
    NetServerStats sockets = ws_server_stats(transports->sockets);
    monitor_set(monitor, METRIC_UDP_CONNECTIONS, udp.peers);
    monitor_set(monitor, METRIC_SOCKET_CONNECTIONS, sockets.peers);
    monitor_set(monitor, METRIC_DATAGRAMS_DROPPED, udp.datagrams_dropped);
    monitor_set(monitor, METRIC_SOCKETS_REFUSED, sockets.sockets_refused);
    monitor_set(monitor, METRIC_NETWORK_MEMORY, udp.memory + sockets.memory);
    monitor_set(monitor, METRIC_LOGINS, udp.logins + sockets.logins);
    monitor_set(monitor, METRIC_LOGINS_FAILED, udp.logins_failed + sockets.logins_failed);
    monitor_set(monitor, METRIC_BYTES_IN, udp.bytes_in + sockets.bytes_in);
    monitor_set(monitor, METRIC_BYTES_OUT, udp.bytes_out + sockets.bytes_out);
}

static void wait_for_peers_to_leave(Transports *transports) {
    int64_t deadline_ms = clock_now_ms() + GOODBYE_MS;
    transports_flush(transports);
    while (transports_count_peers(transports) > 0 && clock_now_ms() < deadline_ms) {
        g_usleep(GOODBYE_POLL_US);
        transports_receive(transports, clock_now_ms());
        transports_flush(transports);
    }
}

void transports_close(Transports *transports) {
    if (transports->sockets) {
        wait_for_peers_to_leave(transports);
    }
    RELEASE(transports->sockets, ws_server_free);
    RELEASE(transports->udp, net_server_free);
    RELEASE(transports->connections, connection_table_free);
    g_free(transports->udp_bridge.peers);
    g_free(transports->socket_bridge.peers);
}
