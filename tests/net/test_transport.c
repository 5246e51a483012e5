#include "loopback.h"

#include <glib.h>

static void a_player_logs_in_and_long_messages_go_both_ways(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    Fingerprint fingerprint = fingerprint_of(net->config.key.public_key);
    assert_int_equal(loopback_connect(net, 1, &fingerprint), NET_OPEN);
    for (int i = 0; i < 40; i++) {
        loopback_send(net, 1, PROTO_MAX_MESSAGE);
    }
    LOOPBACK_UNTIL(net, net->echoed_bytes == 40 * PROTO_MAX_MESSAGE);
    Identity identity = identity_from_secret((uint8_t[KEY_SIZE]){1});
    assert_memory_equal(&net->key, &identity.key, sizeof net->key);
    LOOPBACK_UNTIL(net, net_server_backlog(net->server, net->peer) == 0);

    RELEASE(net->clients[1], net_client_free);
    LOOPBACK_UNTIL(net, net->left == 1);
}

static void a_server_with_another_key_never_learns_who_came(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, &(Fingerprint){{1}}), NET_WRONG_KEY);
    Fingerprint shown = net_client_fingerprint(net->clients[0]);
    Fingerprint real = fingerprint_of(net->config.key.public_key);
    assert_true(fingerprint_equal(&shown, &real));

    RELEASE(net->clients[0], net_client_free);
    LOOPBACK_UNTIL(net, net_server_stats(net->server).peers == 0);
    assert_int_equal(net->joined, 0);
}

static void a_full_server_says_so(void **state) {
    Loopback *net = *state;
    net->config.max_peers = 1;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 1, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[1]), "is full");
}

static void one_address_gets_only_its_share(void **state) {
    Loopback *net = *state;
    net->limits.per_address = 2;
    net->limits.limit_loopback = true;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 1, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 2, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[2]), "too many connections");
}

static void loopback_is_left_out_of_that_limit_unless_asked(void **state) {
    Loopback *net = *state;
    net->limits.per_address = 1;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    assert_int_equal(loopback_connect(net, 1, NULL), NET_OPEN);
}

static void an_address_that_is_not_admitted_costs_no_slot(void **state) {
    Loopback *net = *state;
    net->admits = false;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_CLOSED);
    assert_int_equal(net_server_stats(net->server).peers, 0);
}

static void a_late_answer_never_reaches_the_slots_next_holder(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    loopback_connect(net, 0, NULL);
    LOOPBACK_UNTIL(net, net->joined == 1);
    PeerId first = net->peer;
    RELEASE(net->clients[0], net_client_free);
    LOOPBACK_UNTIL(net, net->left == 1);
    loopback_connect(net, 1, NULL);
    LOOPBACK_UNTIL(net, net->joined == 2);
    assert_int_equal(peer_slot(net->peer), peer_slot(first));

    net_server_send(net->server, first, (const uint8_t *)"late", 4);
    net_server_close(net->server, first);
    loopback_send(net, 1, 1);
    LOOPBACK_UNTIL(net, net->echoed_bytes > 0);
    assert_int_equal(net->echoed_bytes, 1);
}

static void closing_delivers_the_last_words(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    loopback_connect(net, 0, NULL);
    LOOPBACK_UNTIL(net, net->joined == 1);
    net_server_send(net->server, net->peer, (const uint8_t *)"bye", 3);
    net_server_close(net->server, net->peer);
    LOOPBACK_UNTIL(net, net->states[0] == NET_CLOSED && net_server_stats(net->server).peers == 0);
    assert_int_equal(net->echoed_bytes, 3);
    assert_int_equal(net->left, 0);
}

/* Leaves the server with a peer that neither reads nor answers. */
static NetClient *connect_and_go_deaf(Loopback *net) {
    loopback_start(net);
    loopback_connect(net, 0, NULL);
    LOOPBACK_UNTIL(net, net->joined == 1);
    return TAKE(net->clients[0]);
}

static void closing_does_not_wait_long_for_a_deaf_peer(void **state) {
    Loopback *net = *state;
    AUTO(NetClient) deaf = connect_and_go_deaf(net);
    net_server_send(net->server, net->peer, (const uint8_t *)"bye", 3);
    net_server_close(net->server, net->peer);
    net->skipped_ms += 2000;
    loopback_turn(net);
    assert_int_equal(net_server_stats(net->server).peers, 0);
}

static void a_peer_that_never_reads_is_dropped_with_its_backlog(void **state) {
    Loopback *net = *state;
    net->config.max_backlog = 64 * 1024;
    AUTO(NetClient) deaf = connect_and_go_deaf(net);
    size_t before = net_server_stats(net->server).memory;
    const uint8_t message[1000] = {0};
    for (int i = 0; i < 1000; i++) {
        net_server_send(net->server, net->peer, message, sizeof message);
    }
    assert_true(net_server_stats(net->server).memory - before < 2 * net->config.max_backlog);
    LOOPBACK_UNTIL(net, net->left == 1);
    assert_true(net_server_stats(net->server).memory <= before);
}

static void a_port_in_use_is_named(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    AUTO(Error) error = NULL;
    assert_null(net_server_new(&net->config, &error));
    assert_error(&error, ERROR_NETWORK, "already in use");
}

static void a_server_on_every_address_answers_from_the_one_that_was_asked(void **state) {
    Loopback *net = *state;
    net->config.listen.ip = NET_IP_ANY;
    net->config.max_peers = 3;
    loopback_start(net);
    for (size_t i = 0; i < 3; i++, net->target_ip++) {
        assert_int_equal(loopback_connect(net, i, NULL), NET_OPEN);
        loopback_send(net, i, 1U << i);
    }
    LOOPBACK_UNTIL(net, net->echoed_bytes == 7);
    assert_int_equal(loopback_connect(net, 3, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[3]), "is full");

    assert_null(net_server_new(&net->config, NULL));
    net->config.listen.ip = LOOPBACK_IP;
    assert_null(net_server_new(&net->config, NULL));
}

static void addresses_that_are_no_longer_used_make_room_for_others(void **state) {
    Loopback *net = *state;
    net->config.listen.ip = NET_IP_ANY;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    LOOPBACK_UNTIL(net, net->joined == 1);
    NetClient *silent = g_steal_pointer(&net->clients[0]);
    for (unsigned i = 0; i < 20; i++) {
        net->target_ip++;
        assert_int_equal(loopback_connect(net, 1, NULL), NET_OPEN);
        LOOPBACK_UNTIL(net, net->joined == i + 2);
        g_clear_pointer(&net->clients[1], net_client_free);
        LOOPBACK_UNTIL(net, net->left == i + 1);
        net->skipped_ms += 60000;
        net_server_receive(net->server, loopback_now_ms(net));
    }
    net->clients[0] = silent;
    loopback_send(net, 0, 1);
    LOOPBACK_UNTIL(net, net->echoed_bytes == 1);
}

static void a_port_with_no_server_fails_without_a_wait(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    RELEASE(net->server, net_server_free);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_CLOSED);
    assert_contains(net_client_problem(net->clients[0]), "no server running");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(a_player_logs_in_and_long_messages_go_both_ways),
        LOOPBACK_TEST(a_server_with_another_key_never_learns_who_came),
        LOOPBACK_TEST(a_full_server_says_so),
        LOOPBACK_TEST(one_address_gets_only_its_share),
        LOOPBACK_TEST(loopback_is_left_out_of_that_limit_unless_asked),
        LOOPBACK_TEST(an_address_that_is_not_admitted_costs_no_slot),
        LOOPBACK_TEST(a_late_answer_never_reaches_the_slots_next_holder),
        LOOPBACK_TEST(closing_delivers_the_last_words),
        LOOPBACK_TEST(closing_does_not_wait_long_for_a_deaf_peer),
        LOOPBACK_TEST(a_peer_that_never_reads_is_dropped_with_its_backlog),
        LOOPBACK_TEST(a_port_in_use_is_named),
        LOOPBACK_TEST(a_server_on_every_address_answers_from_the_one_that_was_asked),
        LOOPBACK_TEST(addresses_that_are_no_longer_used_make_room_for_others),
        LOOPBACK_TEST(a_port_with_no_server_fails_without_a_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
