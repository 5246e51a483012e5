/* All that the web knows of the server. It is borrowed, and any thread may read it. It changes
 * only between web_pause() and web_resume(). */
#pragma once

#include "core/courses/catalog.h"
#include "core/limits/policy.h"
#include "core/monitor/monitor.h"
#include "net/keys.h"
#include "store/store.h"
#include "web/options.h"
#include "websocket/server.h"

typedef struct {
    const WebOptions *options;
    const Policy *policy;

    Store *store;
    Monitor *monitor;
    const Catalog *catalog;
    WsServer *sockets; /* takes those who ask for /socket; or NULL */

    uint16_t game_port;
    Fingerprint fingerprint;
    struct ModeratorLogin *moderators; /* web_start() fills this in */
} WebSources;
