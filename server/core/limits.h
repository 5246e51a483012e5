/* Holds each peer, and each address, to its quota, so that no client can starve the others or grow
 * the server's memory without bound. */
#pragma once

#include "core/monitor.h"
#include "core/policy.h"
#include "core/rate.h"

enum {
    /* A peer may always have this much held, so a crowd cannot keep out a run of ordinary size. */
    LIMITS_ASSURED_BYTES = 16 * 1024
};

typedef struct {
    Meter meters[LIMIT_COUNT];
    size_t queued_bytes;
} Usage;

typedef struct Limits Limits;
typedef struct AddressUsage AddressUsage;

/* One peer's dealings with the limits. */
typedef struct {
    Limits *limits;
    Usage own;
    AddressUsage *address; /* NULL where per-address limits do not apply */
} Account;

/* Borrows its arguments. It reads the time from `now` at each call. */
Limits *limits_new(const Policy *policy, Monitor *monitor, const Clock *now);
/* Counts a handshake. */
bool limits_admit(Limits *limits, uint32_t ip);
/* Forgets the addresses that have no peers and owe nothing. */
void limits_sweep(Limits *limits);
void limits_free(Limits *limits);

Account account_open(Limits *limits, uint32_t ip);
/* Releases whatever it still holds. */
void account_close(Account *account);

/* Spends from the peer and its address, or from neither. `why` may be NULL. */
bool account_spend(Account *account, LimitKind kind, uint32_t cost, Why *why);
/* Spends whatever is left, for a cost that is known only afterwards. */
void account_charge(Account *account, LimitKind kind, uint32_t cost);
void account_refund(Account *account, LimitKind kind, uint32_t cost);

/* Claims memory from the peer, its address and the server, or from none. */
bool account_hold(Account *account, size_t bytes, Why *why);
void account_release(Account *account, size_t bytes);
