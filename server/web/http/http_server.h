/* One thread that serves HTTP with libmicrohttpd. Several may share a listening socket.
 *
 * It runs at a lower priority than the game. Each connection has a fixed deadline for its next
 * request, so sending or reading slowly cannot hold it open. When all are taken, the one nearest to
 * its deadline gives way, so that visitors cannot keep out a player who wants a socket. */
#pragma once

#include "web/http/http_message.h"
#include "web/http/socket_upgrade.h"
#include "web/http/visitor_limits.h"

enum {
    HTTP_STATUS_CLASSES = 6,
    HTTP_SPARE_CONNECTIONS = 16 /* of each thread, for newcomers while others give way */
};

/* Any thread may read these. */
typedef struct {
    _Atomic uint64_t responses[HTTP_STATUS_CLASSES]; /* by the status's first digit */
    _Atomic uint64_t connections, connections_refused, timeouts;
} HttpCounts;

/* All that it points to is borrowed. */
typedef struct {
    int socket;
    uint32_t max_connections, threads; /* of all that share the socket and the counts */
    uint32_t timeout_seconds;
    const SocketRoute *socket_route; /* or NULL */
    VisitorLimits *limits;
    HttpCounts *counts;
    HttpResponse (*answer)(void *context, const HttpRequest *request);
    void *context;
} HttpServerConfig;

typedef struct HttpServer HttpServer;

HttpServer *http_server_start(const HttpServerConfig *config, Error **error);
/* Waits for the answers under way, and holds the thread until it is resumed. */
void http_server_pause(HttpServer *http);
void http_server_resume(HttpServer *http);
/* Closes its connections and waits for the thread. */
void http_server_stop(HttpServer *http);
