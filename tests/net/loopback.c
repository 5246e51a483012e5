#include "loopback.h"

#include "os/clock.h"

#include <glib.h>

static bool admit(void *context, IpAddress address) {
    Loopback *net = context;
    assert_true(ip_address_is_loopback(address));
    net->asked++;
    return net->admits;
}

static void joined(void *context, PeerId peer, IpAddress address, const PlayerKey *key) {
    Loopback *net = context;
    assert_memory_equal(address.bytes, ip_address_from_v4(LOOPBACK_IP).bytes, sizeof address);
    net->joined++;
    net->peer = peer;
    net->key = *key;
}

static void echo(void *context, PeerId peer, const uint8_t *data, size_t size) {
    net_server_send(((Loopback *)context)->server, peer, data, size);
}

static void left(void *context, PeerId peer) {
    (void)peer;
    ((Loopback *)context)->left++;
}

static bool count_echo(void *context, const uint8_t *data, size_t size) {
    (void)data;
    ((Loopback *)context)->echoed_bytes += size;
    return true;
}

int loopback_setup(void **state) {
    Loopback *net = *state = g_new0(Loopback, 1);
    net->admits = true;
    net->limits.total = NET_MAX_PEERS;
    net->target_ip = LOOPBACK_IP;
    net->config = (NetServerConfig){.listen = {.ip = LOOPBACK_IP},
                                    .key = key_pair_from_secret((uint8_t[KEY_SIZE]){1}),
                                    .max_peers = LOOPBACK_CLIENTS,
                                    .max_backlog = 1 << 22,
                                    .handler = {net, admit, joined, echo, left}};
    return 0;
}

int loopback_teardown(void **state) {
    Loopback *net = *state;
    for (size_t i = 0; i < LOOPBACK_CLIENTS; i++) {
        RELEASE(net->clients[i], net_client_free);
    }
    RELEASE(net->server, net_server_free);
    RELEASE(net->config.connections, connection_table_free);
    g_free(net);
    return 0;
}

void loopback_start(Loopback *net) {
    AUTO(Error) error = NULL;
    if (!net->config.connections) {
        net->config.connections = connection_table_new(net->limits);
    }
    net->server = net_server_new(&net->config, &error);
    assert_no_error(error);
    net->config.listen = net_server_address(net->server);
}

int64_t loopback_now_ms(const Loopback *net) {
    return clock_now_ms() + net->skipped_ms;
}

void loopback_turn(Loopback *net) {
    for (size_t i = 0; i < LOOPBACK_CLIENTS; i++) {
        if (net->clients[i]) {
            net->states[i] = net_client_receive(net->clients[i], loopback_now_ms(net));
            net_client_flush(net->clients[i]);
        }
    }
    if (net->server) {
        net_server_receive(net->server, loopback_now_ms(net));
        net_server_flush(net->server);
    }
    g_usleep(500);
}

NetClientState loopback_connect(Loopback *net, size_t client, const Fingerprint *expected) {
    NetClientConfig config = {.address = {net->target_ip, net->config.listen.port},
                              .identity =
                                  identity_from_secret((uint8_t[KEY_SIZE]){(uint8_t)client}),
                              .expected = expected,
                              .context = net,
                              .received = count_echo};
    RELEASE(net->clients[client], net_client_free);
    net->clients[client] = net_client_new(&config, loopback_now_ms(net), NULL);
    net->states[client] = NET_CONNECTING;
    LOOPBACK_UNTIL(net, net->states[client] != NET_CONNECTING);
    return net->states[client];
}

void loopback_send(Loopback *net, size_t client, size_t size) {
    static const uint8_t zeros[PROTO_MAX_MESSAGE];
    Link link = net_client_link(net->clients[client]);
    link.send(link.context, zeros, size);
}
