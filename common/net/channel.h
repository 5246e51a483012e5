/* The encrypted channel: a handshake, a login, and then messages, over frames that arrive in order.
 *
 * A frame fits one datagram. Messages are a stream that is cut into frames wherever it falls, so
 * small ones share a frame and a long one takes several. No sockets. */
#pragma once

#include "net/noise.h"

#include <glib.h>

enum {
    CHANNEL_MAX_FRAME = 1168,
    CHANNEL_MAX_PLAIN = CHANNEL_MAX_FRAME - NOISE_TAG_SIZE
};

typedef enum {
    CHANNEL_AWAITING_OFFER,  /* a server's */
    CHANNEL_AWAITING_LOGIN,  /* a server's */
    CHANNEL_AWAITING_ANSWER, /* a client's */
    CHANNEL_AWAITING_TRUST,  /* a client's: look at `peer_key`, then log in or leave */
    CHANNEL_OPEN,
    CHANNEL_BROKEN, /* the other end sent something that it should not have */
} ChannelState;

typedef struct {
    void *context;
    void (*emit)(void *context, const uint8_t *frame, size_t size);
} FrameSink;

typedef struct {
    ChannelState state;
    uint8_t peer_key[KEY_SIZE]; /* the server's X25519 key, or the player's Ed25519 key */

    FrameSink sink;
    const KeyPair *server;
    KeyPair ephemeral;
    NoiseSession noise;
    GByteArray *incoming; /* NULL while all that came has been taken */
    size_t incoming_taken;
    uint8_t outgoing[CHANNEL_MAX_FRAME];
    size_t outgoing_size;
} Channel;

/* Borrows the key. */
Channel *channel_new_server(FrameSink sink, const KeyPair *key);
/* Emits the offer. */
Channel *channel_new_client(FrameSink sink);
void channel_log_in(Channel *channel, const Identity *identity);

void channel_receive(Channel *channel, const uint8_t *frame, size_t size);
/* The next whole message, or NULL. Take them all after each frame. It is valid until the next call
 * of either function. */
const uint8_t *channel_next_message(Channel *channel, size_t *size);

/* Needs an open channel. Emits each frame that fills up, and keeps the rest for the flush. */
void channel_send(Channel *channel, const uint8_t *message, size_t size);
void channel_flush(Channel *channel);

void channel_free(Channel *channel);
DEFINE_AUTO(Channel, channel_free)
