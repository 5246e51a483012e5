#include "net/connection_table.h"

#include <string.h>

enum {
    FAIR_SHARE = 8 /* connections that an address keeps even when the server is full */
};

typedef struct {
    IpAddress address;
    GQueue entries;
    unsigned idle_frames; /* sent since a second before `renew_ms` */
    int64_t renew_ms;
} Subscriber;

struct ConnectionTable {
    ConnectionLimits limits;
    size_t count;
    GTree *subscribers; /* those with limits; a tree, as strangers choose the keys */
};

static int compare_subscribers(const void *a, const void *b, void *unused) {
    (void)unused;
    const IpAddress *first = a;
    const IpAddress *second = b;
    size_t size = ip_address_subscriber_size(*first);
    size_t other_size = ip_address_subscriber_size(*second);
    return size == other_size ? memcmp(first, second, size) : (int)size - (int)other_size;
}

ConnectionTable *connection_table_new(ConnectionLimits limits) {
    ConnectionTable *table = g_new(ConnectionTable, 1);
    *table = (ConnectionTable){
        .limits = limits, .subscribers = g_tree_new_full(compare_subscribers, NULL, NULL, g_free)};
    return table;
}

void connection_table_set_per_address(ConnectionTable *table, size_t per_address) {
    table->limits.per_address = per_address;
}

void connection_table_free(ConnectionTable *table) {
    g_tree_unref(table->subscribers);
    g_free(table);
}

static bool is_limited(const ConnectionTable *table, IpAddress address) {
    return table->limits.limit_loopback || !ip_address_is_loopback(address);
}

/* NULL if it has no connections, or no limits. */
static Subscriber *find_subscriber(const ConnectionTable *table, IpAddress address) {
    return is_limited(table, address) ? g_tree_lookup(table->subscribers, &address) : NULL;
}

/* On that server, or on any if it is NULL. */
static ConnectionEntry *find_quietest(const Subscriber *subscriber, const void *server) {
    ConnectionEntry *quietest = NULL;
    for (GList *link = subscriber->entries.head; link; link = link->next) {
        ConnectionEntry *entry = link->data;
        if ((!server || entry->server == server) &&
            (!quietest || entry->heard_ms < quietest->heard_ms)) {
            quietest = entry;
        }
    }
    return quietest;
}

/* Of the address that holds the most, or NULL if none holds more than `most`. */
static ConnectionEntry *find_one_to_drop(const ConnectionTable *table, size_t most,
                                         const void *server) {
    ConnectionEntry *found = NULL;
    for (GTreeNode *node = g_tree_node_first(table->subscribers); node;
         node = g_tree_node_next(node)) {
        const Subscriber *subscriber = g_tree_node_value(node);
        ConnectionEntry *quietest =
            subscriber->entries.length > most ? find_quietest(subscriber, server) : NULL;
        if (quietest) {
            most = subscriber->entries.length;
            found = quietest;
        }
    }
    return found;
}

Admission connection_table_make_room(ConnectionTable *table, IpAddress newcomer,
                                     const void *full_server) {
    const Subscriber *subscriber = find_subscriber(table, newcomer);
    size_t own = subscriber ? subscriber->entries.length : 0;
    if (table->limits.per_address > 0 && own >= table->limits.per_address) {
        return ADMISSION_TOO_MANY;
    }
    if (!full_server && table->count < table->limits.total) {
        return ADMISSION_GRANTED;
    }
    ConnectionEntry *entry = find_one_to_drop(table, MAX(FAIR_SHARE, own + 1), full_server);
    if (!entry) {
        return ADMISSION_FULL;
    }
    entry->drop(entry);
    return ADMISSION_GRANTED;
}

bool connection_table_spend_idle_frame(ConnectionTable *table, const ConnectionEntry *entry,
                                       int64_t now_ms) {
    Subscriber *subscriber = find_subscriber(table, entry->address);
    if (subscriber && now_ms >= subscriber->renew_ms) {
        subscriber->idle_frames = 0;
        subscriber->renew_ms = now_ms + 1000;
    }
    return !subscriber || ++subscriber->idle_frames <= ADDRESS_IDLE_FRAMES;
}

void connection_table_add(ConnectionTable *table, ConnectionEntry *entry) {
    table->count++;
    if (!is_limited(table, entry->address)) {
        return;
    }
    Subscriber *subscriber = find_subscriber(table, entry->address);
    if (!subscriber) {
        subscriber = g_new(Subscriber, 1);
        *subscriber = (Subscriber){.address = entry->address};
        g_tree_insert(table->subscribers, &subscriber->address, subscriber);
    }
    entry->link = (GList){.data = entry};
    g_queue_push_tail_link(&subscriber->entries, &entry->link);
}

void connection_table_remove(ConnectionTable *table, ConnectionEntry *entry) {
    table->count--;
    Subscriber *subscriber = find_subscriber(table, entry->address);
    if (subscriber) {
        g_queue_unlink(&subscriber->entries, &entry->link);
    }
    if (subscriber && subscriber->entries.length == 0) {
        g_tree_remove(table->subscribers, &entry->address);
    }
}
