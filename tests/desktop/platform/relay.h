/* A bad network between one client and a server: a thread that passes datagrams on over loopback.
 */
#pragma once

#include "net/address.h"

typedef struct {
    int delay_ms, jitter_ms; /* each way: the delay, give or take the jitter */
    int loss_percent;        /* each way */
} RelayWeather;

typedef struct Relay Relay;

Relay *relay_new(NetAddress server, RelayWeather weather, uint32_t seed);
/* For the client to connect to. */
const char *relay_address(const Relay *relay);
/* While it is cut, nothing passes. */
void relay_cut(Relay *relay, bool is_cut);
/* As a router that restarts: the server sees the client come from another port. */
void relay_rebind(Relay *relay);

void relay_free(Relay *relay);
DEFINE_AUTO(Relay, relay_free)
