/* The parts of a running server, opened in an order in which a failure changes nothing on disk. */
#pragma once

#include "admin/admin.h"
#include "core/core.h"
#include "host/settings.h"
#include "host/transports.h"
#include "web/web.h"

typedef struct {
    int socket;         /* non-blocking; -1 if it is off */
    TcpAddress address; /* with the port that it really has */
} TcpListener;

/* ADDR:PORT, or "off". */
const char *tcp_listener_format(char text[TCP_ADDRESS_TEXT_SIZE], const TcpListener *listener);

typedef struct {
    const ServerSettings *settings; /* borrowed */
    Catalog *catalog;
    Monitor *monitor;
    Transports transports;
    Fingerprint fingerprint;
    TcpListener http, metrics;
    Store *store;
    CopyIndex *copies;
    Dailies *dailies;
    LocalListener *admin;
    Core *core;
    Web *web;
} Host;

Host *host_open(const ServerSettings *settings, Error **error);

/* The real time. */
Clock host_clock(void);

/* Prints the line that scripts and the game wait for. */
void host_print_ready(const Host *host);

/* Serves until the descriptor `signals` is readable, or with `solo` until standard input ends. */
void host_run(Host *host, int signals, bool solo);

/* Saves what is in progress, and gives peers a moment to hear their last verdicts. */
void host_close(Host *host);
DEFINE_AUTO(Host, host_close)
