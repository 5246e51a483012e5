#include "web/http/visitor_limits.h"

#include "base/macros.h"
#include "core/limits/keyed_hash.h"
#include "core/limits/rate.h"
#include "net/keys.h"

#include <string.h>

enum {
    SLOTS = 1 << 16
};

typedef struct {
    Meter requests;
    uint32_t connections;
} VisitorUsage;

struct VisitorLimits {
    GArray *proxies; /* IpNetwork */
    Rate rate;
    uint32_t max_connections;
    bool limit_loopback;
    HashKey hash_key;
    GMutex mutex; /* guards the slots */
    VisitorUsage slots[SLOTS];
};

void visitor_limits_set(VisitorLimits *limits, const WebOptions *options) {
    RELEASE(limits->proxies, g_array_unref);
    limits->proxies = web_parse_proxies(options->trusted_proxies, NULL);
    g_assert(limits->proxies);
    limits->rate = (Rate){options->address_requests, MINUTE_MS};
    limits->max_connections = options->address_connections;
}

VisitorLimits *visitor_limits_new(const WebOptions *options, bool limit_loopback) {
    VisitorLimits *limits = g_new0(VisitorLimits, 1);
    visitor_limits_set(limits, options);
    limits->limit_loopback = limit_loopback;
    keys_random(&limits->hash_key, sizeof limits->hash_key);
    g_mutex_init(&limits->mutex);
    return limits;
}

void visitor_limits_free(VisitorLimits *limits) {
    g_mutex_clear(&limits->mutex);
    g_array_unref(limits->proxies);
    g_free(limits);
}

static bool is_proxy(const VisitorLimits *limits, IpAddress address) {
    for (guint i = 0; i < limits->proxies->len; i++) {
        if (ip_network_holds(g_array_index(limits->proxies, IpNetwork, i), address)) {
            return true;
        }
    }
    return false;
}

static bool is_exempt(const VisitorLimits *limits, IpAddress address) {
    return !limits->limit_loopback && ip_address_is_loopback(address);
}

static VisitorUsage *slot_of(VisitorLimits *limits, IpAddress address) {
    size_t size = ip_address_subscriber_size(address);
    return &limits->slots[keyed_hash(&limits->hash_key, address.bytes, size) % SLOTS];
}

/* All are counted, as who has a limit may change while they are open. */
static uint32_t count_connections(VisitorLimits *limits, IpAddress peer, int change) {
    g_autoptr(GMutexLocker) G_GNUC_UNUSED locked = g_mutex_locker_new(&limits->mutex);
    return slot_of(limits, peer)->connections += (uint32_t)change;
}

bool visitor_connect(VisitorLimits *limits, IpAddress peer) {
    return count_connections(limits, peer, 1) <= limits->max_connections ||
           limits->max_connections == 0 || is_exempt(limits, peer) || is_proxy(limits, peer);
}

void visitor_disconnect(VisitorLimits *limits, IpAddress peer) {
    count_connections(limits, peer, -1);
}

/* Some proxies add a port, and so put IPv6 in brackets. It changes the text. */
static bool parse_hop(IpAddress *hop, char *text) {
    bool has_one_colon = strchr(text, ':') == strrchr(text, ':');
    text[strcspn(text, has_one_colon ? ":" : "]")] = '\0';
    return ip_address_parse(hop, text + (*text == '['));
}

/* Each proxy appends its own peer, so an entry can be believed only if a trusted proxy added it. */
bool visitor_identify(const VisitorLimits *limits, IpAddress *visitor, const char *forwarded_for) {
    g_auto(GStrv) hops = g_strsplit(forwarded_for, ",", -1);
    guint left = g_strv_length(hops);
    for (IpAddress hop;
         left > 0 && is_proxy(limits, *visitor) && parse_hop(&hop, g_strstrip(hops[left - 1]));
         left--) {
        *visitor = hop;
    }
    return hops[left] != NULL;
}

int64_t visitor_admit(VisitorLimits *limits, IpAddress visitor, int64_t now_ms) {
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

void visitor_charge(VisitorLimits *limits, IpAddress visitor, uint32_t requests, int64_t now_ms) {
    if (requests > 0 && !is_exempt(limits, visitor)) {
        Meter *meter = &slot_of(limits, visitor)->requests;
        g_mutex_lock(&limits->mutex);
        meter_spend(meter, limits->rate, requests, now_ms);
        g_mutex_unlock(&limits->mutex);
    }
}
