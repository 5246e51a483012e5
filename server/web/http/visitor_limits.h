/* Holds each visitor's address to its share of connections and requests. Any thread.
 *
 * Addresses are hashed into a fixed table, so that a crowd of them takes no more memory than one.
 * An IPv6 visitor counts as their /64. */
#pragma once

#include "os/ip_address.h"
#include "web/http/options.h"

typedef struct VisitorLimits VisitorLimits;

/* The options have been checked. */
VisitorLimits *visitor_limits_new(const WebOptions *options, bool limit_loopback);
/* While no other thread uses them. What visitors have spent stays. */
void visitor_limits_set(VisitorLimits *limits, const WebOptions *options);
void visitor_limits_free(VisitorLimits *limits);
DEFINE_AUTO(VisitorLimits, visitor_limits_free)

/* Counts a connection, whether or not it is allowed, until visitor_disconnect(). A trusted proxy
 * may have any number. */
bool visitor_connect(VisitorLimits *limits, IpAddress peer);
void visitor_disconnect(VisitorLimits *limits, IpAddress peer);

/* Whom a request is from. If `visitor`, the peer, is a trusted proxy, this changes it to the last
 * address in X-Forwarded-For ("" if there is none) that is not one, and returns true. */
bool visitor_identify(const VisitorLimits *limits, IpAddress *visitor, const char *forwarded_for);

/* Counts a request and returns 0, or returns how long the visitor must wait. */
int64_t visitor_admit(VisitorLimits *limits, IpAddress visitor, int64_t now_ms);
/* Counts a costly answer as this many more. */
void visitor_charge(VisitorLimits *limits, IpAddress visitor, uint32_t requests, int64_t now_ms);
