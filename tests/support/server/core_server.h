/* The real server with no sockets: its core, and its store on a test database, on a test's clock.
 * The test is the transport, and calls core.h itself. */
#pragma once

#include "core/core.h"
#include "host/settings.h"

typedef struct {
    const Clock *clock;
    char *folder, *url; /* see test_database.h */
    ServerSettings *settings;
    StoreOptions store_options;          /* for the next start */
    SiteAddress local_site, remote_site; /* likewise */
    DailySecret secret;
    Monitor *monitor;

    /* NULL while it is stopped. */
    Catalog *catalog;
    CopyIndex *copies;
    Store *store;
    Dailies *dailies;
    Core *core;
} CoreServer;

/* With no data and the default settings, and stopped. Borrows the clock. */
void core_server_init(CoreServer *server, const Clock *clock);
/* The same, on another's PostgreSQL database. */
void core_server_init_on(CoreServer *server, const Clock *clock, const char *url);
/* Stops it, and removes its data. */
void core_server_clear(CoreServer *server);

/* "section.name=value". It takes effect at once, but for the levels folder. */
void core_server_set(CoreServer *server, const char *assignment);

void core_server_start(CoreServer *server);
/* A clean shutdown, if it is running. */
void core_server_stop(CoreServer *server);
/* The same, but the next start finds only what was on disk before. */
void core_server_crash(CoreServer *server);
/* Makes the core anew, on the same open store. */
void core_server_renew_core(CoreServer *server);
