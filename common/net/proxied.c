#include "net/proxied.h"

#include <glib.h>
#include <string.h>

#define HEADER_START "PROXY "

enum {
    SLOTS = 1 << 16, /* one for each port of a proxy */
    MAX_HEADER_SIZE = 107,
    HEADER_WORDS = 6 /* PROXY TCP4 CLIENT PROXY CLIENT_PORT PROXY_PORT, also for UDP */
};

typedef struct {
    uint32_t proxy; /* 0 if the slot is unused */
    IpAddress client;
} ProxiedClient;

struct ProxiedClients {
    GArray *proxies;      /* IpNetwork */
    ProxiedClient *slots; /* NULL until a proxy speaks */
};

ProxiedClients *proxied_new(void) {
    ProxiedClients *clients = g_new0(ProxiedClients, 1);
    clients->proxies = g_array_new(false, false, sizeof(IpNetwork));
    return clients;
}

void proxied_free(ProxiedClients *clients) {
    g_array_unref(clients->proxies);
    g_free(clients->slots);
    g_free(clients);
}

void proxied_trust(ProxiedClients *clients, const IpNetwork *proxies, size_t count) {
    g_array_set_size(clients->proxies, 0);
    g_array_append_vals(clients->proxies, proxies, (guint)count);
}

static bool is_trusted(const ProxiedClients *clients, IpAddress sender) {
    for (guint i = 0; i < clients->proxies->len; i++) {
        if (ip_network_holds(g_array_index(clients->proxies, IpNetwork, i), sender)) {
            return true;
        }
    }
    return false;
}

static size_t slot_of(NetAddress sender) {
    return (sender.ip + sender.port) % SLOTS;
}

size_t proxied_take_header(ProxiedClients *clients, NetAddress sender, const uint8_t *data,
                           size_t size) {
    IpAddress proxy = ip_address_from_v4(sender.ip);
    if (size < strlen(HEADER_START) || memcmp(data, HEADER_START, strlen(HEADER_START)) != 0 ||
        !is_trusted(clients, proxy)) {
        return 0;
    }
    AUTO_FREE char *text = g_strndup((const char *)data, MIN(size, MAX_HEADER_SIZE));
    const char *end = strstr(text, "\r\n");
    g_auto(GStrv) words = g_strsplit(text, " ", HEADER_WORDS);
    IpAddress client;
    /* Loopback has no limits, so no other machine may hand it out. */
    if (!end || g_strv_length(words) != HEADER_WORDS || !ip_address_parse(&client, words[2]) ||
        (ip_address_is_loopback(client) && !ip_address_is_loopback(proxy))) {
        return 0;
    }
    clients->slots = clients->slots ? clients->slots : g_new0(ProxiedClient, SLOTS);
    clients->slots[slot_of(sender)] = (ProxiedClient){sender.ip, client};
    return (size_t)(end - text) + strlen("\r\n");
}

IpAddress proxied_find(const ProxiedClients *clients, NetAddress sender) {
    const ProxiedClient *slot = clients->slots ? &clients->slots[slot_of(sender)] : NULL;
    return slot && slot->proxy == sender.ip ? slot->client : ip_address_from_v4(sender.ip);
}
