#include "net/packet_filter.h"

#include "net/channel.h"

#include <string.h>

/* Copies out the command at `at`, and returns its size with its data, or 0 if it is cut short. */
static size_t read_command(const ENetHost *host, size_t at, ENetProtocol *command) {
    size_t left = host->receivedDataLength - at;
    unsigned number = host->receivedData[at] & ENET_PROTOCOL_COMMAND_MASK;
    size_t size =
        number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size((uint8_t)number) : 0;
    if (size == 0 || size > left) {
        return 0;
    }
    memcpy(command, host->receivedData + at, size);
    command->header.command = (uint8_t)number;
    if (number == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
        size += ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    }
    return size <= left ? size : 0;
}

static bool is_expected(const ENetProtocol *command) {
    switch (command->header.command) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return command->header.channelID == 0 &&
               ENET_NET_TO_HOST_16(command->sendReliable.dataLength) <= CHANNEL_MAX_FRAME;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return true;
    default:
        return false;
    }
}

/* A frame from behind is a repeat, which ENet acknowledges and drops. */
static bool is_too_far_ahead(const ENetPeer *peer, const ENetProtocol *command) {
    if (command->header.command != ENET_PROTOCOL_COMMAND_SEND_RELIABLE || !peer->channels) {
        return false;
    }
    uint16_t ahead = (uint16_t)(ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber) -
                                peer->channels[0].incomingReliableSequenceNumber);
    return ahead > PACKET_FILTER_WINDOW && ahead <= INT16_MAX;
}

static PacketKind check_traffic(ENetHost *host, const ENetPeer *peer, size_t at) {
    for (unsigned count = 0; at < host->receivedDataLength; count++) {
        ENetProtocol command;
        size_t size = read_command(host, at, &command);
        if (size == 0 || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS || !is_expected(&command)) {
            return PACKET_JUNK;
        }
        if (is_too_far_ahead(peer, &command)) {
            host->receivedDataLength -= size;
            memmove(host->receivedData + at, host->receivedData + at + size,
                    host->receivedDataLength - at);
        } else {
            at += size;
        }
    }
    return PACKET_TRAFFIC;
}

/* With a smaller MTU than ours, a peer would make ENet send it fragments. */
static PacketKind check_connect(const ENetHost *host, size_t at, ConnectRequest *request) {
    ENetProtocol command;
    size_t size = read_command(host, at, &command);
    if (size == 0 || at + size != host->receivedDataLength ||
        command.header.command != ENET_PROTOCOL_COMMAND_CONNECT ||
        ENET_NET_TO_HOST_32(command.connect.mtu) != host->mtu) {
        return PACKET_JUNK;
    }
    *request =
        (ConnectRequest){command.connect.connectID, ENET_NET_TO_HOST_32(command.connect.data)};
    return PACKET_CONNECT;
}

PacketKind packet_filter_check(ENetHost *host, ConnectRequest *request) {
    if (host->receivedDataLength <= sizeof(ENetProtocolHeader) ||
        host->receivedDataLength > host->mtu) {
        return PACKET_JUNK;
    }
    unsigned head = (unsigned)host->receivedData[0] << 8 | host->receivedData[1];
    if (head & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return PACKET_JUNK;
    }
    size_t at = head & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                           : offsetof(ENetProtocolHeader, sentTime);
    unsigned slot = head & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return check_connect(host, at, request);
    }
    const ENetPeer *peer = slot < host->peerCount ? &host->peers[slot] : NULL;
    if (!peer || peer->state == ENET_PEER_STATE_DISCONNECTED ||
        peer->address.host != host->receivedAddress.host ||
        peer->address.port != host->receivedAddress.port) {
        return PACKET_JUNK;
    }
    return check_traffic(host, peer, at);
}
