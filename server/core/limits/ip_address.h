/* Where a peer connects from, on any transport. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An IPv6 address in network byte order, or an IPv4 one mapped into it as ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
} IpAddress;

/* `ip` is in host byte order. */
IpAddress ip_address_from_v4(uint32_t ip);
bool ip_address_is_loopback(IpAddress address);
/* How many leading bytes tell one subscriber from another, as each has a whole /64 of IPv6. */
size_t ip_address_subscriber_size(IpAddress address);
/* Free it with free(). */
char *ip_address_format(IpAddress address);
