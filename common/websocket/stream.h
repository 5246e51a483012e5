/* Either end of an open WebSocket, on wslay: binary messages over a non-blocking TCP socket. It
 * answers pings and closes, and closes by itself on what breaks the rules. One thread. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <wslay/wslay.h>

enum {
    WS_CODE_TRY_LATER = 4013,  /* as 1013, which is newer than some clients, wslay among them */
    WS_REASON_SIZE = 124,      /* with its NUL */
    WS_FREE_IDLE_FRAMES = 4,   /* enough for an honest peer's pings and pongs */
    WS_MAX_IDLE_FRAMES = 1024, /* see `idle_frames` */
};

typedef struct {
    /* Set by the owner. */
    int socket;
    bool is_client;
    void *context;
    /* Of up to PROTO_MAX_MESSAGE bytes, or of none. It may send and close. */
    void (*received)(void *context, const uint8_t *data, size_t size);
    /* Frames that carried no whole message, such as pings and fragments, and so pass the limits on
     * messages. Too many close the stream, so the owner sets this to 0 every second or so. */
    unsigned idle_frames;
    /* Or NULL. Says whether one more, past WS_FREE_IDLE_FRAMES, is within a limit that streams
     * share. */
    bool (*spend_idle_frame)(void *context);

    uint8_t *unsent;  /* an array, or NULL */
    uint8_t *partial; /* an array of the message that is arriving, or NULL */
    char *reason;     /* that the other end gave for closing, or NULL */
    bool is_closing;  /* no more messages go either way */
    bool has_failed;  /* the socket has ended, or is to */

    wslay_event_context_ptr wslay;
    const uint8_t *unread;
    size_t unread_size;
    bool in_control_frame;
} WsStream;

/* The stream must then stay where it is. */
void ws_stream_open(WsStream *stream);
/* Closes the socket. */
void ws_stream_clear(WsStream *stream);

/* Reads the socket once, and returns how many bytes there were. */
size_t ws_stream_receive(WsStream *stream);
/* Takes bytes that were read along with the HTTP answer. */
void ws_stream_feed(WsStream *stream, const uint8_t *data, size_t size);

/* What these three send waits for the flush. */
void ws_stream_send(WsStream *stream, const uint8_t *data, size_t size);
void ws_stream_ping(WsStream *stream);
void ws_stream_close(WsStream *stream, uint16_t code, const char *reason);
/* Gives up: what is unsent stays so, and the stream has failed. */
void ws_stream_abort(WsStream *stream);
/* Writes as much as the socket takes, and returns how many bytes that was. */
size_t ws_stream_flush(WsStream *stream);

size_t ws_stream_backlog(const WsStream *stream);
/* Bytes held for messages on their way in and out. */
size_t ws_stream_memory(const WsStream *stream);

/* The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key. Free with g_free(). */
char *ws_accept_key(const char *key);
