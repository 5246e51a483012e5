#include "store/drafts.h"

#include "store/fingerprints.h"
#include "store/players.h"
#include "store/servers.h"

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

static void recover_draft(WriteBatch *batch, const DbQuery *query) {
    AUTO(Blob) content = query_bytes(query, 4);
    AUTO(Run) run = content ? run_new(content, NULL, NULL) : NULL;
    if (!run) {
        g_warning("a saved live run cannot be read, and is dropped");
        return;
    }
    StoreSubmission submission = {.run = run,
                                  .live = true,
                                  .for_events = true,
                                  .lag_ms = (uint32_t)query_int(query, 2),
                                  .now = query_int(query, 3)};
    query_copy(query, 0, &submission.key, sizeof submission.key);
    AUTO(Blob) fingerprint = fingerprints_take(run, &submission.key);
    submission.fingerprint = fingerprint;
    g_strlcpy(submission.results[STORE_DAILY].board, query_text(query, 1), COURSE_NAME_SIZE);
    BoardBest bests[STORE_BOARDS] = {0};
    batch_submit(batch, &submission, bests);
}

bool drafts_has_orphans(Db *db) {
    return db_run(db, "SELECT 1 FROM drafts WHERE " SERVER_IS_DEAD " LIMIT 1", NULL);
}

void drafts_recover(WriteBatch *batch) {
    AUTO_CLEAR(DbQuery) query = db_query(
        batch->db,
        "SELECT (SELECT key FROM players WHERE id = player), board, lag_ms, saved_at, "
        "content, number, player, server FROM drafts WHERE " SERVER_IS_DEAD " ORDER BY saved_at",
        NULL);
    while (query_next(&query)) {
        recover_draft(batch, &query);
        db_run(batch->db, "DELETE FROM drafts WHERE number = ? AND player = ? AND server = ?",
               DB_ARGS(db_int(query_int(&query, 5)), db_int(query_int(&query, 6)),
                       db_int(query_int(&query, 7))));
    }
    batch_save_boards(batch);
}
