/* All that the server decides: logins, verdicts, boards, ghosts, live runs, rooms and the daily.
 *
 * It has no sockets, SQL or clock, and never waits. Its owner's loop sets the time, hands over what
 * the transport received, calls store_dispatch(), and then core_step(). One thread. */
#pragma once

#include "core/catalog.h"
#include "core/daily.h"
#include "core/monitor.h"
#include "core/policy.h"
#include "core/salt.h"
#include "likeness/copy_index.h"
#include "net/server.h"
#include "store/store.h"

/* As net_server_send(), net_server_backlog() and net_server_close(). */
typedef struct {
    void *context;
    void (*send)(void *context, PeerId peer, const uint8_t *data, size_t size);
    size_t (*backlog)(void *context, PeerId peer);
    void (*close)(void *context, PeerId peer);
} Transport;

/* What it points to is borrowed, and outlives the core. */
typedef struct {
    const Policy *policy;
    const Catalog *catalog;
    const Dailies *dailies;
    Store *store;
    CopyIndex *copies;
    Monitor *monitor;
    Transport transport;
    Salt salt;
} CoreConfig;

typedef struct Core Core;

Core *core_new(const CoreConfig *config, Clock now);
void core_set_time(Core *core, Clock now);

/* As the members of NetHandler. */
bool core_admit(Core *core, uint32_t ip);
void core_join(Core *core, PeerId id, uint32_t ip, const PlayerKey *key);
void core_receive(Core *core, PeerId id, const uint8_t *data, size_t size);
void core_leave(Core *core, PeerId id);

/* Does a few milliseconds of work at most, and returns how many may pass before the next call. */
int core_step(Core *core);

/* Shuts down: saves the daily runs in progress, waits for the store, gives every submission its
 * verdict, and closes every peer. */
void core_free(Core *core);
