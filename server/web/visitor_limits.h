/* Holds each visitor's address to its share of connections and requests. Any thread.
 *
 * Addresses are hashed into a fixed table, so that a crowd of them takes no more memory than one.
 * An IPv6 visitor, who can only come through a proxy, counts as their /64. */
#pragma once

#include "web/options.h"

#include <gio/gio.h>

typedef struct VisitorLimits VisitorLimits;

/* The options have been checked. */
VisitorLimits *visitor_limits_new(const WebOptions *options, bool limit_loopback);
void visitor_limits_free(VisitorLimits *limits);
DEFINE_AUTO(VisitorLimits, visitor_limits_free)

/* Counts a connection, whether or not it is allowed, until visitor_disconnect(). A trusted proxy
 * may have any number. */
bool visitor_connect(VisitorLimits *limits, GInetAddress *peer);
void visitor_disconnect(VisitorLimits *limits, GInetAddress *peer);

/* Whom a request is from: the peer, or if that is a trusted proxy, the last address in
 * X-Forwarded-For ("" if there is none) that is not one. The caller unrefs it. */
GInetAddress *visitor_identify(const VisitorLimits *limits, GInetAddress *peer,
                               const char *forwarded_for);

/* Counts a request and returns 0, or returns how long the visitor must wait. */
int64_t visitor_admit(VisitorLimits *limits, GInetAddress *visitor, int64_t now_ms);
/* Counts a costly answer as this many more. */
void visitor_charge(VisitorLimits *limits, GInetAddress *visitor, uint32_t requests,
                    int64_t now_ms);
