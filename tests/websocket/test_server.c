#include "os/socket.h"
#include "socket_rig.h"

#define HOME "192.0.2.1"
#define SCHOOL "192.0.2.2"

enum {
    FINAL = 0x80,
    MASKED = 0x80
};

static const uint8_t longest[PROTO_MAX_MESSAGE + 1] = {1, 2, 3};

static NetServerStats stats(const SocketRig *rig) {
    return ws_server_stats(rig->server);
}

static void assert_closed(const RigClient *client, uint16_t code, const char *reason) {
    assert_int_equal(wslay_event_get_status_code_received(client->stream.wslay), code);
    assert_contains(client->stream.reason, reason);
}

static void write_raw(SocketRig *rig, RigClient *client, const uint8_t *data, size_t size) {
    for (size_t written; size > 0 && socket_write(client->stream.socket, data, size, &written);) {
        data += written;
        size -= written;
        socket_rig_settle(rig);
    }
}

/* Its mask is zero, so that the payload goes as it is. */
static void write_frame(SocketRig *rig, RigClient *client, uint8_t first, const void *data,
                        uint8_t size) {
    uint8_t frame[6 + 125] = {first, MASKED | size};
    memcpy(frame + 6, data, size);
    write_raw(rig, client, frame, 6U + size);
}

static void the_accept_key_is_that_of_the_standards_example(void **state G_GNUC_UNUSED) {
    AUTO_FREE char *accept = ws_accept_key("dGhlIHNhbXBsZSBub25jZQ==");
    assert_string_equal(accept, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

static void a_signed_challenge_logs_in_once_only(void **state) {
    SocketRig *rig = *state;
    RigClient *owner = socket_rig_dial(rig, HOME);
    RigClient *thief = socket_rig_dial(rig, HOME);
    assert_int_equal(owner->last->data[0], PROTO_VERSION);
    assert_memory_equal(owner->last->data + 1, rig->config.public_key, KEY_SIZE);
    uint8_t login[SOCKET_LOGIN_SIZE];
    socket_rig_sign(owner, login);
    ws_stream_send(&owner->stream, login, sizeof login);
    ws_stream_send(&thief->stream, login, sizeof login);
    ws_stream_send(&thief->stream, longest, 3);
    socket_rig_settle(rig);

    assert_int_equal(rig->joined, 1);
    assert_memory_equal(rig->key.bytes, login, PLAYER_KEY_SIZE);
    assert_closed(thief, WSLAY_CODE_POLICY_VIOLATION, "login is not valid");
    assert_int_equal(thief->messages, 1);
    assert_int_equal(stats(rig).logins_failed, 1);
}

static void a_login_has_a_deadline_that_pings_do_not_move(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_dial(rig, HOME);
    for (int ms = 0; ms < NET_LOGIN_MS; ms += 500) {
        assert_false(client->stream.is_closing);
        ws_stream_ping(&client->stream);
        socket_rig_pass(rig, 500);
    }
    assert_closed(client, WS_CODE_TRY_LATER, "took too long");
    socket_rig_pass(rig, NET_CLOSE_MS);
    assert_int_equal(stats(rig).peers, 0);
    assert_int_equal(rig->left, 0);
}

static void the_longest_message_passes_and_one_byte_more_does_not(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    ws_stream_send(&client->stream, longest, PROTO_MAX_MESSAGE);
    socket_rig_settle(rig);
    assert_int_equal(client->last->len, PROTO_MAX_MESSAGE);
    assert_memory_equal(client->last->data, longest, PROTO_MAX_MESSAGE);
    assert_int_equal(stats(rig).memory, 0);

    ws_stream_send(&client->stream, longest, sizeof longest);
    socket_rig_settle(rig);
    assert_closed(client, WSLAY_CODE_MESSAGE_TOO_BIG, "too long");
    assert_int_equal(rig->left, 1);
}

static void fragments_are_joined_around_a_ping_up_to_the_same_limit(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    write_frame(rig, client, WSLAY_BINARY_FRAME, "ab", 2);
    write_frame(rig, client, FINAL | WSLAY_PING, "??", 2);
    write_frame(rig, client, FINAL | WSLAY_CONTINUATION_FRAME, "cd", 2);
    assert_int_equal(client->last->len, 4);
    assert_memory_equal(client->last->data, "abcd", 4);

    for (size_t size = 0; size <= PROTO_MAX_MESSAGE; size += 100) {
        write_frame(rig, client, size ? WSLAY_CONTINUATION_FRAME : WSLAY_BINARY_FRAME, longest,
                    100);
    }
    assert_closed(client, WSLAY_CODE_MESSAGE_TOO_BIG, "too long");
}

static void text_and_unmasked_frames_end_the_connection(void **state) {
    SocketRig *rig = *state;
    RigClient *wordy = socket_rig_join(rig, HOME);
    RigClient *bare = socket_rig_join(rig, HOME);
    write_frame(rig, wordy, FINAL | WSLAY_TEXT_FRAME, "hi", 2);
    write_raw(rig, bare, (const uint8_t[]){FINAL | WSLAY_BINARY_FRAME, 1, 9}, 3);
    assert_closed(wordy, WSLAY_CODE_UNSUPPORTED_DATA, "binary");
    assert_int_equal(wslay_event_get_status_code_received(bare->stream.wslay),
                     WSLAY_CODE_PROTOCOL_ERROR);
    assert_int_equal(wordy->messages + bare->messages, 0);
    assert_int_equal(rig->left, 2);
}

static void an_empty_frame_is_answered_and_a_flood_of_them_is_not(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    for (int i = 0; i < 2 * WS_MAX_IDLE_FRAMES; i++) {
        ws_stream_send(&client->stream, NULL, 0);
        socket_rig_pass(rig, 100);
    }
    assert_int_equal(client->messages, 2 * WS_MAX_IDLE_FRAMES);
    assert_int_equal(client->last->len, 0);

    for (int i = 0; i <= WS_MAX_IDLE_FRAMES; i++) {
        ws_stream_ping(&client->stream);
    }
    socket_rig_settle(rig);
    assert_int_equal(rig->left, 1);
}

static void send_pings(SocketRig *rig, RigClient *client, int count) {
    for (int i = 0; i < count; i++) {
        ws_stream_ping(&client->stream);
    }
    socket_rig_settle(rig);
}

static void more_sockets_give_an_address_no_more_pings(void **state) {
    SocketRig *rig = *state;
    RigClient *first = socket_rig_join(rig, "192.0.2.7");
    RigClient *second = socket_rig_join(rig, "192.0.2.7");
    RigClient *neighbour = socket_rig_join(rig, "192.0.2.7");
    RigClient *elsewhere = socket_rig_join(rig, "192.0.2.8");
    send_pings(rig, first, ADDRESS_IDLE_FRAMES * 2 / 3);
    assert_int_equal(rig->left, 0);
    send_pings(rig, second, ADDRESS_IDLE_FRAMES * 2 / 3);
    assert_closed(second, WSLAY_CODE_POLICY_VIOLATION, "Too many frames");

    send_pings(rig, neighbour, WS_FREE_IDLE_FRAMES);
    send_pings(rig, elsewhere, ADDRESS_IDLE_FRAMES * 2 / 3);
    socket_rig_pass(rig, 1000);
    send_pings(rig, first, ADDRESS_IDLE_FRAMES * 2 / 3);
    assert_int_equal(rig->left, 1);
}

static void a_dead_link_is_found_within_a_hold_up_and_a_quiet_one_stays(void **state) {
    SocketRig *rig = *state;
    RigClient *quiet = socket_rig_join(rig, HOME);
    socket_rig_join(rig, HOME)->is_deaf = true;
    socket_rig_pass(rig, WS_PONG_MS);
    assert_int_equal(rig->left, 0);
    socket_rig_pass(rig, PROTO_HOLD_UP_MS * 2 / 3 - WS_PONG_MS);
    assert_int_equal(rig->left, 1);
    socket_rig_pass(rig, 6 * PROTO_HOLD_UP_MS);
    assert_int_equal(stats(rig).peers, 1);
    assert_false(quiet->stream.is_closing || quiet->stream.has_failed);
}

static void a_server_that_stood_still_blames_no_peer(void **state) {
    SocketRig *rig = *state;
    socket_rig_join(rig, HOME);
    for (int i = 0; i < 3; i++) {
        rig->now_ms += 6 * PROTO_HOLD_UP_MS;
        socket_rig_settle(rig);
    }
    assert_int_equal(rig->left, 0);
}

static void send_bulk(SocketRig *rig, const RigClient *client, size_t bytes) {
    for (size_t sent = 0; sent < bytes; sent += PROTO_MAX_MESSAGE) {
        ws_server_send(rig->server, client->peer, longest, PROTO_MAX_MESSAGE);
    }
}

static void a_peer_that_does_not_read_is_dropped_at_the_backlog(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    client->is_deaf = true;
    send_bulk(rig, client, 100 * SOCKET_RIG_BACKLOG);
    assert_int_equal(stats(rig).memory, 0);
    socket_rig_pass(rig, 250);
    assert_int_equal(rig->left, 1);
}

static void when_memory_is_short_whoever_holds_most_is_dropped(void **state) {
    SocketRig *rig = *state;
    rig->config.max_memory = SOCKET_RIG_BACKLOG / 2 + PROTO_MAX_MESSAGE;
    RigClient *modest = socket_rig_join(rig, HOME);
    RigClient *hoarder = socket_rig_join(rig, SCHOOL);
    while (stats(rig).memory < SOCKET_RIG_BACKLOG / 2) {
        ws_server_send(rig->server, hoarder->peer, longest, 14);
    }
    send_bulk(rig, modest, 2 * PROTO_MAX_MESSAGE);
    assert_true(stats(rig).memory <= rig->config.max_memory);
    socket_rig_pass(rig, 250);
    assert_int_equal(modest->messages, 2);
    assert_false(modest->stream.has_failed);
    assert_true(rig->left == 1 && hoarder->stream.has_failed);
}

static void a_drained_backlog_wakes_the_loop_once(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    GPollFD poller = {ws_server_poller(rig->server), G_IO_IN, 0};
    send_bulk(rig, client, PROTO_BULK_BACKLOG);
    ws_server_flush(rig->server);
    while (ws_stream_receive(&client->stream) > 0) {
    }
    assert_int_equal(g_poll(&poller, 1, 0), 1);
    socket_rig_settle(rig);
    assert_int_equal(g_poll(&poller, 1, 0), 0);
}

static void closing_delivers_what_was_sent_first(void **state) {
    SocketRig *rig = *state;
    RigClient *client = socket_rig_join(rig, HOME);
    send_bulk(rig, client, 8 * PROTO_MAX_MESSAGE);
    ws_server_close(rig->server, client->peer);
    ws_stream_send(&client->stream, longest, 3);
    socket_rig_settle(rig);
    assert_int_equal(client->messages, 8);
    assert_closed(client, WSLAY_CODE_NORMAL_CLOSURE, "closed");
    assert_int_equal(stats(rig).peers, 0);
    assert_int_equal(rig->left, 0);
}

static void an_old_id_does_not_reach_the_slots_next_peer(void **state) {
    SocketRig *rig = *state;
    RigClient *first = socket_rig_join(rig, HOME);
    ws_stream_close(&first->stream, WSLAY_CODE_GOING_AWAY, "");
    socket_rig_settle(rig);
    RigClient *second = socket_rig_join(rig, HOME);
    assert_int_equal(rig->left, 1);
    assert_int_equal(peer_slot(second->peer), peer_slot(first->peer));
    send_bulk(rig, first, 1);
    ws_server_close(rig->server, first->peer);
    socket_rig_settle(rig);
    assert_false(second->messages > 0 || second->stream.is_closing);
}

static void an_ipv6_network_is_one_address(void **state) {
    SocketRig *rig = *state;
    rig->limits.per_address = 1;
    socket_rig_join(rig, "2001:db8::1");
    assert_closed(socket_rig_join(rig, "2001:db8::ffff:2"), WS_CODE_TRY_LATER, "your address");
    socket_rig_join(rig, "2001:db8:0:1::1");
    socket_rig_join(rig, "::1");
    socket_rig_join(rig, "::1");
    assert_int_equal(rig->joined, 4);
    rig->admits = false;
    assert_closed(socket_rig_join(rig, HOME), WS_CODE_TRY_LATER, "your address");
    assert_int_equal(stats(rig).sockets_refused, 2);
}

static void
a_full_server_takes_the_quietest_slot_of_an_address_that_holds_over_eight(void **state) {
    SocketRig *rig = *state;
    rig->config.max_peers = 9;
    for (size_t i = 0; i < rig->config.max_peers; i++) {
        socket_rig_join(rig, SCHOOL);
        rig->now_ms++;
    }
    write_frame(rig, &rig->clients[0], FINAL | WSLAY_BINARY_FRAME, "x", 1);
    assert_closed(socket_rig_join(rig, SCHOOL), WS_CODE_TRY_LATER, "is full");
    assert_false(socket_rig_join(rig, HOME)->stream.is_closing);
    assert_true(rig->clients[1].stream.has_failed);
    assert_closed(socket_rig_join(rig, HOME), WS_CODE_TRY_LATER, "is full");
    assert_int_equal(rig->left, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_accept_key_is_that_of_the_standards_example),
        SOCKET_TEST(a_signed_challenge_logs_in_once_only),
        SOCKET_TEST(a_login_has_a_deadline_that_pings_do_not_move),
        SOCKET_TEST(the_longest_message_passes_and_one_byte_more_does_not),
        SOCKET_TEST(fragments_are_joined_around_a_ping_up_to_the_same_limit),
        SOCKET_TEST(text_and_unmasked_frames_end_the_connection),
        SOCKET_TEST(an_empty_frame_is_answered_and_a_flood_of_them_is_not),
        SOCKET_TEST(more_sockets_give_an_address_no_more_pings),
        SOCKET_TEST(a_dead_link_is_found_within_a_hold_up_and_a_quiet_one_stays),
        SOCKET_TEST(a_server_that_stood_still_blames_no_peer),
        SOCKET_TEST(a_peer_that_does_not_read_is_dropped_at_the_backlog),
        SOCKET_TEST(when_memory_is_short_whoever_holds_most_is_dropped),
        SOCKET_TEST(a_drained_backlog_wakes_the_loop_once),
        SOCKET_TEST(closing_delivers_what_was_sent_first),
        SOCKET_TEST(an_old_id_does_not_reach_the_slots_next_peer),
        SOCKET_TEST(an_ipv6_network_is_one_address),
        SOCKET_TEST(a_full_server_takes_the_quietest_slot_of_an_address_that_holds_over_eight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
