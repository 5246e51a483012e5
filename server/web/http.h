/* One thread that serves HTTP with libmicrohttpd. Several may share a listening socket.
 *
 * It runs at a lower priority than the game. Each connection has a deadline for its next request,
 * which neither dripping bytes nor reading slowly puts off. */
#pragma once

#include "web/exchange.h"
#include "web/gate.h"

enum {
    HTTP_STATUS_CLASSES = 6
};

/* Any thread may read these. */
typedef struct {
    _Atomic uint64_t responses[HTTP_STATUS_CLASSES]; /* by the status's first digit */
    _Atomic uint64_t connections, connections_refused, timeouts;
} HttpCounts;

/* All that it points to is borrowed. */
typedef struct {
    int socket;
    uint32_t max_connections, timeout_seconds;
    Gate *gate;
    HttpCounts *counts;
    Response (*answer)(void *context, const Request *request);
    void *context;
} HttpConfig;

typedef struct Http Http;

Http *http_start(const HttpConfig *config, Error **error);
/* Closes its connections and waits for the thread. */
void http_stop(Http *http);
