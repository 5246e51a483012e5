#include "base/macros.h"
#include "net/channel.h"
#include "proto/bounds.h"
#include "support/check.h"

#include <string.h>

/* Two channels, and the frames that each has emitted and the other not yet been given. */
typedef struct {
    KeyPair server_key;
    Identity identity;
    Channel *client, *server;
    GQueue up, down;
} Pair;

static void queue_frame(void *queue, const uint8_t *frame, size_t size) {
    assert_true(size <= CHANNEL_MAX_FRAME);
    g_queue_push_tail(queue, g_byte_array_append(g_byte_array_new(), frame, (guint)size));
}

static void deliver(GQueue *queue, Channel *to) {
    g_autoptr(GByteArray) frame = g_queue_pop_head(queue);
    channel_receive(to, frame->data, frame->len);
}

static Pair *pair_new(void) {
    Pair *pair = g_new0(Pair, 1);
    pair->server_key = key_pair_from_secret((uint8_t[KEY_SIZE]){1});
    pair->identity = identity_from_secret((uint8_t[KEY_SIZE]){2});
    pair->server = channel_new_server((FrameSink){&pair->down, queue_frame}, &pair->server_key);
    pair->client = channel_new_client((FrameSink){&pair->up, queue_frame});
    return pair;
}

static void pair_free(Pair *pair) {
    channel_free(pair->client);
    channel_free(pair->server);
    g_queue_clear_full(&pair->up, (GDestroyNotify)g_byte_array_unref);
    g_queue_clear_full(&pair->down, (GDestroyNotify)g_byte_array_unref);
    g_free(pair);
}
DEFINE_AUTO(Pair, pair_free)

static Pair *pair_after_handshake(void) {
    Pair *pair = pair_new();
    deliver(&pair->up, pair->server);
    deliver(&pair->down, pair->client);
    return pair;
}

static Pair *pair_open(void) {
    Pair *pair = pair_after_handshake();
    channel_log_in(pair->client, &pair->identity);
    deliver(&pair->up, pair->server);
    return pair;
}

static void each_end_learns_the_others_key(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_open();
    assert_int_equal(pair->server->state, CHANNEL_OPEN);
    assert_memory_equal(pair->client->peer_key, pair->server_key.public_key, KEY_SIZE);
    assert_memory_equal(pair->server->peer_key, pair->identity.key.bytes, KEY_SIZE);
}

static void a_client_says_nothing_until_it_trusts_the_key(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_after_handshake();
    assert_int_equal(pair->client->state, CHANNEL_AWAITING_TRUST);
    assert_true(g_queue_is_empty(&pair->up));
}

static void any_altered_part_of_the_answer_breaks_the_handshake(void **state) {
    (void)state;
    for (size_t at = 0; at < NOISE_ANSWER_SIZE; at += 8) {
        AUTO(Pair) pair = pair_new();
        deliver(&pair->up, pair->server);
        ((GByteArray *)pair->down.head->data)->data[at] ^= 1;
        deliver(&pair->down, pair->client);
        assert_int_equal(pair->client->state, CHANNEL_BROKEN);
    }
}

static void an_offer_of_low_order_gets_no_answer(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_new();
    channel_receive(pair->server, (uint8_t[NOISE_OFFER_SIZE]){0}, NOISE_OFFER_SIZE);
    assert_int_equal(pair->server->state, CHANNEL_BROKEN);
    assert_true(g_queue_is_empty(&pair->down));
}

static void nobody_logs_in_with_a_key_that_is_not_theirs(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_after_handshake();
    Identity impostor = identity_from_secret((uint8_t[KEY_SIZE]){3});
    impostor.key = pair->identity.key;
    channel_log_in(pair->client, &impostor);
    deliver(&pair->up, pair->server);
    assert_int_equal(pair->server->state, CHANNEL_BROKEN);
}

static void a_login_signed_for_another_connection_is_refused(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_after_handshake();
    AUTO(Pair) other = pair_after_handshake();
    memcpy(pair->client->noise.hash, other->client->noise.hash, NOISE_HASH_SIZE);
    channel_log_in(pair->client, &pair->identity);
    deliver(&pair->up, pair->server);
    assert_int_equal(pair->server->state, CHANNEL_BROKEN);
}

static void messages_arrive_whole_wherever_frames_cut_them(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_open();
    const size_t sizes[] = {CHANNEL_MAX_PLAIN - 3, 5, 1, PROTO_MAX_MESSAGE, CHANNEL_MAX_PLAIN, 2};
    uint8_t message[PROTO_MAX_MESSAGE];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        memset(message, (int)i, sizes[i]);
        channel_send(pair->client, message, sizes[i]);
    }
    channel_flush(pair->client);

    size_t count = 0;
    while (!g_queue_is_empty(&pair->up)) {
        deliver(&pair->up, pair->server);
        size_t size = 0;
        for (const uint8_t *got; (got = channel_next_message(pair->server, &size)); count++) {
            assert_int_equal(size, sizes[count]);
            assert_memory_equal(got, memset(message, (int)count, size), size);
        }
    }
    assert_int_equal(count, COUNT_OF(sizes));
}

static void small_messages_share_a_frame_that_hides_them(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_open();
    for (int i = 0; i < 7; i++) {
        channel_send(pair->server, (const uint8_t *)"secret", 6);
    }
    channel_flush(pair->server);
    const GByteArray *frame = pair->down.head->data;
    assert_int_equal(pair->down.length, 1);
    assert_int_equal(frame->len, 7 * (2 + 6) + NOISE_TAG_SIZE);
    assert_null(memmem(frame->data, frame->len, "secret", 6));
}

static void a_repeated_frame_breaks_the_channel(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_open();
    channel_send(pair->client, (const uint8_t *)"x", 1);
    channel_flush(pair->client);
    const GByteArray *frame = pair->up.head->data;
    channel_receive(pair->server, frame->data, frame->len);
    assert_int_equal(pair->server->state, CHANNEL_OPEN);
    channel_receive(pair->server, frame->data, frame->len);
    assert_int_equal(pair->server->state, CHANNEL_BROKEN);
}

static void an_oversized_message_is_refused_on_its_length_alone(void **state) {
    (void)state;
    AUTO(Pair) pair = pair_open();
    uint8_t frame[2 + NOISE_TAG_SIZE] = {1, PROTO_MAX_MESSAGE >> 8};
    noise_seal(&pair->client->noise.sending, frame, 2, frame);
    channel_receive(pair->server, frame, sizeof frame);
    assert_null(channel_next_message(pair->server, &(size_t){0}));
    assert_int_equal(pair->server->state, CHANNEL_BROKEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_end_learns_the_others_key),
        cmocka_unit_test(a_client_says_nothing_until_it_trusts_the_key),
        cmocka_unit_test(any_altered_part_of_the_answer_breaks_the_handshake),
        cmocka_unit_test(an_offer_of_low_order_gets_no_answer),
        cmocka_unit_test(nobody_logs_in_with_a_key_that_is_not_theirs),
        cmocka_unit_test(a_login_signed_for_another_connection_is_refused),
        cmocka_unit_test(messages_arrive_whole_wherever_frames_cut_them),
        cmocka_unit_test(small_messages_share_a_frame_that_hides_them),
        cmocka_unit_test(a_repeated_frame_breaks_the_channel),
        cmocka_unit_test(an_oversized_message_is_refused_on_its_length_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
