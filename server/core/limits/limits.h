/* Holds each player, and each address, to its quota, so that no client can starve the others or
 * grow the server's memory or database without bound. What a player or an address has spent
 * outlasts its connections. The limits that guard stored data have shared meters, and those that
 * guard this server's time and memory have its own. */
#pragma once

#include "core/limits/keyed_hash.h"
#include "core/limits/policy.h"
#include "core/limits/shared_meters.h"
#include "core/monitor/monitor.h"
#include "os/ip_address.h"

typedef struct Limits Limits;
typedef struct Usage Usage;

/* One connection's dealings with the limits. */
typedef struct {
    Limits *limits;
    Usage *player, *address;
    const Quota *address_quota; /* without limits, for an address that is exempt */
    size_t queued_bytes;
} Account;

/* Borrows its arguments. It reads the time from `now` at each call. The key must last as the meters
 * do. */
Limits *limits_new(const Policy *policy, Monitor *monitor, const Clock *now,
                   const HashKey *hash_key, SharedMeters *shared);
/* Counts a handshake. */
bool limits_admit(Limits *limits, IpAddress address);
/* Forgets the players and addresses that have no accounts and owe nothing. */
void limits_sweep(Limits *limits);
void limits_free(Limits *limits);

Account account_open(Limits *limits, IpAddress address, const PlayerKey *device);
/* From here on it shares a quota with the player's other devices. */
void account_set_player(Account *account, const PlayerKey *key);
/* Releases whatever is still reserved. */
void account_close(Account *account);

/* Spends from the player and the address, or from neither. A cost of 0 fails only for a debt.
 * `why` may be NULL. */
bool account_spend(Account *account, LimitKind kind, uint32_t cost, Why *why);
/* Spends whatever is left, for a cost that is known only afterwards. */
void account_charge(Account *account, LimitKind kind, uint32_t cost);
void account_refund(Account *account, LimitKind kind, uint32_t cost);

/* Reserves memory from the peer, its address and the server, or from none. */
bool account_reserve(Account *account, size_t bytes, Why *why);
void account_release(Account *account, size_t bytes);
