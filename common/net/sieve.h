/* Looks through each datagram before ENet does, and leaves only what our own connections send.
 *
 * ENet sets memory aside for any fragment header, and for thousands of packets ahead of a missing
 * one. Frames never need fragments, and are held only a short way ahead, so a peer's memory is
 * bounded by SIEVE_WINDOW frames. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    SIEVE_WINDOW = 128
};

typedef enum {
    SIEVE_JUNK,
    SIEVE_CONNECT, /* one connect request, and nothing else */
    SIEVE_TRAFFIC, /* of a peer that the host has */
} SieveVerdict;

typedef struct {
    uint32_t id; /* the same in a request that is sent again */
    uint32_t pass;
} ConnectRequest;

/* Judges the datagram that the host has just received. Frames from beyond the window are cut out of
 * it, to be sent again. For SIEVE_CONNECT, fills in `request`. */
SieveVerdict sieve_datagram(ENetHost *host, ConnectRequest *request);
