/* Holds each visitor's address to its share of connections and requests. Any thread.
 *
 * Addresses are hashed into a fixed table, so that a crowd of them takes no more memory than one.
 * An IPv6 visitor, who can only come through a proxy, counts as their /64. */
#pragma once

#include "web/options.h"

#include <gio/gio.h>

typedef struct Gate Gate;

/* The options have been checked. */
Gate *gate_new(const WebOptions *options, bool limit_loopback);
void gate_free(Gate *gate);
DEFINE_AUTO(Gate, gate_free)

/* Counts a connection, whether or not it is allowed, until gate_leave(). A trusted proxy may have
 * any number. */
bool gate_enter(Gate *gate, GInetAddress *peer);
void gate_leave(Gate *gate, GInetAddress *peer);

/* Whom a request is from: the peer, or if that is a trusted proxy, the last address in
 * X-Forwarded-For ("" if there is none) that is not one. The caller unrefs it. */
GInetAddress *gate_visitor(const Gate *gate, GInetAddress *peer, const char *forwarded_for);

/* Counts a request and returns 0, or returns how long the visitor must wait. */
int64_t gate_admit(Gate *gate, GInetAddress *visitor, int64_t now_ms);
/* Counts a costly answer as this many more. */
void gate_charge(Gate *gate, GInetAddress *visitor, uint32_t requests, int64_t now_ms);
