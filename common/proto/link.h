/* One end of a connection that delivers whole messages, once each and in order. It is all that the
 * protocol knows of the network, so a test can put a queue in memory behind it. */
#pragma once

#include "proto/message.h"

typedef struct {
    void *context;
    /* Copies the bytes, and never waits. Does nothing once the connection is gone. */
    void (*send)(void *context, const uint8_t *data, size_t size);
    /* Bytes sent that the other end has not yet acknowledged. */
    size_t (*backlog)(void *context);
} Link;
