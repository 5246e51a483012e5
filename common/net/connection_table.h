/* A server's connections on all of its transports, by the address that they come from. It decides
 * whether there is room for another. An IPv6 address counts as its /64. One thread. */
#pragma once

#include "base/memory.h"
#include "os/ip_address.h"

#include <glib.h>

enum {
    ADDRESS_IDLE_FRAMES = 1024 /* a second */
};

typedef struct {
    size_t total;
    size_t per_address;  /* 0 for no limit */
    bool limit_loopback; /* apply that to loopback addresses too */
} ConnectionLimits;

/* The start of a transport's own record of a connection. */
typedef struct ConnectionEntry {
    void *server;
    void (*drop)(struct ConnectionEntry *entry); /* ends it at once, and removes it */
    IpAddress address;
    int64_t heard_ms; /* when it last sent something */
    GList link;
} ConnectionEntry;

typedef enum {
    ADMISSION_GRANTED,
    ADMISSION_FULL,
    ADMISSION_TOO_MANY /* from that address */
} Admission;

typedef struct ConnectionTable ConnectionTable;

ConnectionTable *connection_table_new(ConnectionLimits limits);
/* For newcomers: nobody is dropped. */
void connection_table_set_per_address(ConnectionTable *table, size_t per_address);
void connection_table_free(ConnectionTable *table);

/* If the table is full, this drops the quietest connection of an address that holds clearly more
 * than the newcomer's, so that a few addresses cannot keep all others out. `full_server` is the
 * newcomer's transport if that has no slot free, so that one of its own must go; or else NULL. */
Admission connection_table_make_room(ConnectionTable *table, IpAddress newcomer,
                                     const void *full_server);
/* Counts a frame that carries no message, such as a ping. False if its address has sent too many.
 */
bool connection_table_spend_idle_frame(ConnectionTable *table, const ConnectionEntry *entry,
                                       int64_t now_ms);

void connection_table_add(ConnectionTable *table, ConnectionEntry *entry);
void connection_table_remove(ConnectionTable *table, ConnectionEntry *entry);
