/* The client's side of one connection, from its hello on: it numbers requests, cuts uploads into
 * pieces, joins downloads, and gathers live keys into few messages.
 *
 * It has no sockets and no clock. Times are monotonic milliseconds. One thread at a time. */
#pragma once

#include "proto/link.h"

typedef struct Session Session;

typedef struct {
    void *context;
    /* Gets each message but MSG_PIECE. MSG_GHOST and MSG_LEVEL come once all their pieces have,
     * with the whole in `blob`; otherwise that is NULL. Both are borrowed. May make requests. */
    void (*receive)(void *context, const Message *message, Blob *blob);
} SessionListener;

/* Sends the hello. Requests may follow at once. */
Session *session_new(Link link, SessionListener listener, const Hello *hello);

/* Takes one message from the server. After false, which means it was malformed, disconnect. */
bool session_receive(Session *session, const uint8_t *data, size_t size);

/* Sends the keys and pieces that are due. Call it after receiving, and while a run is live. */
void session_update(Session *session, int64_t now_ms);

/* Sends a request that fits one message, and returns the number that it gave it. */
uint32_t session_ask(Session *session, Message request);
/* Queues a run's canonical content, taking a reference. */
uint32_t session_submit(Session *session, Blob *content);
/* True while part of a submission has yet to be handed to the link. */
bool session_is_uploading(const Session *session);
void session_cancel(Session *session, uint32_t request);

/* Starts a live run, in place of any other. The caller makes the nonce. */
uint32_t session_live_start(Session *session, const LiveStart *start, int64_t now_ms);
/* These two do nothing unless a run is live. `claim` is NULL unless it is LIVE_FINISHED. */
void session_live_keys(Session *session, SimKeys keys, uint32_t ticks);
void session_live_end(Session *session, LiveEnding how, const RunResult *claim);

void session_free(Session *session);
DEFINE_AUTO(Session, session_free)
