#include "store/tables/servers.h"

int64_t servers_beat(ServerRow *own, Db *db) {
    /* The silence before this beat, if it was long, was this server's own or the database's. */
    bool was_heard =
        db_run(db, "SELECT seen_at > now() - ? * interval '1 ms' FROM servers WHERE id = ?",
               DB_ARGS(db_int(own->dead_after_ms / 2), db_int(own->id)));
    db_run(db,
           "INSERT INTO servers (id, seen_at) VALUES (?, now()) "
           "ON CONFLICT (id) DO UPDATE SET seen_at = now()",
           DB_ARGS(db_int(own->id)));
    int64_t count = db_run(db, "SELECT count(*) FROM servers", NULL);
    int64_t now_us = g_get_monotonic_time();
    if (db->error || !was_heard || !own->heard_since_us) {
        own->heard_since_us = db->error ? 0 : now_us;
    } else if (now_us - own->heard_since_us > (int64_t)own->dead_after_ms * 1000) {
        /* Not sooner: after an outage every server is silent, and must have time to come back. */
        db_run(db,
               "DELETE FROM servers WHERE id IN (SELECT id FROM servers WHERE "
               "seen_at < now() - ? * interval '1 ms' FOR UPDATE SKIP LOCKED)",
               DB_ARGS(db_int(own->dead_after_ms)));
    }
    return count;
}

void servers_touch(const ServerRow *own, Db *db) {
    db_run(db, "UPDATE servers SET seen_at = seen_at WHERE id = ?", DB_ARGS(db_int(own->id)));
}

void servers_leave(const ServerRow *own, Db *db) {
    db_run(db, "DELETE FROM servers WHERE id = ?", DB_ARGS(db_int(own->id)));
}

int64_t servers_count_running(Db *db) {
    return db_run(db, "SELECT count(*) FROM servers WHERE seen_at > now() - ? * interval '1 ms'",
                  DB_ARGS(db_int(SERVERS_DEAD_AFTER_MS)));
}
