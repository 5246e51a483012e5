#include "proto/pieces.h"
#include "proto/session.h"
#include "support/check.h"

#include <glib.h>

/* A session, with the test as its server at the other end of a pipe in memory. */
typedef struct {
    Session *session;
    GQueue sent; /* of Blob, which the server has not yet read or acknowledged */
    size_t backlog;
    Blob *last_read;
    Message heard;
    Blob *heard_blob;
    unsigned heard_count;
} Pipe;

static void pipe_send(void *context, const uint8_t *data, size_t size) {
    Pipe *pipe = context;
    g_queue_push_tail(&pipe->sent, blob_copy(data, size));
    pipe->backlog += size;
}

static size_t pipe_backlog(void *context) {
    return ((Pipe *)context)->backlog;
}

static void pipe_hear(void *context, const Message *message, Blob *blob) {
    Pipe *pipe = context;
    pipe->heard = *message;
    pipe->heard_count++;
    blob_unref(pipe->heard_blob);
    pipe->heard_blob = blob ? blob_ref(blob) : NULL;
}

static Message server_reads(Pipe *pipe) {
    blob_unref(pipe->last_read);
    pipe->last_read = g_queue_pop_head(&pipe->sent);
    assert_non_null(pipe->last_read);
    size_t size = pipe->last_read->size;
    const uint8_t *data = pipe->last_read->data;
    Message message;
    assert_true(message_read_from_client(&message, data, size));
    pipe->backlog -= size;
    return message;
}

static bool server_says(Pipe *pipe, Message message) {
    uint8_t data[PROTO_MAX_MESSAGE];
    return session_receive(pipe->session, data, message_write(&message, data));
}

static int open_pipe(void **state) {
    Pipe *pipe = *state = g_new0(Pipe, 1);
    pipe->session = session_new((Link){pipe, pipe_send, pipe_backlog},
                                (SessionListener){pipe, pipe_hear}, &(Hello){.name = "Ada"});
    assert_int_equal(server_reads(pipe).type, MSG_HELLO);
    return 0;
}

static int close_pipe(void **state) {
    Pipe *pipe = *state;
    session_free(pipe->session);
    g_queue_clear_full(&pipe->sent, (GDestroyNotify)blob_unref);
    blob_unref(pipe->last_read);
    blob_unref(pipe->heard_blob);
    g_free(pipe);
    return 0;
}

static Blob *patterned_bytes(size_t size) {
    uint8_t *data = g_malloc(size);
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)(i % 251);
    }
    return blob_take(data, size);
}

static Blob *server_reads_upload(Pipe *pipe, uint32_t request) {
    BlobReceiver receiver = {0};
    Blob *whole = NULL;
    while (!whole) {
        session_update(pipe->session, 0);
        assert_true(pipe->backlog < PROTO_BULK_BACKLOG + PROTO_MAX_MESSAGE);
        Message message = server_reads(pipe);
        assert_int_equal(message.request, request);
        assert_true(message.type == MSG_SUBMIT
                        ? blob_receiver_start(&receiver, &message.blob, &whole)
                        : blob_receiver_add(&receiver, message.piece, &whole));
    }
    return whole;
}

static void uploads_go_in_turn_and_no_faster_than_they_are_taken(void **state) {
    Pipe *pipe = *state;
    AUTO(Blob) longest = patterned_bytes(PROTO_MAX_BLOB);
    AUTO(Blob) one_piece = patterned_bytes(PROTO_PIECE_SIZE);
    uint32_t first = session_submit(pipe->session, longest);
    uint32_t second = session_submit(pipe->session, one_piece);
    AUTO(Blob) first_whole = server_reads_upload(pipe, first);
    AUTO(Blob) second_whole = server_reads_upload(pipe, second);
    assert_true(blob_equal(first_whole, longest) && blob_equal(second_whole, one_piece));
    session_update(pipe->session, 0);
    assert_false(session_is_uploading(pipe->session));
}

static void a_ghost_is_heard_once_whole_though_other_messages_come_between(void **state) {
    Pipe *pipe = *state;
    AUTO(Blob) content = patterned_bytes(2 * PROTO_PIECE_SIZE + 1);
    BlobSender sender = {0};
    GhostHead head = {.row = {.name = "Bo"}, .blob = blob_sender_start(&sender, content)};
    assert_true(server_says(pipe, (Message){MSG_GHOST, 4, .ghost = head}));
    assert_true(server_says(pipe, (Message){.type = MSG_BROADCAST}));
    for (Piece piece; blob_sender_next(&sender, &piece);) {
        assert_int_equal(pipe->heard_count, 1);
        assert_true(server_says(pipe, (Message){MSG_PIECE, 4, .piece = piece}));
    }
    assert_int_equal(pipe->heard.type, MSG_GHOST);
    assert_string_equal(pipe->heard.ghost.row.name, "Bo");
    assert_true(blob_equal(pipe->heard_blob, content));
}

static void pieces_that_break_the_rules_end_the_session(void **state) {
    Pipe *pipe = *state;
    const Piece two = {(const uint8_t *)"ab", 2};
    assert_false(server_says(pipe, (Message){MSG_PIECE, 1, .piece = two}));
    assert_false(server_says(pipe, (Message){MSG_LEVEL, 1, .blob = {PROTO_MAX_BLOB + 1, two}}));
    assert_true(server_says(pipe, (Message){MSG_LEVEL, 1, .blob = {3, two}}));
    assert_false(server_says(pipe, (Message){MSG_PIECE, 1, .piece = two}));
    assert_false(server_says(pipe, (Message){MSG_LEVEL, 2, .blob = {2, two}}));
    assert_int_equal(pipe->heard_count, 0);
}

/* Plays for ten seconds on a fake clock, and returns how many messages that took. */
static unsigned stream_ten_seconds(Pipe *pipe) {
    uint32_t request = session_live_start(pipe->session, &(LiveStart){0}, 0);
    assert_int_equal(server_reads(pipe).type, MSG_LIVE_START);
    for (int tick = 1; tick <= 600; tick++) {
        session_live_keys(pipe->session, (SimKeys)(tick / 50 % 8), 1);
        session_update(pipe->session, tick * 1000 / 60);
    }
    session_live_end(pipe->session, LIVE_FINISHED, &(RunResult){.ticks = 600});

    unsigned messages = 0;
    uint32_t tick = 0;
    Message message;
    for (; (message = server_reads(pipe)).type == MSG_LIVE_INPUTS; messages++) {
        for (size_t i = 0; i < message.inputs.count; i++) {
            tick += span_ticks(message.inputs.spans[i]);
            assert_int_equal(span_keys(message.inputs.spans[i]), tick / 50 % 8);
        }
    }
    assert_int_equal(tick, 600);
    assert_true(message.type == MSG_LIVE_END && message.request == request);
    return messages;
}

static void live_keys_all_arrive_at_the_pace_that_the_server_sets(void **state) {
    Pipe *pipe = *state;
    assert_int_equal(stream_ten_seconds(pipe), 10000 / PROTO_DEFAULT_SEND_MS);
    assert_true(server_says(pipe, (Message){MSG_LIVE_STATUS, 2, .live_status = {.send_ms = 250}}));
    assert_int_equal(stream_ten_seconds(pipe), 10000 / 250);
}

static void a_retry_ends_the_run_before_it_without_waiting(void **state) {
    Pipe *pipe = *state;
    session_live_start(pipe->session, &(LiveStart){0}, 0);
    session_live_keys(pipe->session, KEYS_LEFT, 3);
    session_live_start(pipe->session, &(LiveStart){0}, 1);
    assert_int_equal(server_reads(pipe).type, MSG_LIVE_START);
    assert_int_equal(inputs_ticks(server_reads(pipe).inputs), 3);
    assert_int_equal(server_reads(pipe).live_end.how, LIVE_ABANDONED);
    assert_int_equal(server_reads(pipe).type, MSG_LIVE_START);
}

#define PIPE_TEST(test) cmocka_unit_test_setup_teardown(test, open_pipe, close_pipe)

int main(void) {
    const struct CMUnitTest tests[] = {
        PIPE_TEST(uploads_go_in_turn_and_no_faster_than_they_are_taken),
        PIPE_TEST(a_ghost_is_heard_once_whole_though_other_messages_come_between),
        PIPE_TEST(pieces_that_break_the_rules_end_the_session),
        PIPE_TEST(live_keys_all_arrive_at_the_pace_that_the_server_sets),
        PIPE_TEST(a_retry_ends_the_run_before_it_without_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
