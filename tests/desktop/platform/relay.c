#include "relay.h"

#include "net/udp_host.h"

#include <stdatomic.h>

enum {
    CLIENT_SIDE,
    SERVER_SIDE,
    SIDES
};

typedef struct {
    int64_t due_us;
    int to;
    size_t size;
    uint8_t data[UDP_MTU];
} Datagram;

struct Relay {
    RelayWeather weather;
    GRand *random;
    char address[NET_ADDRESS_TEXT_SIZE];
    ENetSocket sockets[SIDES];
    ENetAddress ends[SIDES];
    GQueue in_flight; /* of Datagram, soonest first */
    atomic_bool is_cut, rebinding, stopping;
    GThread *thread;
};

static ENetSocket open_socket(void) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress loopback = udp_address((NetAddress){.ip = 0x7f000001});
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    g_assert_true(enet_socket_bind(socket, &loopback) == 0);
    return socket;
}

static int compare_due(const void *a, const void *b, void *unused) {
    (void)unused;
    return ((const Datagram *)a)->due_us <= ((const Datagram *)b)->due_us ? -1 : 1;
}

static void take_from(Relay *relay, int side) {
    const RelayWeather *weather = &relay->weather;
    Datagram datagram = {.to = !side};
    ENetBuffer buffer = {datagram.data, sizeof datagram.data};
    for (int size;
         (size = enet_socket_receive(relay->sockets[side], &relay->ends[side], &buffer, 1)) > 0;) {
        int jitter_ms =
            g_rand_int_range(relay->random, -weather->jitter_ms, weather->jitter_ms + 1);
        datagram.size = (size_t)size;
        datagram.due_us = g_get_monotonic_time() + 1000LL * (weather->delay_ms + jitter_ms);
        if (!relay->is_cut && g_rand_int_range(relay->random, 0, 100) >= weather->loss_percent) {
            g_queue_insert_sorted(&relay->in_flight, g_memdup2(&datagram, sizeof datagram),
                                  compare_due, NULL);
        }
    }
}

static void pass_on(Relay *relay) {
    const Datagram *first = NULL;
    while ((first = g_queue_peek_head(&relay->in_flight)) &&
           first->due_us <= g_get_monotonic_time()) {
        AUTO_FREE Datagram *datagram = g_queue_pop_head(&relay->in_flight);
        enet_socket_send(relay->sockets[datagram->to], &relay->ends[datagram->to],
                         &(ENetBuffer){datagram->data, datagram->size}, 1);
    }
}

static void *run(void *data) {
    Relay *relay = data;
    while (!relay->stopping) {
        if (relay->rebinding) {
            ENetSocket old = relay->sockets[SERVER_SIDE];
            relay->sockets[SERVER_SIDE] = open_socket();
            enet_socket_destroy(old);
            relay->rebinding = false;
        }
        take_from(relay, CLIENT_SIDE);
        take_from(relay, SERVER_SIDE);
        pass_on(relay);
        g_usleep(2000);
    }
    return NULL;
}

Relay *relay_new(NetAddress server, RelayWeather weather, uint32_t seed) {
    Relay *relay = g_new0(Relay, 1);
    relay->weather = weather;
    relay->random = g_rand_new_with_seed(seed);
    relay->sockets[CLIENT_SIDE] = open_socket();
    relay->sockets[SERVER_SIDE] = open_socket();
    relay->ends[SERVER_SIDE] = udp_address(server);
    ENetAddress own;
    enet_socket_get_address(relay->sockets[CLIENT_SIDE], &own);
    net_address_format(relay->address, (NetAddress){ENET_NET_TO_HOST_32(own.host), own.port});
    relay->thread = g_thread_new("relay", run, relay);
    return relay;
}

const char *relay_address(const Relay *relay) {
    return relay->address;
}

void relay_cut(Relay *relay, bool is_cut) {
    relay->is_cut = is_cut;
}

void relay_rebind(Relay *relay) {
    for (relay->rebinding = true; relay->rebinding;) {
        g_usleep(1000);
    }
}

void relay_free(Relay *relay) {
    relay->stopping = true;
    g_thread_join(relay->thread);
    enet_socket_destroy(relay->sockets[CLIENT_SIDE]);
    enet_socket_destroy(relay->sockets[SERVER_SIDE]);
    g_queue_clear_full(&relay->in_flight, g_free);
    g_rand_free(relay->random);
    g_free(relay);
}
