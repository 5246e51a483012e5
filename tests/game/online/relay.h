/* A bad network between one client and a server: a thread that passes datagrams on over loopback.
 */
#pragma once

#include "net/address.h"

typedef struct {
    int delay_ms, jitter_ms; /* each way: the delay, give or take the jitter */
    int loss_percent;        /* each way */
} Weather;

typedef enum {
    RELAY_OPEN,
    RELAY_DEAF, /* nothing comes back from the server */
    RELAY_CUT,
} RelayState;

typedef struct Relay Relay;

Relay *relay_new(NetAddress server, Weather weather, uint32_t seed);
/* For the client to connect to. */
const char *relay_address(const Relay *relay);
void relay_set(Relay *relay, RelayState state);
/* As a router that restarts: the server sees the client come from another port. */
void relay_rebind(Relay *relay);

void relay_free(Relay *relay);
DEFINE_AUTO(Relay, relay_free)
