#include "net/channel.h"

#include "base/macros.h"
#include "proto/bounds.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define PROLOGUE "ghostclimb 2"
#define LOGIN_LABEL "ghostclimb login"
static_assert(PROTO_VERSION == 2, "the prologue names the version, so that it cannot be forged");

enum {
    LENGTH_SIZE = 2,
    LOGIN_SIZE = PLAYER_KEY_SIZE + crypto_sign_BYTES
};

/* What a player signs. The handshake's hash makes it worthless on any other connection. */
typedef struct {
    uint8_t bytes[sizeof LOGIN_LABEL - 1 + NOISE_HASH_SIZE];
} Challenge;

static Challenge challenge_of(const Channel *channel) {
    Challenge challenge;
    ByteWriter writer = bytes_writer(challenge.bytes, sizeof challenge.bytes);
    bytes_write(&writer, LOGIN_LABEL, sizeof LOGIN_LABEL - 1);
    bytes_write(&writer, channel->noise.hash, NOISE_HASH_SIZE);
    return challenge;
}

static void make_ephemeral(Channel *channel) {
    keys_random(channel->ephemeral.secret, KEY_SIZE);
    crypto_scalarmult_base(channel->ephemeral.public_key, channel->ephemeral.secret);
}

static void emit(const Channel *channel, const uint8_t *frame, size_t size) {
    channel->sink.emit(channel->sink.context, frame, size);
}

Channel *channel_new_server(FrameSink sink, const KeyPair *key) {
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.state = CHANNEL_AWAITING_OFFER, .sink = sink, .server = key};
    return channel;
}

Channel *channel_new_client(FrameSink sink) {
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.state = CHANNEL_AWAITING_ANSWER, .sink = sink};
    make_ephemeral(channel);
    emit(channel, channel->ephemeral.public_key, NOISE_OFFER_SIZE);
    return channel;
}

void channel_free(Channel *channel) {
    RELEASE(channel->incoming, g_byte_array_unref);
    sodium_memzero(channel, sizeof *channel);
    g_free(channel);
}

void channel_flush(Channel *channel) {
    size_t size = channel->outgoing_size;
    if (size > 0) {
        channel->outgoing_size = 0;
        noise_seal(&channel->noise.sending, channel->outgoing, size, channel->outgoing);
        emit(channel, channel->outgoing, size + NOISE_TAG_SIZE);
    }
}

static void append(Channel *channel, const uint8_t *data, size_t size) {
    while (size > 0) {
        size_t part = MIN(size, CHANNEL_MAX_PLAIN - channel->outgoing_size);
        memcpy(channel->outgoing + channel->outgoing_size, data, part);
        channel->outgoing_size += part;
        data += part;
        size -= part;
        if (channel->outgoing_size == CHANNEL_MAX_PLAIN) {
            channel_flush(channel);
        }
    }
}

void channel_send(Channel *channel, const uint8_t *message, size_t size) {
    assert(channel->state == CHANNEL_OPEN && size > 0 && size <= PROTO_MAX_MESSAGE);
    const uint8_t length[LENGTH_SIZE] = {(uint8_t)size, (uint8_t)(size >> 8)};
    append(channel, length, sizeof length);
    append(channel, message, size);
}

void channel_log_in(Channel *channel, const Identity *identity) {
    assert(channel->state == CHANNEL_AWAITING_TRUST);
    uint8_t login[LOGIN_SIZE];
    Challenge challenge = challenge_of(channel);
    memcpy(login, identity->key.bytes, PLAYER_KEY_SIZE);
    crypto_sign_detached(login + PLAYER_KEY_SIZE, NULL, challenge.bytes, sizeof challenge.bytes,
                         identity->signing_key);
    append(channel, login, sizeof login);
    channel_flush(channel);
    channel->state = CHANNEL_OPEN;
}

static ChannelState receive_offer(Channel *channel, const uint8_t *frame, size_t size) {
    if (size != NOISE_OFFER_SIZE) {
        return CHANNEL_BROKEN;
    }
    uint8_t answer[NOISE_ANSWER_SIZE];
    make_ephemeral(channel);
    bool genuine = noise_answer(&channel->noise, PROLOGUE, channel->server, &channel->ephemeral,
                                frame, answer);
    sodium_memzero(&channel->ephemeral, sizeof channel->ephemeral);
    if (!genuine) {
        return CHANNEL_BROKEN;
    }
    emit(channel, answer, sizeof answer);
    return CHANNEL_AWAITING_LOGIN;
}

static ChannelState receive_answer(Channel *channel, const uint8_t *frame, size_t size) {
    bool genuine =
        size == NOISE_ANSWER_SIZE &&
        noise_accept(&channel->noise, PROLOGUE, &channel->ephemeral, frame, channel->peer_key);
    sodium_memzero(&channel->ephemeral, sizeof channel->ephemeral);
    return genuine ? CHANNEL_AWAITING_TRUST : CHANNEL_BROKEN;
}

static ChannelState receive_login(Channel *channel, const uint8_t *frame, size_t size) {
    uint8_t login[LOGIN_SIZE];
    Challenge challenge = challenge_of(channel);
    if (size != LOGIN_SIZE + NOISE_TAG_SIZE ||
        !noise_open(&channel->noise.receiving, frame, size, login) ||
        crypto_sign_verify_detached(login + PLAYER_KEY_SIZE, challenge.bytes,
                                    sizeof challenge.bytes, login) != 0) {
        return CHANNEL_BROKEN;
    }
    memcpy(channel->peer_key, login, PLAYER_KEY_SIZE);
    return CHANNEL_OPEN;
}

static ChannelState receive_stream(Channel *channel, const uint8_t *frame, size_t size) {
    uint8_t plain[CHANNEL_MAX_PLAIN];
    if (size <= NOISE_TAG_SIZE || size > CHANNEL_MAX_FRAME ||
        !noise_open(&channel->noise.receiving, frame, size, plain)) {
        return CHANNEL_BROKEN;
    }
    if (!channel->incoming) {
        channel->incoming = g_byte_array_new();
    }
    g_byte_array_remove_range(channel->incoming, 0, (guint)channel->incoming_taken);
    channel->incoming_taken = 0;
    g_byte_array_append(channel->incoming, plain, (guint)(size - NOISE_TAG_SIZE));
    return CHANNEL_OPEN;
}

void channel_receive(Channel *channel, const uint8_t *frame, size_t size) {
    switch (channel->state) {
    case CHANNEL_AWAITING_OFFER:
        channel->state = receive_offer(channel, frame, size);
        break;
    case CHANNEL_AWAITING_LOGIN:
        channel->state = receive_login(channel, frame, size);
        break;
    case CHANNEL_AWAITING_ANSWER:
        channel->state = receive_answer(channel, frame, size);
        break;
    case CHANNEL_OPEN:
        channel->state = receive_stream(channel, frame, size);
        break;
    default:
        channel->state = CHANNEL_BROKEN;
    }
}

const uint8_t *channel_next_message(Channel *channel, size_t *size) {
    GByteArray *incoming = channel->incoming;
    if (channel->state != CHANNEL_OPEN || !incoming) {
        return NULL;
    }
    if (channel->incoming_taken == incoming->len) {
        RELEASE(channel->incoming, g_byte_array_unref);
        channel->incoming_taken = 0;
        return NULL;
    }
    ByteReader reader = {
        .data = incoming->data, .size = incoming->len, .at = channel->incoming_taken};
    *size = (size_t)bytes_read_uint(&reader, LENGTH_SIZE);
    if (!reader.failed && (*size == 0 || *size > PROTO_MAX_MESSAGE)) {
        channel->state = CHANNEL_BROKEN;
        return NULL;
    }
    const uint8_t *message = bytes_read(&reader, *size);
    if (message) {
        channel->incoming_taken = reader.at;
    }
    return message;
}
