/* Datagrams that our own client never sends, written by hand. */
#include "base/macros.h"
#include "loopback.h"
#include "net/carrier.h"
#include "net/sieve.h"

#include <poll.h>
#include <string.h>

typedef struct {
    Loopback *net;
    ENetSocket socket;
    uint16_t head; /* of its datagrams: the slot and session that it was given */
    uint32_t connect_id;
    uint8_t heard[CARRIER_MTU];
} Stranger;

static Stranger stranger_new(Loopback *net) {
    if (!net->server) {
        loopback_start(net);
    }
    Stranger stranger = {.net = net,
                         .socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                         .head = ENET_PROTOCOL_MAXIMUM_PEER_ID};
    enet_socket_set_option(stranger.socket, ENET_SOCKOPT_NONBLOCK, 1);
    return stranger;
}

static void stranger_clear(Stranger *stranger) {
    enet_socket_destroy(stranger->socket);
}
DEFINE_AUTO_CLEAR(Stranger, stranger_clear)

static void say(const Stranger *stranger, void *data, size_t size) {
    ENetAddress to = carrier_address(stranger->net->config.listen);
    enet_socket_send(stranger->socket, &to, &(ENetBuffer){data, size}, 1);
}

static size_t hear(Stranger *stranger) {
    ENetBuffer buffer = {stranger->heard, sizeof stranger->heard};
    int size = 0;
    LOOPBACK_UNTIL(stranger->net,
                   (size = enet_socket_receive(stranger->socket, NULL, &buffer, 1)) > 0);
    return (size_t)size;
}

/* Returns once the server has had it. */
static void command(const Stranger *stranger, ENetProtocol what, size_t data_size) {
    uint8_t datagram[CARRIER_MTU] = {0};
    ENetProtocolHeader header = {
        ENET_HOST_TO_NET_16(stranger->head | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME), 0};
    memcpy(datagram, &header, sizeof header);
    size_t size = enet_protocol_command_size(what.header.command);
    memcpy(datagram + sizeof header, &what, size);
    NetServer *server = stranger->net->server;
    uint64_t before = net_server_stats(server).datagrams_in;
    say(stranger, datagram, sizeof header + size + data_size);
    while (net_server_stats(server).datagrams_in == before) {
        net_server_receive(server, loopback_now_ms(stranger->net));
    }
}

static uint32_t knock_for_pass(Stranger *stranger) {
    uint8_t data[KNOCK_SIZE];
    Knock knock = {.version = PROTO_VERSION, .kind = KNOCK_ASK, .token = 77};
    knock_write(&knock, data);
    say(stranger, data, sizeof data);
    assert_true(knock_read(&knock, stranger->heard, hear(stranger)));
    assert_true(knock.kind == KNOCK_PASS && knock.token == 77);
    return knock.pass;
}

static void ask_to_connect(const Stranger *stranger, uint32_t pass, uint32_t mtu) {
    command(
        stranger,
        (ENetProtocol){.connect = {{ENET_PROTOCOL_COMMAND_CONNECT, 0xff, ENET_HOST_TO_NET_16(1)},
                                   .mtu = ENET_HOST_TO_NET_32(mtu),
                                   .channelCount = ENET_HOST_TO_NET_32(1),
                                   .connectID = stranger->connect_id,
                                   .data = ENET_HOST_TO_NET_32(pass)}},
        0);
}

/* Connects as far as ENet cares, and does not log in. */
static void connect_fully(Stranger *stranger) {
    ask_to_connect(stranger, knock_for_pass(stranger), CARRIER_MTU);
    hear(stranger);
    ENetProtocolHeader header;
    ENetProtocolVerifyConnect verify;
    memcpy(&header, stranger->heard, sizeof header);
    memcpy(&verify, stranger->heard + sizeof header, sizeof verify);
    stranger->head = (uint16_t)(ENET_NET_TO_HOST_16(verify.outgoingPeerID) |
                                verify.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    command(stranger,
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

static void a_connect_request_needs_a_fresh_pass_and_our_mtu(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    uint32_t pass = knock_for_pass(&stranger);
    ask_to_connect(&stranger, pass + 1, CARRIER_MTU);
    ask_to_connect(&stranger, pass, 576);
    net->skipped_ms += 20000;
    ask_to_connect(&stranger, pass, CARRIER_MTU);
    assert_int_equal(net->asked, 0);
    assert_int_equal(net_server_stats(net->server).datagrams_dropped, 3);
}

static void a_half_open_connection_loses_its_slot_in_three_seconds(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    ask_to_connect(&stranger, knock_for_pass(&stranger), CARRIER_MTU);
    assert_int_equal(peers_after(net, 0), 1);
    assert_int_equal(peers_after(net, 3000), 0);
}

static void a_resent_connect_request_costs_no_second_slot_or_handshake(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    uint32_t pass = knock_for_pass(&stranger);
    for (int i = 0; i < 3; i++) {
        ask_to_connect(&stranger, pass, CARRIER_MTU);
    }
    assert_int_equal(net_server_stats(net->server).peers, 1);
    assert_int_equal(net_server_stats(net->server).logins_failed, 0);
    assert_int_equal(net->asked, 1);
}

static void a_new_connection_from_the_same_port_replaces_the_old(void **state) {
    Loopback *net = *state;
    net->config.max_peers = 1;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    uint32_t pass = knock_for_pass(&stranger);
    connect_fully(&stranger);
    stranger.head = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    stranger.connect_id++;
    ask_to_connect(&stranger, pass, CARRIER_MTU);
    assert_int_equal(net_server_stats(net->server).logins_failed, 1);
    assert_int_equal(net_server_stats(net->server).peers, 1);
}

static void a_peer_that_does_not_log_in_loses_its_slot_in_eight_seconds(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    connect_fully(&stranger);
    assert_int_equal(peers_after(net, 3000), 1);
    assert_int_equal(peers_after(net, 5000), 0);
    assert_int_equal(net_server_stats(net->server).logins_failed, 1);
}

static void a_full_server_takes_a_slot_from_an_address_that_holds_over_eight(void **state) {
    Loopback *net = *state;
    Stranger hoarders[10];
    net->config.max_peers = COUNT_OF(hoarders);
    net->config.limit_loopback = true;
    for (size_t i = 0; i < COUNT_OF(hoarders); i++) {
        hoarders[i] = stranger_new(net);
        ENetAddress other = carrier_address((NetAddress){.ip = LOOPBACK_IP + 1});
        assert_int_equal(enet_socket_bind(hoarders[i].socket, &other), 0);
        connect_fully(&hoarders[i]);
    }
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 1, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 2, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[2]), "is full");
    assert_int_equal(net_server_stats(net->server).peers, COUNT_OF(hoarders));
    for (size_t i = 0; i < COUNT_OF(hoarders); i++) {
        stranger_clear(&hoarders[i]);
    }
}

static void fragment_headers_claim_no_memory(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    connect_fully(&stranger);
    size_t before = net_server_stats(net->server).memory;
    for (uint16_t i = 2; i < 42; i++) {
        ENetProtocolSendFragment fragment = {{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 0, 0},
                                             .startSequenceNumber = ENET_HOST_TO_NET_16(i),
                                             .fragmentCount = ENET_HOST_TO_NET_32(1 << 20),
                                             .totalLength = ENET_HOST_TO_NET_32(100)};
        command(&stranger, (ENetProtocol){.sendFragment = fragment}, 0);
    }
    assert_true(net_server_stats(net->server).memory < before + 1000);
    assert_int_equal(net_server_stats(net->server).datagrams_dropped, 40);
}

static void only_a_window_of_frames_waits_behind_a_missing_one(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    connect_fully(&stranger);
    size_t before = net_server_stats(net->server).memory;
    for (uint16_t i = 2; i < 2000; i++) {
        ENetProtocolSendReliable frame = {
            {ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, ENET_HOST_TO_NET_16(i)},
            ENET_HOST_TO_NET_16(1)};
        command(&stranger, (ENetProtocol){.sendReliable = frame}, 1);
    }
    assert_in_range(net_server_stats(net->server).memory - before, SIEVE_WINDOW,
                    SIEVE_WINDOW * 300);
}

static void junk_of_any_size_leaves_players_served(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    loopback_connect(net, 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t size = 1; size < 6000; size += 97) {
        uint8_t junk[6000];
        for (size_t i = 0; i < size; i++) {
            junk[i] = (uint8_t)g_rand_int(random);
        }
        say(&stranger, junk, size);
        loopback_send(net, 0, 1);
        loopback_turn(net);
    }
    LOOPBACK_UNTIL(net, net->echoed_bytes == 62);
    assert_int_equal(net_server_stats(net->server).peers, 1);
}

static void empty_and_long_datagrams_hold_up_none_behind_them(void **state) {
    Loopback *net = *state;
    AUTO_CLEAR(Stranger) stranger = stranger_new(net);
    uint8_t junk[5000] = {0};
    for (int i = 0; i < 20; i++) {
        say(&stranger, junk, 0);
        say(&stranger, junk, sizeof junk);
    }
    say(&stranger, junk, CARRIER_MTU);
    assert_int_equal(poll(&(struct pollfd){net_server_socket(net->server), POLLIN, 0}, 1, -1), 1);
    net_server_receive(net->server, loopback_now_ms(net));
    assert_int_equal(net_server_stats(net->server).bytes_in, CARRIER_MTU);
}

/* The stranger plays a server of another version. */
static void assert_told_of_version(Loopback *net, uint8_t version, const char *advice) {
    AUTO_CLEAR(Stranger) server = stranger_new(net);
    RELEASE(net->server, net_server_free);
    ENetAddress address = carrier_address(net->config.listen);
    assert_int_equal(enet_socket_bind(server.socket, &address), 0);
    AUTO(NetClient)
    client = net_client_new(&(NetClientConfig){.address = net->config.listen}, 0, NULL);

    Knock knock;
    ENetBuffer buffer = {server.heard, KNOCK_SIZE};
    LOOPBACK_UNTIL(net, enet_socket_receive(server.socket, &address, &buffer, 1) > 0);
    assert_true(knock_read(&knock, server.heard, KNOCK_SIZE));
    knock_write(&(Knock){.version = version, .kind = KNOCK_PASS, .token = knock.token},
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
    AUTO(NetClient)
    client = net_client_new(&(NetClientConfig){.address = net->config.listen}, 0, NULL);
    assert_int_equal(net_client_receive(client, 4999), NET_CONNECTING);
    assert_int_equal(net_client_receive(client, 5000), NET_CLOSED);
    assert_contains(net_client_problem(client), "does not answer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(a_connect_request_needs_a_fresh_pass_and_our_mtu),
        LOOPBACK_TEST(a_half_open_connection_loses_its_slot_in_three_seconds),
        LOOPBACK_TEST(a_resent_connect_request_costs_no_second_slot_or_handshake),
        LOOPBACK_TEST(a_new_connection_from_the_same_port_replaces_the_old),
        LOOPBACK_TEST(a_peer_that_does_not_log_in_loses_its_slot_in_eight_seconds),
        LOOPBACK_TEST(a_full_server_takes_a_slot_from_an_address_that_holds_over_eight),
        LOOPBACK_TEST(fragment_headers_claim_no_memory),
        LOOPBACK_TEST(only_a_window_of_frames_waits_behind_a_missing_one),
        LOOPBACK_TEST(junk_of_any_size_leaves_players_served),
        LOOPBACK_TEST(empty_and_long_datagrams_hold_up_none_behind_them),
        LOOPBACK_TEST(a_version_mismatch_says_who_must_update),
        LOOPBACK_TEST(a_server_that_never_answers_is_given_five_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
