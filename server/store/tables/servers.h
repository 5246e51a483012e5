/* Which servers share the database. Private to the store; the writer's thread.
 *
 * Each start has a random id, and a row that it touches every second, by the database's clock. A
 * server that has been silent for too long is dead: its row goes, and another takes its drafts. */
#pragma once

#include "database/db.h"

enum {
    SERVERS_DEAD_AFTER_MS = 15000
};

typedef struct {
    int64_t id;
    uint32_t dead_after_ms;
    int64_t heard_since_us; /* with no failure since; 0 while it is not heard */
} ServerRow;

/* These two are for outside a transaction. Touches this server's row, deletes those of the dead,
 * and returns how many are left. */
int64_t servers_beat(ServerRow *own, Db *db);
void servers_leave(const ServerRow *own, Db *db);
/* A write that changes nothing. A commit waits for a synchronous standby only if it has written. */
void servers_touch(const ServerRow *own, Db *db);

/* For any process: those that are not dead. */
int64_t servers_count_running(Db *db);

/* A condition on a row with a column `server`. */
#define SERVER_IS_DEAD "server NOT IN (SELECT id FROM servers)"
