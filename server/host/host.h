/* The parts of a running server, opened in an order in which a failure changes nothing on disk. */
#pragma once

#include "admin/admin.h"
#include "core/core.h"
#include "host/options.h"
#include "host/transports.h"
#include "news/announcer.h"
#include "os/thread.h"
#include "web/web.h"

typedef struct {
    int socket;         /* non-blocking; -1 if it is off */
    TcpAddress address; /* with the port that it really has */
} TcpListener;

/* ADDR:PORT, or "off". */
const char *tcp_listener_format(char text[TCP_ADDRESS_TEXT_SIZE], const TcpListener *listener);

typedef struct MapFollower MapFollower;
typedef struct RoomExchange RoomExchange;

typedef struct {
    ServerSettings *settings;     /* borrowed; a reload changes them */
    const ServerOptions *options; /* borrowed */
    /* The loop has it except while it waits, so whoever takes it may act for the loop. */
    FairLock turn;
    GMutex reloading; /* taken before the turn, by whoever may swap the catalog */
    Catalog *catalog;
    MapFollower *map_follower; /* NULL unless the store is shared */
    Monitor *monitor;
    Transports transports;
    Fingerprint fingerprint;
    TcpListener http, metrics;
    Store *store;
    CopyIndex *copies;
    Dailies *dailies;
    AdminServer commands;
    LocalListener *admin;
    Core *core;
    Web *web;
    Announcer *announcer;        /* or NULL */
    RoomExchange *room_exchange; /* NULL unless the store is shared */
} Host;

Host *host_open(ServerSettings *settings, Error **error);
/* From `admin`, on a thread of their own. Call it before host_run(). */
bool host_take_commands(Host *host, const ServerOptions *options, Error **error);

/* Starts, replaces or stops the announcer, as the settings now say. */
void host_follow_webhook(Host *host);

/* The real time. */
Clock host_clock(void);

/* Prints the line that scripts and the game wait for. */
void host_print_ready(const Host *host);

/* Serves until the descriptor `signals` is readable or a drain is over, or with --solo until
 * standard input ends. */
void host_run(Host *host, int signals);

/* Saves what is in progress, and gives peers a moment to hear their last verdicts. */
void host_close(Host *host);
DEFINE_AUTO(Host, host_close)
