/* All that the web knows of the server. It is borrowed, and any thread may read it. */
#pragma once

#include "core/courses/catalog.h"
#include "core/monitor/monitor.h"
#include "net/keys.h"
#include "store/store.h"
#include "web/options.h"
#include "websocket/server.h"

typedef struct {
    const WebOptions *options;
    bool limit_loopback;
    uint32_t address_handshakes; /* a minute, or 0 for no limit */

    Store *store;
    Monitor *monitor;
    const Catalog *catalog;
    WsServer *sockets; /* takes those who ask for /socket; or NULL */

    const char *name;
    const char *public_address; /* HOST[:PORT] to join by, or "" for the site's own host */
    uint16_t game_port;
    Fingerprint fingerprint;
} WebSources;
