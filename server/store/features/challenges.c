#include "store/challenges.h"

#include "store/jobs/jobs.h"

enum {
    KEPT_SECONDS = 60 * 60 /* far longer than one holds, as the servers' clocks may differ */
};

typedef struct {
    DbValue id;
    int64_t now;
} Challenge;

static bool use_challenge(WriteBatch *batch, void *data, Error **error) {
    const Challenge *challenge = data;
    db_run(batch->db, "DELETE FROM used_challenges WHERE used_at < ?",
           DB_ARGS(db_int(challenge->now - KEPT_SECONDS)));
    return db_run(batch->db,
                  "INSERT INTO used_challenges VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                  DB_ARGS(challenge->id, db_int(challenge->now))) ||
           error_set(error, ERROR_REFUSED, "That challenge has been used");
}

bool store_use_challenge(Store *store, const void *id, size_t size, int64_t now, Error **error) {
    return store_write(store, use_challenge, &(Challenge){db_blob(id, size), now}, error);
}
