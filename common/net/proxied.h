/* Who is behind each port of a trusted UDP proxy, so that players keep their own address limits.
 *
 * A proxy tells it by a line of the PROXY protocol, version 1, at the start of a client's first
 * datagram. Memory is fixed: a newer client takes the place of an older. One thread. */
#pragma once

#include "base/error.h"
#include "net/address.h"

typedef struct ProxiedClients ProxiedClients;

/* It trusts nobody yet. */
ProxiedClients *proxied_new(void);
void proxied_free(ProxiedClients *clients);
DEFINE_AUTO(ProxiedClients, proxied_free)

/* Copies the networks, in place of the last. */
void proxied_trust(ProxiedClients *clients, const IpNetwork *proxies, size_t count);

/* Returns the size of the line that starts the datagram, or 0 if there is none to believe. */
size_t proxied_take_header(ProxiedClients *clients, NetAddress sender, const uint8_t *data,
                           size_t size);
/* The sender's own address, unless it has named a client. */
IpAddress proxied_find(const ProxiedClients *clients, NetAddress sender);
