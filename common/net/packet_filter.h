/* Looks through each datagram before ENet does, and leaves only what our own connections send.
 *
 * ENet sets memory aside for any fragment header, and for thousands of packets ahead of a missing
 * one. Frames never need fragments, and are held only a short way ahead, so a peer's memory is
 * bounded by PACKET_FILTER_WINDOW frames. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    PACKET_FILTER_WINDOW = 128
};

typedef enum {
    PACKET_JUNK,
    PACKET_CONNECT, /* one connect request, and nothing else */
    PACKET_TRAFFIC, /* of a peer that the host has */
} PacketKind;

typedef struct {
    uint32_t id; /* the same in a request that is sent again */
    uint32_t cookie;
} ConnectRequest;

/* Judges the datagram that the host has just received. Frames from beyond the window are cut out of
 * it, to be sent again. For PACKET_CONNECT, fills in `request`. */
PacketKind packet_filter_check(ENetHost *host, ConnectRequest *request);
