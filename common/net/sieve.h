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

/* Judges the datagram that the host has just received. Frames from beyond the window are cut out of
 * it, to be sent again. For SIEVE_CONNECT, sets *connect_data to the number that it carries. */
SieveVerdict sieve_datagram(ENetHost *host, uint32_t *connect_data);
