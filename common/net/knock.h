/* The datagrams that come before ENet's. A client knocks, and gets the server's version and a pass
 * for its address, which its ENet connect request must carry.
 *
 * The server keeps nothing until the pass comes back, so a forged address can neither fill its
 * slots nor use up another's limits. An answer is no longer than a knock. The layout is the same in
 * every version of the protocol. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    KNOCK_SIZE = 20
};

/* These values are sent. */
typedef enum {
    KNOCK_ASK,
    KNOCK_PASS,
    KNOCK_FULL,     /* these two answer a connect request, and repeat its pass */
    KNOCK_TOO_MANY, /* from one address */
} KnockKind;

typedef struct {
    uint8_t version;
    uint8_t kind;
    uint32_t token; /* the client's choice, repeated with the pass */
    uint32_t pass;
    uint32_t instance; /* new each time that the server starts */
} Knock;

void knock_write(const Knock *knock, uint8_t data[KNOCK_SIZE]);
/* False for any other datagram. */
bool knock_read(Knock *knock, const uint8_t *data, size_t size);
