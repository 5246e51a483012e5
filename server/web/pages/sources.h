/* All that the web knows of the server. It is borrowed, and any thread may read it. It changes
 * only between web_pause() and web_resume(). */
#pragma once

#include "core/courses/catalog.h"
#include "core/limits/policy.h"
#include "core/monitor/monitor.h"
#include "net/keys.h"
#include "store/store.h"
#include "web/http/options.h"
#include "websocket/server.h"

/* Secret, and the same on every server of a database: see moderator_login.h. */
typedef struct {
    uint8_t challenge[32], ticket[32];
} ModeratorKeys;

typedef struct {
    const WebOptions *options;
    const Policy *policy;

    Store *store;
    Monitor *monitor;
    const Catalog *catalog;
    WsServer *sockets; /* takes those who ask for /socket; or NULL */

    uint16_t game_port;
    Fingerprint fingerprint;
    ModeratorKeys moderator_keys;
} WebSources;
