/* The datagrams that come before ENet's. A client sends a probe, and gets the server's version and
 * a cookie for its address, which its ENet connect request must carry, as with TCP's SYN cookies.
 *
 * The server keeps nothing until the cookie comes back, so a forged address can neither fill its
 * slots nor use up another's limits. An answer is no longer than a probe. The layout is the same in
 * every version of the protocol. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PROBE_SIZE = 20
};

/* These values are sent. */
typedef enum {
    PROBE_ASK,
    PROBE_COOKIE,
    PROBE_FULL,     /* these two answer a connect request, and repeat its cookie */
    PROBE_TOO_MANY, /* from one address */
} ProbeKind;

typedef struct {
    uint8_t version;
    uint8_t kind;
    uint32_t token; /* the client's choice, repeated with the cookie */
    uint32_t cookie;
    uint32_t instance; /* new each time that the server starts */
} Probe;

void probe_write(const Probe *probe, uint8_t data[PROBE_SIZE]);
/* False for any other datagram. */
bool probe_read(Probe *probe, const uint8_t *data, size_t size);
