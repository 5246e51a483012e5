/* The game loop: it waits for a datagram, the store or a signal, and gives the core a turn. */
#pragma once

#include "host/host.h"

/* Turns SIGTERM, SIGINT and SIGHUP into events for loop_run(), and returns their descriptor, or -1.
 * Call it before any thread starts. */
int loop_catch_signals(Error **error);

/* Serves until one of those signals, or with `solo` until standard input ends. */
void loop_run(Host *host, int signals, bool solo);
