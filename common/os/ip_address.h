/* An address of either version of IP. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An IPv6 address in network byte order, or an IPv4 one mapped into it as ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
} IpAddress;

typedef struct {
    IpAddress ip;
    uint16_t port;
} TcpAddress;

typedef struct {
    IpAddress first;
    unsigned bits; /* that all its addresses share, of the 128 */
} IpNetwork;

/* 4 bytes or 16, in network byte order. */
IpAddress ip_address_from_bytes(const void *bytes, size_t size);
/* `ip` is in host byte order. */
IpAddress ip_address_from_v4(uint32_t ip);
/* Takes numbers only, with no brackets. */
bool ip_address_parse(IpAddress *address, const char *text);

bool ip_address_is_v4(IpAddress address);
/* 0.0.0.0 or ::. */
bool ip_address_is_any(IpAddress address);
bool ip_address_is_loopback(IpAddress address);
/* How many leading bytes tell one subscriber from another, as each has a whole /64 of IPv6. */
size_t ip_address_subscriber_size(IpAddress address);
/* Free it with free(). */
char *ip_address_format(IpAddress address);

/* Takes an address, or the first of a network with /BITS. */
bool ip_network_parse(IpNetwork *network, const char *text);
bool ip_network_holds(IpNetwork network, IpAddress address);
