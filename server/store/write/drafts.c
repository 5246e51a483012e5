#include "store/write/drafts.h"

#include "store/tables/fingerprints.h"
#include "store/tables/players.h"
#include "store/tables/servers.h"

enum {
    RECOVERED_AT_ONCE = 256
};

void drafts_save(WriteBatch *batch, StoreSubmission *draft) {
    int64_t id = players_find_or_add(batch->db, draft);
    if (!id) {
        draft->status = STORE_ERASED;
        return;
    }
    db_run(batch->db,
           "INSERT INTO drafts (number, player, board, lag_ms, saved_at, content, server) "
           "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
           "ON CONFLICT (number, player, server) "
           "DO UPDATE SET lag_ms = ?4, saved_at = ?5, content = ?6",
           DB_ARGS(db_int((int64_t)draft->draft), db_int(id),
                   db_text(draft->results[STORE_DAILY].board), db_int(draft->lag_ms),
                   db_int(draft->now), db_bytes(draft->run->bytes), db_int(batch->server)));
    draft->status = STORE_STORED;
}

bool drafts_has_orphans(Db *db) {
    return db_run(db, "SELECT 1 FROM drafts WHERE " SERVER_IS_DEAD " LIMIT 1", NULL);
}

static void add_submission(GArray *submissions, const DbQuery *draft) {
    AUTO(Blob) content = query_bytes(draft, 4);
    StoreSubmission submission = {.run = content ? run_new(content, NULL, NULL) : NULL,
                                  .live = true,
                                  .for_events = true,
                                  .lag_ms = (uint32_t)query_int(draft, 2),
                                  .now = query_int(draft, 3)};
    if (!submission.run) {
        g_warning("a saved live run cannot be read, and is dropped");
        return;
    }
    query_copy(draft, 0, &submission.key, sizeof submission.key);
    submission.fingerprint = fingerprints_take(submission.run, &submission.key);
    g_strlcpy(submission.results[STORE_DAILY].board, query_text(draft, 1), COURSE_NAME_SIZE);
    g_array_append_val(submissions, submission);
}

/* Moves the oldest orphans out of the table. True if there may be more. */
static bool take_orphans(Db *db, GArray *submissions) {
    AUTO_CLEAR(DbQuery) query = db_query(
        db,
        "SELECT (SELECT key FROM players WHERE id = player), board, lag_ms, saved_at, content, "
        "number, player, server FROM drafts WHERE " SERVER_IS_DEAD " ORDER BY saved_at LIMIT ?",
        DB_ARGS(db_int(RECOVERED_AT_ONCE)));
    int count = 0;
    for (; query_next(&query); count++) {
        add_submission(submissions, &query);
        db_run(db, "DELETE FROM drafts WHERE number = ? AND player = ? AND server = ?",
               DB_ARGS(db_int(query_int(&query, 5)), db_int(query_int(&query, 6)),
                       db_int(query_int(&query, 7))));
    }
    return count == RECOVERED_AT_ONCE;
}

/* Every server waits for this, so it must not cost round trips for each draft. */
static void submit_and_free(WriteBatch *batch, StoreSubmission *submissions, size_t count) {
    while (db_read_ahead(batch->db)) {
        for (size_t i = 0; i < count; i++) {
            batch_read_for_submission(batch->db, &submissions[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        batch_submit(batch, &submissions[i], (BoardBest[STORE_BOARDS]){0});
        run_unref(submissions[i].run);
        blob_unref(submissions[i].fingerprint);
    }
    batch_save_boards(batch);
}

void drafts_recover(WriteBatch *batch) {
    for (bool has_more = true; has_more;) {
        g_autoptr(GArray) submissions = g_array_new(false, false, sizeof(StoreSubmission));
        has_more = take_orphans(batch->db, submissions);
        submit_and_free(batch, (StoreSubmission *)submissions->data, submissions->len);
    }
}
