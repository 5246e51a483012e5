/* The game loop: it waits for a datagram, the store or a signal, and gives the core a turn. */
#pragma once

#include "host/host.h"

/* Serves until the descriptor `signals` is readable, or with `solo` until standard input ends. */
void loop_run(Host *host, int signals, bool solo);
