#include "web/gate.h"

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
} Slot;

struct Gate {
    GPtrArray *proxies; /* GInetAddressMask */
    Rate rate;
    uint32_t max_connections;
    bool limit_loopback;
    HashKey hash_key;
    GMutex mutex; /* guards the slots */
    Slot slots[SLOTS];
};

Gate *gate_new(const WebOptions *options, bool limit_loopback) {
    Gate *gate = g_new0(Gate, 1);
    gate->proxies = web_parse_proxies(options->trusted_proxies, NULL);
    g_assert(gate->proxies);
    gate->rate = (Rate){options->address_requests, MINUTE_MS};
    gate->max_connections = options->address_connections;
    gate->limit_loopback = limit_loopback;
    keys_random(&gate->hash_key, sizeof gate->hash_key);
    g_mutex_init(&gate->mutex);
    return gate;
}

void gate_free(Gate *gate) {
    g_mutex_clear(&gate->mutex);
    g_ptr_array_unref(gate->proxies);
    g_free(gate);
}

static bool is_proxy(const Gate *gate, GInetAddress *address) {
    for (guint i = 0; i < gate->proxies->len; i++) {
        if (g_inet_address_mask_matches(gate->proxies->pdata[i], address)) {
            return true;
        }
    }
    return false;
}

static bool is_exempt(const Gate *gate, GInetAddress *address) {
    return !gate->limit_loopback && g_inet_address_get_is_loopback(address);
}

static Slot *slot_of(Gate *gate, GInetAddress *address) {
    size_t size = MIN(g_inet_address_get_native_size(address), IPV6_NETWORK_SIZE);
    return &gate->slots[keyed_hash(&gate->hash_key, g_inet_address_to_bytes(address), size) %
                        SLOTS];
}

static uint32_t count_connections(Gate *gate, GInetAddress *peer, int change) {
    Slot *slot = slot_of(gate, peer);
    g_mutex_lock(&gate->mutex);
    uint32_t count = slot->connections += (uint32_t)change;
    g_mutex_unlock(&gate->mutex);
    return count;
}

static bool counts_connections(const Gate *gate, GInetAddress *peer) {
    return gate->max_connections > 0 && !is_exempt(gate, peer) && !is_proxy(gate, peer);
}

bool gate_enter(Gate *gate, GInetAddress *peer) {
    return !counts_connections(gate, peer) ||
           count_connections(gate, peer, 1) <= gate->max_connections;
}

void gate_leave(Gate *gate, GInetAddress *peer) {
    if (counts_connections(gate, peer)) {
        count_connections(gate, peer, -1);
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

/* Each proxy appends its own peer, so the list is only as true as the hop to the right. */
GInetAddress *gate_visitor(const Gate *gate, GInetAddress *peer, const char *forwarded_for) {
    GInetAddress *visitor = g_object_ref(peer);
    g_auto(GStrv) hops = g_strsplit(forwarded_for, ",", -1);
    for (guint i = g_strv_length(hops); i > 0 && is_proxy(gate, visitor); i--) {
        GInetAddress *hop = parse_hop(g_strstrip(hops[i - 1]));
        if (!hop) {
            break;
        }
        g_object_unref(visitor);
        visitor = hop;
    }
    return visitor;
}

int64_t gate_admit(Gate *gate, GInetAddress *visitor, int64_t now_ms) {
    if (is_exempt(gate, visitor)) {
        return 0;
    }
    Meter *meter = &slot_of(gate, visitor)->requests;
    g_mutex_lock(&gate->mutex);
    int64_t wait_ms = meter_wait_ms(meter, gate->rate, 1, now_ms);
    if (wait_ms == 0) {
        meter_spend(meter, gate->rate, 1, now_ms);
    }
    g_mutex_unlock(&gate->mutex);
    return wait_ms;
}

void gate_charge(Gate *gate, GInetAddress *visitor, uint32_t requests, int64_t now_ms) {
    if (requests > 0 && !is_exempt(gate, visitor)) {
        Meter *meter = &slot_of(gate, visitor)->requests;
        g_mutex_lock(&gate->mutex);
        meter_spend(meter, gate->rate, requests, now_ms);
        g_mutex_unlock(&gate->mutex);
    }
}
