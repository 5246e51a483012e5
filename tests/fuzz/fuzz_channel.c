/* The encrypted channel at each stage, and the datagrams around it. The first byte picks the stage,
 * and the rest is frames, each after its length. On an open channel they are sealed first, so that
 * they reach the cutting of messages. */
#include "base/macros.h"
#include "fuzz.h"
#include "net/channel.h"
#include "net/packet_filter.h"
#include "net/probe.h"
#include "proto/bounds.h"

#include <assert.h>
#include <string.h>

enum {
    STAGE_OFFER,
    STAGE_ANSWER,
    STAGE_LOGIN,
    STAGE_OPEN,
    STAGE_OPEN_UNSEALED,
    STAGE_DATAGRAM,
    STAGE_COUNT
};

static void drop_frame(void *context, const uint8_t *frame, size_t size) {
    (void)context;
    assert(frame && size <= CHANNEL_MAX_FRAME);
}

static void take_messages(Channel *channel) {
    size_t size = 0;
    for (const uint8_t *message; (message = channel_next_message(channel, &size));) {
        assert(size > 0 && size <= PROTO_MAX_MESSAGE);
        g_free(g_memdup2(message, size));
    }
    assert(!channel->incoming ||
           channel->incoming->len <= PROTO_MAX_MESSAGE + 2 * CHANNEL_MAX_FRAME);
}

static void feed_channel(unsigned stage, ByteReader *reader) {
    static const ChannelState states[] = {CHANNEL_AWAITING_OFFER, CHANNEL_AWAITING_ANSWER,
                                          CHANNEL_AWAITING_LOGIN, CHANNEL_OPEN, CHANNEL_OPEN};
    KeyPair key = {.secret = {1}};
    AUTO(Channel) channel = channel_new_server((FrameSink){.emit = drop_frame}, &key);
    channel->state = states[stage];
    NoiseCipher sender = channel->noise.receiving;
    while (!reader->failed && bytes_left(reader) > 0) {
        size_t size = 0;
        const uint8_t *frame = bytes_read_blob(reader, 2 * CHANNEL_MAX_FRAME, &size);
        uint8_t sealed[2 * CHANNEL_MAX_FRAME + NOISE_TAG_SIZE];
        if (frame && (stage == STAGE_LOGIN || stage == STAGE_OPEN)) {
            noise_seal(&sender, frame, size, sealed);
            channel_receive(channel, sealed, size + NOISE_TAG_SIZE);
        } else if (frame) {
            channel_receive(channel, frame, size);
        }
        take_messages(channel);
    }
}

static void feed_filter(const uint8_t *data, size_t size) {
    Probe probe;
    probe_read(&probe, data, size);

    ENetChannel channel = {.incomingReliableSequenceNumber = 7};
    ENetPeer peers[2] = {{.state = ENET_PEER_STATE_CONNECTED, .channels = &channel}};
    AUTO_FREE uint8_t *datagram = g_memdup2(data, size);
    ENetHost host = {.mtu = 1200,
                     .peers = peers,
                     .peerCount = COUNT_OF(peers),
                     .receivedData = datagram,
                     .receivedDataLength = size};
    ConnectRequest request;
    packet_filter_check(&host, &request);
    assert(host.receivedDataLength <= size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ByteReader reader = bytes_reader(data, size);
    unsigned stage = (unsigned)bytes_read_uint(&reader, 1) % STAGE_COUNT;
    if (stage == STAGE_DATAGRAM) {
        feed_filter(data + 1, size - 1);
    } else {
        feed_channel(stage, &reader);
    }
    return 0;
}
