#include "websocket/stream.h"

#include "base/array.h"
#include "base/macros.h"
#include "os/socket.h"
#include "proto/bounds.h"

#include <glib.h>
#include <string.h>

#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11" /* from RFC 6455 */

enum {
    SHA1_SIZE = 20
};

static void append(uint8_t **array, const uint8_t *data, size_t size) {
    if (size > 0) {
        memcpy(arraddnptr(*array, size), data, size);
    }
}

static ssize_t give_unread(wslay_event_context_ptr wslay, uint8_t *buffer, size_t capacity,
                           int flags, void *context) {
    (void)flags;
    WsStream *stream = context;
    size_t size = MIN(capacity, stream->unread_size);
    if (size == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(buffer, stream->unread, size);
    stream->unread += size;
    stream->unread_size -= size;
    return (ssize_t)size;
}

/* wslay gives a frame's head and body apart. Gathering them makes one system call of many. */
static ssize_t take_unsent(wslay_event_context_ptr wslay, const uint8_t *data, size_t size,
                           int flags, void *context) {
    (void)wslay, (void)flags;
    WsStream *stream = context;
    if (!stream->has_failed) {
        append(&stream->unsent, data, size);
    }
    return (ssize_t)size;
}

/* Masks guard proxies against a page's script. A program of our own needs no secret ones. */
static int make_mask(wslay_event_context_ptr wslay, uint8_t *mask, size_t size, void *context) {
    (void)wslay, (void)context;
    memcpy(mask, &(guint32){g_random_int()}, MIN(size, sizeof(guint32)));
    return 0;
}

static void fail(WsStream *stream, uint16_t code, const char *reason) {
    ws_stream_close(stream, code, reason);
    wslay_event_shutdown_read(stream->wslay);
}

static bool count_idle_frame(WsStream *stream) {
    return ++stream->idle_frames <= WS_FREE_IDLE_FRAMES ||
           (stream->idle_frames <= WS_MAX_IDLE_FRAMES &&
            (!stream->spend_idle_frame || stream->spend_idle_frame(stream->context)));
}

static void on_frame(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
    (void)wslay;
    WsStream *stream = context;
    stream->in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    bool is_idle = stream->in_control_frame || !frame->fin || frame->payload_length == 0;
    if (frame->opcode == WSLAY_TEXT_FRAME) {
        fail(stream, WSLAY_CODE_UNSUPPORTED_DATA, "Only binary frames are taken.");
    } else if (!stream->in_control_frame &&
               frame->payload_length > PROTO_MAX_MESSAGE - arrlenu(stream->partial)) {
        fail(stream, WSLAY_CODE_MESSAGE_TOO_BIG, "A message is too long.");
    } else if (is_idle && !count_idle_frame(stream)) {
        fail(stream, WSLAY_CODE_POLICY_VIOLATION, "Too many frames have carried no message.");
    }
}

/* Left to gather a message itself, wslay would make an allocation for each fragment. */
static void on_chunk(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *context) {
    (void)wslay;
    WsStream *stream = context;
    if (!stream->in_control_frame && !stream->is_closing) {
        append(&stream->partial, chunk->data, chunk->data_length);
    }
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)wslay;
    WsStream *stream = context;
    const size_t code_size = sizeof message->status_code;
    if (message->opcode == WSLAY_CONNECTION_CLOSE && message->msg_length > code_size) {
        stream->reason =
            g_strndup((const char *)message->msg + code_size, message->msg_length - code_size);
    } else if (message->opcode == WSLAY_BINARY_FRAME && !stream->is_closing) {
        stream->received(stream->context, stream->partial, arrlenu(stream->partial));
        arrfree(stream->partial);
    }
}

void ws_stream_open(WsStream *stream) {
    const struct wslay_event_callbacks callbacks = {.recv_callback = give_unread,
                                                    .send_callback = take_unsent,
                                                    .genmask_callback = make_mask,
                                                    .on_frame_recv_start_callback = on_frame,
                                                    .on_frame_recv_chunk_callback = on_chunk,
                                                    .on_msg_recv_callback = on_message};
    if ((stream->is_client ? wslay_event_context_client_init
                           : wslay_event_context_server_init)(&stream->wslay, &callbacks, stream)) {
        g_error("out of memory");
    }
    wslay_event_config_set_no_buffering(stream->wslay, true);
}

void ws_stream_clear(WsStream *stream) {
    socket_close(stream->socket);
    RELEASE(stream->wslay, wslay_event_context_free);
    RELEASE(stream->reason, g_free);
    arrfree(stream->unsent);
    arrfree(stream->partial);
}

/* Frames go to `unsent` at once, as wslay would let a close overtake the messages in its queue. */
static void empty_queue(WsStream *stream) {
    stream->has_failed |= wslay_event_send(stream->wslay) != 0;
}

void ws_stream_feed(WsStream *stream, const uint8_t *data, size_t size) {
    stream->unread = data;
    stream->unread_size = size;
    stream->has_failed |= wslay_event_recv(stream->wslay) != 0;
    stream->is_closing |= !wslay_event_want_read(stream->wslay);
    empty_queue(stream);
}

size_t ws_stream_receive(WsStream *stream) {
    uint8_t data[PROTO_MAX_MESSAGE];
    size_t size = 0;
    stream->has_failed |= !socket_read(stream->socket, data, sizeof data, &size);
    if (!stream->has_failed) {
        ws_stream_feed(stream, data, size);
    }
    return size;
}

static void send_frame(WsStream *stream, uint8_t opcode, const uint8_t *data, size_t size) {
    if (!stream->is_closing) {
        struct wslay_event_msg message = {opcode, data, size};
        stream->has_failed |= wslay_event_queue_msg(stream->wslay, &message) != 0;
        empty_queue(stream);
    }
}

void ws_stream_send(WsStream *stream, const uint8_t *data, size_t size) {
    send_frame(stream, WSLAY_BINARY_FRAME, data, size);
}

void ws_stream_ping(WsStream *stream) {
    send_frame(stream, WSLAY_PING, NULL, 0);
}

void ws_stream_close(WsStream *stream, uint16_t code, const char *reason) {
    g_assert(strlen(reason) < WS_REASON_SIZE);
    stream->is_closing = true;
    wslay_event_queue_close(stream->wslay, code, (const uint8_t *)reason, strlen(reason));
    empty_queue(stream);
}

void ws_stream_abort(WsStream *stream) {
    stream->has_failed = true;
    arrfree(stream->unsent);
}

size_t ws_stream_flush(WsStream *stream) {
    size_t size = 0;
    if (stream->unsent) {
        stream->has_failed |=
            !socket_write(stream->socket, stream->unsent, arrlenu(stream->unsent), &size);
        arrdeln(stream->unsent, 0, size);
    }
    if (arrlenu(stream->unsent) == 0) {
        arrfree(stream->unsent);
    }
    /* Closing the socket with bytes unread would reset it, and the last messages could be lost. */
    if (!stream->unsent && !wslay_event_want_read(stream->wslay)) {
        socket_end_writing(stream->socket);
    }
    return size;
}

size_t ws_stream_backlog(const WsStream *stream) {
    return arrlenu(stream->unsent);
}

size_t ws_stream_memory(const WsStream *stream) {
    return arrcap(stream->unsent) + arrcap(stream->partial);
}

char *ws_accept_key(const char *key) {
    g_autoptr(GChecksum) sha1 = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sha1, (const guchar *)key, -1);
    g_checksum_update(sha1, (const guchar *)ACCEPT_SUFFIX, -1);
    uint8_t digest[SHA1_SIZE];
    g_checksum_get_digest(sha1, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}
