/* What the core asks of anything that carries whole messages, once each and in order. A server may
 * have several. `connection` is whatever number the transport gave core_join(). None of these may
 * wait, or call the core. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Peer Peer;

typedef struct {
    void *context;
    /* Copies the bytes. */
    void (*send)(void *context, uint64_t connection, const uint8_t *data, size_t size);
    /* Bytes sent that the peer has not yet acknowledged. */
    size_t (*backlog)(void *context, uint64_t connection);
    /* Delivers what was sent if it can. The core is to hear no more of this connection. */
    void (*close)(void *context, uint64_t connection);
} Transport;
