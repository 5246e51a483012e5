/* Tells the servers that share a database of each other's rooms and climbers, from a thread of its
 * own. While the database is away, what was last heard stands. */
#pragma once

#include "host/host.h"

/* Call it before the loop runs: the first exchange, which gives this server its prefix, is over
 * when it returns. */
RoomExchange *room_exchange_start(Host *host, Error **error);
/* Not during the loop's turn. */
void room_exchange_stop(RoomExchange *exchange);
