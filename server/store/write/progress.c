#include "store/write/progress.h"

bool progress_merge(Db *db, StoreProgress *progress) {
    AUTO_CLEAR(DbQuery) query = db_query(db, "SELECT look, daily_days FROM players WHERE key = ?",
                                         DB_ARGS(db_id(&progress->key)));
    if (!query_next(&query)) {
        return false;
    }
    PlayerProgress *merged = &progress->merged;
    uint8_t look = (uint8_t)query_int(&query, 0);
    size_t size = 0;
    const void *bytes = query_blob(&query, 1, &size);
    ByteReader reader = bytes_reader(bytes, size);
    DaySet days = day_set_read(&reader);
    bool has_new_days = day_set_merge(&days, &merged->days, DAY_SET_LAST_DAY);
    merged->days = days;
    merged->look = merged->sets_look ? merged->look : look;
    return has_new_days || merged->look != look;
}

/* It merges again, as another device may have written since the read. */
void progress_save(WriteBatch *batch, StoreProgress *progress) {
    Db *db = batch->db;
    if (!progress_merge(db, progress)) {
        return;
    }
    uint8_t bytes[DAY_SET_MAX_BYTES];
    ByteWriter writer = bytes_writer(bytes, sizeof bytes);
    day_set_write(&writer, &progress->merged.days);
    db_run(
        db, "UPDATE players SET look = ?, daily_days = ? WHERE key = ?",
        DB_ARGS(db_int(progress->merged.look), db_blob(bytes, writer.size), db_id(&progress->key)));
    if (db_run(db,
               "SELECT 1 FROM merged_players WHERE player = (SELECT id FROM players WHERE key = ?)",
               DB_ARGS(db_id(&progress->key)))) {
        changes_add_news(batch->changes,
                         &(StoreNews){STORE_NEWS_PROGRESS, .player.key = progress->key});
    }
}
