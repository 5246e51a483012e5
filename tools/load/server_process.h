/* The built server on loopback, for benchmarks and tests. It ends when they do. Failures abort. */
#pragma once

#include "net/address.h"
#include "os/child.h"

#include <glib.h>

typedef struct {
    Child *child;
    int pid;
    NetAddress address;
    char text[NET_ADDRESS_TEXT_SIZE]; /* the address */
    char web_port[sizeof "65535"];
    char socket_url[sizeof "ws://127.0.0.1:65535/socket"];
} ServerProcess;

/* `port` 0 picks a free one. `settings` are KEY=VALUE, up to a NULL; it may be NULL itself. */
ServerProcess server_process_start(const char *data, uint16_t port, const char *const *settings);

double server_process_peak_mb(const ServerProcess *server);

/* Sends the signal, and waits for it to end. */
void server_process_stop(ServerProcess *server, int signal);
