#include "core/limits/limits.h"

#include "base/macros.h"

#include <assert.h>
#include <glib.h>

enum {
    /* A peer may always reserve this much, so a crowd cannot keep out a run of ordinary size. */
    ASSURED_BYTES = 16 * 1024
};

static const struct {
    int64_t period_ms;
    const char *what;
    bool is_shared;
} kinds[LIMIT_COUNT] = {
    [LIMIT_HANDSHAKES] = {MINUTE_MS, "connections", false},
    [LIMIT_IDENTITIES] = {HOUR_MS, "new players", true},
    [LIMIT_RENAMES] = {HOUR_MS, "changes of name", true},
    [LIMIT_BOARDS] = {HOUR_MS, "new boards", true},
    [LIMIT_SUBMISSIONS] = {MINUTE_MS, "runs", false},
    [LIMIT_TICKS] = {MINUTE_MS, "long runs", false},
    [LIMIT_DOWNLOADS] = {MINUTE_MS, "downloads", false},
    [LIMIT_REQUESTS] = {MINUTE_MS, "requests", false},
    [LIMIT_MESSAGES] = {MINUTE_MS, "messages", false},
    [LIMIT_STORED] = {DAY_MS, "bytes of runs", true},
    [LIMIT_GUESSES] = {MINUTE_MS, "wrong codes", true},
    [LIMIT_DEVICES] = {HOUR_MS, "changes of devices", true},
    [LIMIT_REPORTS] = {HOUR_MS, "reports", true},
};

struct Usage {
    uint64_t hash;             /* hash + kind is the id of a shared meter */
    Meter meters[LIMIT_COUNT]; /* of the kinds that are not shared */
    size_t queued_bytes;       /* of an address */
    size_t accounts;
};

struct Limits {
    const Policy *policy;
    Monitor *monitor;
    const Clock *now;
    const HashKey *hash_key;
    SharedMeters *shared;
    GHashTable *players;   /* Usage by the keyed hash of a player's key */
    GHashTable *addresses; /* and by that of an address */
    size_t queued_bytes;
};

static Rate rate_of(const Quota *quota, LimitKind kind) {
    /* One period can see a whole allowance spent twice: at its start, and as it comes back. The
     * budget of bytes holds for any 24 hours, so its allowance is half of it. */
    uint32_t amount = quota->rates[kind];
    return (Rate){kind == LIMIT_STORED ? amount - amount / 2 : amount, kinds[kind].period_ms};
}

Limits *limits_new(const Policy *policy, Monitor *monitor, const Clock *now,
                   const HashKey *hash_key, SharedMeters *shared) {
    Limits *limits = g_new(Limits, 1);
    *limits = (Limits){policy,
                       monitor,
                       now,
                       hash_key,
                       shared,
                       .players = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .addresses = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return limits;
}

static Usage *open_usage(const Limits *limits, GHashTable *table, const void *name, size_t size) {
    void *hash = GSIZE_TO_POINTER(keyed_hash(limits->hash_key, name, size));
    Usage *usage = g_hash_table_lookup(table, hash);
    if (!usage) {
        usage = g_new0(Usage, 1);
        usage->hash = GPOINTER_TO_SIZE(hash);
        g_hash_table_insert(table, hash, usage);
    }
    usage->accounts++;
    return usage;
}

static Account open_account(Limits *limits, Usage *player, IpAddress address) {
    static const Quota unlimited;
    bool is_limited = limits->policy->limit_loopback || !ip_address_is_loopback(address);
    Usage *shared =
        open_usage(limits, limits->addresses, address.bytes, ip_address_subscriber_size(address));
    return (Account){limits, player, shared, is_limited ? &limits->policy->address : &unlimited, 0};
}

bool limits_admit(Limits *limits, IpAddress address) {
    Usage unknown_player = {.accounts = 1};
    Account visitor = open_account(limits, &unknown_player, address);
    bool admitted = account_spend(&visitor, LIMIT_HANDSHAKES, 1, NULL);
    account_close(&visitor);
    return admitted;
}

static gboolean is_at_rest(void *key G_GNUC_UNUSED, void *value, void *data) {
    const Usage *usage = value;
    const Limits *limits = data;
    bool at_rest = usage->accounts == 0;
    for (size_t i = 0; at_rest && i < LIMIT_COUNT; i++) {
        at_rest = meter_rested_ms(&usage->meters[i]) <= limits->now->steady_ms;
    }
    return at_rest;
}

void limits_sweep(Limits *limits) {
    g_hash_table_foreach_remove(limits->players, is_at_rest, limits);
    g_hash_table_foreach_remove(limits->addresses, is_at_rest, limits);
}

void limits_free(Limits *limits) {
    g_hash_table_unref(limits->players);
    g_hash_table_unref(limits->addresses);
    g_free(limits);
}

Account account_open(Limits *limits, IpAddress address, const PlayerKey *device) {
    /* A player goes by their first device's key. Hashing only half of it keeps that device, once
     * removed, from spending the player's quota. */
    Usage *usage = open_usage(limits, limits->players, device, sizeof *device / 2);
    return open_account(limits, usage, address);
}

void account_set_player(Account *account, const PlayerKey *key) {
    account->player->accounts--;
    account->player = open_usage(account->limits, account->limits->players, key, sizeof *key);
}

void account_close(Account *account) {
    account_release(account, account->queued_bytes);
    account->player->accounts--;
    account->address->accounts--;
}

static int64_t wait_ms(const Limits *limits, const Usage *usage, const Quota *quota, LimitKind kind,
                       uint32_t cost) {
    Meter meter = kinds[kind].is_shared ? shared_meters_get(limits->shared, usage->hash + kind)
                                        : usage->meters[kind];
    return meter_wait_ms(&meter, rate_of(quota, kind), cost, limits->now->steady_ms);
}

static void charge(const Limits *limits, Usage *usage, const Quota *quota, LimitKind kind,
                   uint32_t cost) {
    if (kinds[kind].is_shared) {
        shared_meters_spend(limits->shared, usage->hash + kind, rate_of(quota, kind), cost);
    } else {
        meter_spend(&usage->meters[kind], rate_of(quota, kind), cost, limits->now->steady_ms);
    }
}

static void refund(const Limits *limits, Usage *usage, const Quota *quota, LimitKind kind,
                   uint32_t cost) {
    if (kinds[kind].is_shared) {
        shared_meters_refund(limits->shared, usage->hash + kind, rate_of(quota, kind), cost);
    } else {
        meter_refund(&usage->meters[kind], rate_of(quota, kind), cost);
    }
}

bool account_spend(Account *account, LimitKind kind, uint32_t cost, Why *why) {
    const Limits *limits = account->limits;
    int64_t own_ms = wait_ms(limits, account->player, &limits->policy->peer, kind, cost);
    int64_t address_ms = wait_ms(limits, account->address, account->address_quota, kind, cost);
    if (own_ms > 0 || address_ms > 0) {
        monitor_add(limits->monitor, METRIC_LIMITED, 1);
        if (why) {
            *why = message_why("rate_limited", "too many %s from %s; try again in %d s",
                               kinds[kind].what, own_ms > address_ms ? "you" : "your address",
                               (int)((MAX(own_ms, address_ms) + SECOND_MS - 1) / SECOND_MS));
        }
        return false;
    }
    account_charge(account, kind, cost);
    return true;
}

void account_charge(Account *account, LimitKind kind, uint32_t cost) {
    const Limits *limits = account->limits;
    charge(limits, account->player, &limits->policy->peer, kind, cost);
    charge(limits, account->address, account->address_quota, kind, cost);
}

void account_refund(Account *account, LimitKind kind, uint32_t cost) {
    const Limits *limits = account->limits;
    refund(limits, account->player, &limits->policy->peer, kind, cost);
    refund(limits, account->address, account->address_quota, kind, cost);
}

static bool fits(size_t bytes, uint32_t limit_kib) {
    return limit_kib == 0 || bytes <= (uint64_t)limit_kib * 1024;
}

static bool has_room(const Account *account, size_t bytes) {
    const Policy *policy = account->limits->policy;
    size_t own = account->queued_bytes + bytes;
    return own <= ASSURED_BYTES ||
           (fits(own, policy->peer.queued_kib) &&
            fits(account->address->queued_bytes + bytes, account->address_quota->queued_kib) &&
            fits(account->limits->queued_bytes + bytes, policy->queued_kib));
}

static void count_queued(Account *account, ptrdiff_t bytes) {
    account->queued_bytes += (size_t)bytes;
    account->address->queued_bytes += (size_t)bytes;
    account->limits->queued_bytes += (size_t)bytes;
    monitor_set(account->limits->monitor, METRIC_QUEUED_BYTES, account->limits->queued_bytes);
}

bool account_reserve(Account *account, size_t bytes, Why *why) {
    if (!has_room(account, bytes)) {
        monitor_add(account->limits->monitor, METRIC_LIMITED, 1);
        *why = message_why("busy", "the server has no room for this just now; try again shortly");
        return false;
    }
    count_queued(account, (ptrdiff_t)bytes);
    return true;
}

void account_release(Account *account, size_t bytes) {
    assert(bytes <= account->queued_bytes);
    count_queued(account, -(ptrdiff_t)bytes);
}
