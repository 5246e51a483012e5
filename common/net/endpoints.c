#include "net/endpoints.h"

#include "os/socket.h"

#include <errno.h>
#include <string.h>

enum {
    SOCKET_BUFFER_SIZE = 8 << 20, /* the system grants up to its own maximum */
    WILDCARD_BATCH = 256
};

static ENetHost *open_host(Endpoints *endpoints, uint32_t ip, int64_t now_ms) {
    ENetHost *host = udp_host_new(endpoints->peers, endpoints->intercept, endpoints->owner);
    if (!host) {
        return NULL;
    }
    uint16_t port = endpoints->listen.port;
    ENetAddress address = udp_address((NetAddress){ip, port});
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_SIZE);
    /* ENet stops reading at an empty datagram or a long one, so a few hundred a second would leave
     * the rest to pile up. */
    if (!socket_limit_datagrams(host->socket, UDP_MTU) ||
        !(endpoints->wildcard >= 0 ? socket_bind_beside(host->socket, ip, port)
                                   : enet_socket_bind(host->socket, &address) == 0) ||
        enet_socket_get_address(host->socket, &host->address) != 0 ||
        !poller_add(endpoints->poller, host->socket, NULL)) {
        int cause = errno;
        enet_host_destroy(host);
        errno = cause;
        return NULL;
    }
    endpoints->listen.port = host->address.port;
    endpoints->heard_ms[endpoints->count] = now_ms;
    return endpoints->hosts[endpoints->count++] = host;
}

bool endpoints_open(Endpoints *endpoints) {
    endpoints->wildcard = -1;
    endpoints->poller = poller_new();
    if (endpoints->poller < 0) {
        return false;
    }
    if (endpoints->listen.ip != NET_IP_ANY) {
        return open_host(endpoints, endpoints->listen.ip, 0) != NULL;
    }
    endpoints->wildcard = socket_open_wildcard(&endpoints->listen.port);
    return endpoints->wildcard >= 0 && poller_add(endpoints->poller, endpoints->wildcard, NULL);
}

/* NULL if there is none and none can be opened. */
static ENetHost *host_at(Endpoints *endpoints, uint32_t ip, int64_t now_ms) {
    for (size_t i = 0; i < endpoints->count; i++) {
        if (ENET_NET_TO_HOST_32(endpoints->hosts[i]->address.host) == ip) {
            return endpoints->hosts[i];
        }
    }
    return endpoints->count < ENDPOINTS_MAX ? open_host(endpoints, ip, now_ms) : NULL;
}

/* Hands each probe to the host of its address, as if that had received it. */
static void read_wildcard(Endpoints *endpoints, int64_t now_ms) {
    uint8_t data[UDP_MTU];
    DatagramInfo info;
    for (int i = 0;
         i < WILDCARD_BATCH && socket_receive(endpoints->wildcard, data, sizeof data, &info); i++) {
        endpoints->stats->datagrams_in++;
        endpoints->stats->bytes_in += info.size;
        Probe probe;
        ENetHost *host =
            probe_read(&probe, data, info.size) ? host_at(endpoints, info.to_ip, now_ms) : NULL;
        if (!host) {
            endpoints->stats->datagrams_dropped++;
            continue;
        }
        host->receivedAddress = udp_address((NetAddress){info.from_ip, info.from_port});
        host->receivedData = memcpy(host->packetData[0], data, info.size);
        host->receivedDataLength = info.size;
        host->intercept(host, NULL);
    }
}

/* ENet's own counters are 32 bits wide, and are meant to be reset. */
static void collect_counts(Endpoints *endpoints, ENetHost *host) {
    endpoints->stats->datagrams_in += host->totalReceivedPackets;
    endpoints->stats->bytes_in += host->totalReceivedData;
    endpoints->stats->bytes_out += host->totalSentData;
    host->totalReceivedPackets = host->totalReceivedData = host->totalSentData = 0;
}

static bool has_peers(const ENetHost *host) {
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].data) {
            return true;
        }
    }
    return false;
}

void endpoints_update(Endpoints *endpoints, int64_t now_ms) {
    for (size_t i = endpoints->count; i-- > 0;) {
        ENetHost *host = endpoints->hosts[i];
        if (host->totalReceivedPackets > 0) {
            endpoints->heard_ms[i] = now_ms;
        }
        collect_counts(endpoints, host);
        if (endpoints->wildcard >= 0 && now_ms - endpoints->heard_ms[i] >= ENDPOINTS_IDLE_MS &&
            !has_peers(host)) {
            enet_host_destroy(host);
            endpoints->count--;
            endpoints->hosts[i] = endpoints->hosts[endpoints->count];
            endpoints->heard_ms[i] = endpoints->heard_ms[endpoints->count];
        }
    }
    if (endpoints->wildcard >= 0) {
        read_wildcard(endpoints, now_ms);
    }
}

void endpoints_flush(Endpoints *endpoints) {
    for (size_t i = 0; i < endpoints->count; i++) {
        enet_host_flush(endpoints->hosts[i]);
    }
}

void endpoints_close(Endpoints *endpoints) {
    endpoints_flush(endpoints);
    while (endpoints->count > 0) {
        enet_host_destroy(endpoints->hosts[--endpoints->count]);
    }
    socket_close(endpoints->wildcard);
    socket_close(endpoints->poller);
}
