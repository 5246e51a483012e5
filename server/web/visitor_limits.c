#include "web/visitor_limits.h"

#include "base/macros.h"
#include "core/limits/keyed_hash.h"
#include "core/limits/rate.h"
#include "net/keys.h"

#include <netinet/in.h>
#include <string.h>

enum {
    SLOTS = 1 << 16,
    IPV4_SIZE = 4,
    IPV6_NETWORK_SIZE = 8
};

typedef struct {
    Meter requests;
    uint32_t connections;
} VisitorUsage;

struct VisitorLimits {
    GPtrArray *proxies; /* GInetAddressMask */
    Rate rate;
    uint32_t max_connections;
    bool limit_loopback;
    HashKey hash_key;
    GMutex mutex; /* guards the slots */
    VisitorUsage slots[SLOTS];
};

VisitorLimits *visitor_limits_new(const WebOptions *options, bool limit_loopback) {
    VisitorLimits *limits = g_new0(VisitorLimits, 1);
    limits->proxies = web_parse_proxies(options->trusted_proxies, NULL);
    g_assert(limits->proxies);
    limits->rate = (Rate){options->address_requests, MINUTE_MS};
    limits->max_connections = options->address_connections;
    limits->limit_loopback = limit_loopback;
    keys_random(&limits->hash_key, sizeof limits->hash_key);
    g_mutex_init(&limits->mutex);
    return limits;
}

void visitor_limits_free(VisitorLimits *limits) {
    g_mutex_clear(&limits->mutex);
    g_ptr_array_unref(limits->proxies);
    g_free(limits);
}

static bool is_proxy(const VisitorLimits *limits, GInetAddress *address) {
    for (guint i = 0; i < limits->proxies->len; i++) {
        if (g_inet_address_mask_matches(limits->proxies->pdata[i], address)) {
            return true;
        }
    }
    return false;
}

static bool is_exempt(const VisitorLimits *limits, GInetAddress *address) {
    return !limits->limit_loopback && g_inet_address_get_is_loopback(address);
}

static VisitorUsage *slot_of(VisitorLimits *limits, GInetAddress *address) {
    size_t size = MIN(g_inet_address_get_native_size(address), IPV6_NETWORK_SIZE);
    return &limits->slots[keyed_hash(&limits->hash_key, g_inet_address_to_bytes(address), size) %
                          SLOTS];
}

static uint32_t count_connections(VisitorLimits *limits, GInetAddress *peer, int change) {
    VisitorUsage *slot = slot_of(limits, peer);
    g_mutex_lock(&limits->mutex);
    uint32_t count = slot->connections += (uint32_t)change;
    g_mutex_unlock(&limits->mutex);
    return count;
}

static bool counts_connections(const VisitorLimits *limits, GInetAddress *peer) {
    return limits->max_connections > 0 && !is_exempt(limits, peer) && !is_proxy(limits, peer);
}

bool visitor_connect(VisitorLimits *limits, GInetAddress *peer) {
    return !counts_connections(limits, peer) ||
           count_connections(limits, peer, 1) <= limits->max_connections;
}

void visitor_disconnect(VisitorLimits *limits, GInetAddress *peer) {
    if (counts_connections(limits, peer)) {
        count_connections(limits, peer, -1);
    }
}

/* Some proxies add a port, and some write IPv4 as IPv6. NULL if it is no address. */
static GInetAddress *parse_hop(const char *text) {
    g_autoptr(GSocketConnectable) hop = g_network_address_parse(text, 0, NULL);
    g_autoptr(GInetAddress) address =
        hop ? g_inet_address_new_from_string(g_network_address_get_hostname((GNetworkAddress *)hop))
            : NULL;
    struct in6_addr wide = {0};
    if (address) {
        memcpy(&wide, g_inet_address_to_bytes(address), g_inet_address_get_native_size(address));
    }
    return IN6_IS_ADDR_V4MAPPED(&wide)
               ? g_inet_address_new_from_bytes(wide.s6_addr + sizeof wide - IPV4_SIZE,
                                               G_SOCKET_FAMILY_IPV4)
               : TAKE(address);
}

/* Each proxy appends its own peer, so an entry can be believed only if a trusted proxy added it. */
GInetAddress *visitor_identify(const VisitorLimits *limits, GInetAddress *peer,
                               const char *forwarded_for) {
    GInetAddress *visitor = g_object_ref(peer);
    g_auto(GStrv) hops = g_strsplit(forwarded_for, ",", -1);
    for (guint i = g_strv_length(hops); i > 0 && is_proxy(limits, visitor); i--) {
        GInetAddress *hop = parse_hop(g_strstrip(hops[i - 1]));
        if (!hop) {
            break;
        }
        g_object_unref(visitor);
        visitor = hop;
    }
    return visitor;
}

int64_t visitor_admit(VisitorLimits *limits, GInetAddress *visitor, int64_t now_ms) {
    if (is_exempt(limits, visitor)) {
        return 0;
    }
    Meter *meter = &slot_of(limits, visitor)->requests;
    g_mutex_lock(&limits->mutex);
    int64_t wait_ms = meter_wait_ms(meter, limits->rate, 1, now_ms);
    if (wait_ms == 0) {
        meter_spend(meter, limits->rate, 1, now_ms);
    }
    g_mutex_unlock(&limits->mutex);
    return wait_ms;
}

void visitor_charge(VisitorLimits *limits, GInetAddress *visitor, uint32_t requests,
                    int64_t now_ms) {
    if (requests > 0 && !is_exempt(limits, visitor)) {
        Meter *meter = &slot_of(limits, visitor)->requests;
        g_mutex_lock(&limits->mutex);
        meter_spend(meter, limits->rate, requests, now_ms);
        g_mutex_unlock(&limits->mutex);
    }
}
