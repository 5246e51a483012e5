/* Datagrams that our own client never sends, written by hand. */
#include "base/macros.h"
#include "loopback.h"
#include "net/packet_filter.h"
#include "net/udp_host.h"

#include <poll.h>
#include <string.h>

typedef struct {
    Loopback *net;
    ENetSocket socket;
    uint16_t head; /* of its datagrams: the slot and session that it was given */
    uint32_t connect_id;
    uint8_t heard[UDP_MTU];
} RawClient;

static RawClient raw_client_new(Loopback *net) {
    if (!net->server) {
        loopback_start(net);
    }
    RawClient raw_client = {.net = net,
                            .socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                            .head = ENET_PROTOCOL_MAXIMUM_PEER_ID};
    enet_socket_set_option(raw_client.socket, ENET_SOCKOPT_NONBLOCK, 1);
    return raw_client;
}

static void raw_client_clear(RawClient *raw_client) {
    enet_socket_destroy(raw_client->socket);
}
DEFINE_AUTO_CLEAR(RawClient, raw_client_clear)

static void say(const RawClient *raw_client, void *data, size_t size) {
    ENetAddress to = udp_address(raw_client->net->config.listen);
    enet_socket_send(raw_client->socket, &to, &(ENetBuffer){data, size}, 1);
}

static size_t hear(RawClient *raw_client) {
    ENetBuffer buffer = {raw_client->heard, sizeof raw_client->heard};
    int size = 0;
    LOOPBACK_UNTIL(raw_client->net,
                   (size = enet_socket_receive(raw_client->socket, NULL, &buffer, 1)) > 0);
    return (size_t)size;
}

/* Returns once the server has had it. */
static void command(const RawClient *raw_client, ENetProtocol what, size_t data_size) {
    uint8_t datagram[UDP_MTU] = {0};
    ENetProtocolHeader header = {
        ENET_HOST_TO_NET_16(raw_client->head | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME), 0};
    memcpy(datagram, &header, sizeof header);
    size_t size = enet_protocol_command_size(what.header.command);
    memcpy(datagram + sizeof header, &what, size);
    NetServer *server = raw_client->net->server;
    uint64_t before = net_server_stats(server).datagrams_in;
    say(raw_client, datagram, sizeof header + size + data_size);
    while (net_server_stats(server).datagrams_in == before) {
        net_server_receive(server, loopback_now_ms(raw_client->net));
    }
}

static uint32_t probe_for_cookie(RawClient *raw_client) {
    uint8_t data[PROBE_SIZE];
    Probe probe = {.version = PROTO_VERSION, .kind = PROBE_ASK, .token = 77};
    probe_write(&probe, data);
    say(raw_client, data, sizeof data);
    assert_true(probe_read(&probe, raw_client->heard, hear(raw_client)));
    assert_true(probe.kind == PROBE_COOKIE && probe.token == 77);
    return probe.cookie;
}

static void ask_to_connect(const RawClient *raw_client, uint32_t cookie, uint32_t mtu) {
    command(
        raw_client,
        (ENetProtocol){.connect = {{ENET_PROTOCOL_COMMAND_CONNECT, 0xff, ENET_HOST_TO_NET_16(1)},
                                   .mtu = ENET_HOST_TO_NET_32(mtu),
                                   .channelCount = ENET_HOST_TO_NET_32(1),
                                   .connectID = raw_client->connect_id,
                                   .data = ENET_HOST_TO_NET_32(cookie)}},
        0);
}

/* Connects as far as ENet cares, and does not log in. */
static void connect_fully(RawClient *raw_client) {
    ask_to_connect(raw_client, probe_for_cookie(raw_client), UDP_MTU);
    hear(raw_client);
    ENetProtocolHeader header;
    ENetProtocolVerifyConnect verify;
    memcpy(&header, raw_client->heard, sizeof header);
    memcpy(&verify, raw_client->heard + sizeof header, sizeof verify);
    raw_client->head = (uint16_t)(ENET_NET_TO_HOST_16(verify.outgoingPeerID) |
                                  verify.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    command(raw_client,
            (ENetProtocol){.acknowledge = {{ENET_PROTOCOL_COMMAND_ACKNOWLEDGE, 0xff, 0},
                                           verify.header.reliableSequenceNumber,
                                           header.sentTime}},
            0);
}

static size_t peers_after(Loopback *net, int64_t ms) {
    net->skipped_ms += ms;
    loopback_turn(net);
    return net_server_stats(net->server).peers;
}

static void a_connect_request_needs_a_fresh_cookie_and_our_mtu(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    uint32_t cookie = probe_for_cookie(&raw_client);
    ask_to_connect(&raw_client, cookie + 1, UDP_MTU);
    ask_to_connect(&raw_client, cookie, 576);
    net->skipped_ms += 20000;
    ask_to_connect(&raw_client, cookie, UDP_MTU);
    assert_int_equal(net->asked, 0);
    assert_int_equal(net_server_stats(net->server).datagrams_dropped, 3);
}

static void a_half_open_connection_loses_its_slot_in_three_seconds(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    ask_to_connect(&raw_client, probe_for_cookie(&raw_client), UDP_MTU);
    assert_int_equal(peers_after(net, 0), 1);
    assert_int_equal(peers_after(net, 3000), 0);
}

static void a_resent_connect_request_costs_no_second_slot_or_handshake(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    uint32_t cookie = probe_for_cookie(&raw_client);
    for (int i = 0; i < 3; i++) {
        ask_to_connect(&raw_client, cookie, UDP_MTU);
    }
    assert_int_equal(net_server_stats(net->server).peers, 1);
    assert_int_equal(net_server_stats(net->server).logins_failed, 0);
    assert_int_equal(net->asked, 1);
}

static void a_new_connection_from_the_same_port_replaces_the_old(void **state) {
    Loopback *net = *state;
    net->config.max_peers = 1;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    uint32_t cookie = probe_for_cookie(&raw_client);
    connect_fully(&raw_client);
    raw_client.head = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    raw_client.connect_id++;
    ask_to_connect(&raw_client, cookie, UDP_MTU);
    assert_int_equal(net_server_stats(net->server).logins_failed, 1);
    assert_int_equal(net_server_stats(net->server).peers, 1);
}

static void a_peer_that_does_not_log_in_loses_its_slot_in_eight_seconds(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    connect_fully(&raw_client);
    assert_int_equal(peers_after(net, 3000), 1);
    assert_int_equal(peers_after(net, 5000), 0);
    assert_int_equal(net_server_stats(net->server).logins_failed, 1);
}

static void a_full_server_takes_a_slot_from_an_address_that_holds_over_eight(void **state) {
    Loopback *net = *state;
    RawClient hoarders[10];
    net->config.max_peers = COUNT_OF(hoarders);
    net->limits.limit_loopback = true;
    for (size_t i = 0; i < COUNT_OF(hoarders); i++) {
        hoarders[i] = raw_client_new(net);
        ENetAddress other = udp_address((NetAddress){.ip = LOOPBACK_IP + 1});
        assert_int_equal(enet_socket_bind(hoarders[i].socket, &other), 0);
        connect_fully(&hoarders[i]);
    }
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 1, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 2, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[2]), "is full");
    assert_int_equal(net_server_stats(net->server).peers, COUNT_OF(hoarders));
    for (size_t i = 0; i < COUNT_OF(hoarders); i++) {
        raw_client_clear(&hoarders[i]);
    }
}

static void fragment_headers_claim_no_memory(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    connect_fully(&raw_client);
    size_t before = net_server_stats(net->server).memory;
    for (uint16_t i = 2; i < 42; i++) {
        ENetProtocolSendFragment fragment = {{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 0, 0},
                                             .startSequenceNumber = ENET_HOST_TO_NET_16(i),
                                             .fragmentCount = ENET_HOST_TO_NET_32(1 << 20),
                                             .totalLength = ENET_HOST_TO_NET_32(100)};
        command(&raw_client, (ENetProtocol){.sendFragment = fragment}, 0);
    }
    assert_true(net_server_stats(net->server).memory < before + 1000);
    assert_int_equal(net_server_stats(net->server).datagrams_dropped, 40);
}

static void only_a_window_of_frames_waits_behind_a_missing_one(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    connect_fully(&raw_client);
    size_t before = net_server_stats(net->server).memory;
    for (uint16_t i = 2; i < 2000; i++) {
        ENetProtocolSendReliable frame = {
            {ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, ENET_HOST_TO_NET_16(i)},
            ENET_HOST_TO_NET_16(1)};
        command(&raw_client, (ENetProtocol){.sendReliable = frame}, 1);
    }
    assert_in_range(net_server_stats(net->server).memory - before, PACKET_FILTER_WINDOW,
                    PACKET_FILTER_WINDOW * 300);
}

static void junk_of_any_size_leaves_players_served(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    loopback_connect(net, 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t size = 1; size < 6000; size += 97) {
        uint8_t junk[6000];
        for (size_t i = 0; i < size; i++) {
            junk[i] = (uint8_t)g_rand_int(random);
        }
        say(&raw_client, junk, size);
        loopback_send(net, 0, 1);
        loopback_turn(net);
    }
    LOOPBACK_UNTIL(net, net->echoed_bytes == 62);
    assert_int_equal(net_server_stats(net->server).peers, 1);
}

static void empty_and_long_datagrams_hold_up_none_behind_them(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    uint8_t junk[5000] = {0};
    for (int i = 0; i < 20; i++) {
        say(&raw_client, junk, 0);
        say(&raw_client, junk, sizeof junk);
    }
    say(&raw_client, junk, UDP_MTU);
    assert_int_equal(poll(&(struct pollfd){net_server_socket(net->server), POLLIN, 0}, 1, -1), 1);
    net_server_receive(net->server, loopback_now_ms(net));
    assert_int_equal(net_server_stats(net->server).bytes_in, UDP_MTU);
}

static void one_receive_takes_more_than_enets_batch_of_256(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(RawClient) raw_client = raw_client_new(net);
    uint8_t junk[1] = {0};
    for (int i = 0; i < 300; i++) {
        say(&raw_client, junk, sizeof junk);
    }
    assert_int_equal(poll(&(struct pollfd){net_server_socket(net->server), POLLIN, 0}, 1, -1), 1);
    net_server_receive(net->server, loopback_now_ms(net));
    assert_in_range(net_server_stats(net->server).datagrams_in, 257, 300);
}

/* The raw client plays a server of another version. */
static void assert_told_of_version(Loopback *net, uint8_t version, const char *advice) {
    AUTO_CLEAR(RawClient) server = raw_client_new(net);
    RELEASE(net->server, net_server_free);
    ENetAddress address = udp_address(net->config.listen);
    assert_int_equal(enet_socket_bind(server.socket, &address), 0);
    AUTO(NetClient) client =
        net_client_new(&(NetClientConfig){.address = net->config.listen}, 0, NULL);

    Probe probe;
    ENetBuffer buffer = {server.heard, PROBE_SIZE};
    LOOPBACK_UNTIL(net, enet_socket_receive(server.socket, &address, &buffer, 1) > 0);
    assert_true(probe_read(&probe, server.heard, PROBE_SIZE));
    probe_write(&(Probe){.version = version, .kind = PROBE_COOKIE, .token = probe.token},
                server.heard);
    enet_socket_send(server.socket, &address, &buffer, 1);
    LOOPBACK_UNTIL(net, net_client_receive(client, 0) == NET_CLOSED);
    assert_contains(net_client_problem(client), advice);
}

static void a_version_mismatch_says_who_must_update(void **state) {
    assert_told_of_version(*state, PROTO_VERSION + 1,
                           "version 3, and this program version 2: update");
    assert_told_of_version(*state, PROTO_VERSION - 1, "ask its operator to update");
}

static void a_server_that_never_answers_is_given_five_seconds(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    AUTO(NetClient) client =
        net_client_new(&(NetClientConfig){.address = net->config.listen}, 0, NULL);
    assert_int_equal(net_client_receive(client, 4999), NET_CONNECTING);
    assert_int_equal(net_client_receive(client, 5000), NET_CLOSED);
    assert_contains(net_client_problem(client), "does not answer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(a_connect_request_needs_a_fresh_cookie_and_our_mtu),
        LOOPBACK_TEST(a_half_open_connection_loses_its_slot_in_three_seconds),
        LOOPBACK_TEST(a_resent_connect_request_costs_no_second_slot_or_handshake),
        LOOPBACK_TEST(a_new_connection_from_the_same_port_replaces_the_old),
        LOOPBACK_TEST(a_peer_that_does_not_log_in_loses_its_slot_in_eight_seconds),
        LOOPBACK_TEST(a_full_server_takes_a_slot_from_an_address_that_holds_over_eight),
        LOOPBACK_TEST(fragment_headers_claim_no_memory),
        LOOPBACK_TEST(only_a_window_of_frames_waits_behind_a_missing_one),
        LOOPBACK_TEST(junk_of_any_size_leaves_players_served),
        LOOPBACK_TEST(one_receive_takes_more_than_enets_batch_of_256),
        LOOPBACK_TEST(empty_and_long_datagrams_hold_up_none_behind_them),
        LOOPBACK_TEST(a_version_mismatch_says_who_must_update),
        LOOPBACK_TEST(a_server_that_never_answers_is_given_five_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
