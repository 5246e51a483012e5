/* A DNS look-up that can be walked away from. The system's cannot be cancelled, so each has a
 * thread of its own, which tidies up after itself. */
#pragma once

#include "net/address.h"

typedef struct Lookup Lookup;

Lookup *lookup_start(const ServerName *name);
/* Waits for at most this long, and returns true if it has its answer. */
bool lookup_wait(Lookup *lookup, int patience_ms);
bool lookup_result(const Lookup *lookup, NetAddress *address, Error **error);

void lookup_free(Lookup *lookup);
DEFINE_AUTO(Lookup, lookup_free)
