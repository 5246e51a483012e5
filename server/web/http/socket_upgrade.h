/* Turns a request for /socket into a player's WebSocket, and hands that to the game's loop. The
 * site's connection ends there, so a player holds none of the site's slots. */
#pragma once

#include "core/monitor/monitor.h"
#include "web/http/visitor_limits.h"
#include "websocket/server.h"

#include <microhttpd.h>

/* All is borrowed. */
typedef struct {
    WsServer *server;
    /* Of upgrades. The core counts them too, but a flood should not get as far as its thread. */
    VisitorLimits *limits;
    GUri *site_url; /* or NULL */
    Monitor *monitor;
} SocketRoute;

/* One request, from its answer until the socket is handed over. */
typedef struct {
    const SocketRoute *route;
    IpAddress address;
    const char *refusal; /* or NULL */
    uint16_t refusal_code;
    bool is_handed_over;
} SocketUpgrade;

/* True for a WebSocket handshake at /socket, with or without the site's prefix. */
bool socket_upgrade_is_asked(const SocketRoute *route, struct MHD_Connection *handle,
                             const char *method, const char *target);

/* `upgrade` has its route set, and lasts as long as the connection. `is_forwarded` says that a
 * trusted proxy has named the visitor. A proxy tries its next server on 404, which is the answer
 * if `?server=` has another's prefix, or if any will do and this one of several is draining. */
enum MHD_Result socket_upgrade_answer(SocketUpgrade *upgrade, struct MHD_Connection *handle,
                                      IpAddress visitor, bool is_forwarded);
