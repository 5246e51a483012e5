#include "store/read/reader_private.h"

#include "store/admin_reader.h"
#include "store/schema/schema.h"
#include "store/sync/start_cache.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"

StoreReader *reader_open(const char *folder, const char *url, RankCache *ranks, Error **error) {
    Db *db = url ? schema_read_postgres(url, error) : schema_read_sqlite(folder, error);
    if (!db) {
        return NULL;
    }
    StoreReader *reader = g_new(StoreReader, 1);
    *reader = (StoreReader){db, url ? NULL : g_strdup(folder), ranks ? ranks : rank_cache_new(),
                            .owns_ranks = !ranks};
    return reader;
}

void store_reader_free(StoreReader *reader) {
    if (reader) {
        db_close(reader->db);
        rank_cache_free(reader->owns_ranks ? reader->ranks : NULL);
        g_free(reader->folder);
        g_free(reader);
    }
}

bool store_reader_check(StoreReader *reader, Error **error) {
    AUTO(Error) cause = NULL;
    db_check(reader->db, &cause);
    if (!reader->db->has_failed) {
        return true;
    }
    reader->db->has_failed = false;
    if (error && *error && (*error)->code == ERROR_IO) {
        return false;
    }
    if (error) {
        error_clear(error);
    }
    return error_set(error, ERROR_IO, "%s", cause ? cause->message : "the database cannot be read");
}

void reader_catch_up(StoreReader *reader) {
    if (reader->log) {
        change_log_follow(reader->log, reader->db);
    }
}

static Ranking *load_ranking(int64_t board, void *data) {
    const StoreReader *reader = data;
    Ranking *saved =
        reader->folder ? start_cache_load_ranking(reader->db, reader->folder, board) : NULL;
    return saved ? saved : boards_load_ranking(reader->db, board);
}

const Ranking *reader_lock_ranking(StoreReader *reader, int64_t board) {
    return rank_cache_lock(reader->ranks, board, reader->db ? load_ranking : NULL, reader);
}

bool reader_rank(StoreReader *reader, int64_t board, RankKey rank_key, uint32_t *rank,
                 uint32_t *total) {
    const Ranking *ranking = reader_lock_ranking(reader, board);
    if (!ranking) {
        return false;
    }
    *rank = rank_key.run ? ranking_rank(ranking, rank_key) : 0;
    /* The key may be committed, and not yet on the ranking. */
    *total = MAX(ranking_total(ranking), *rank);
    rank_cache_unlock(reader->ranks);
    return true;
}

typedef struct {
    int64_t board, player;
    RankKey rank_key;
    StoreRow row;
    bool is_shown, is_ranked;
} Entry;

static GArray *read_entries(Db *db, const char *sql, const DbValue *args) {
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, args);
    while (query_next(&query)) {
        StoreBoard board;
        Entry entry = {.board = boards_read(&query, &board),
                       .player = query_int(&query, 4),
                       .rank_key = {(uint64_t)query_int(&query, 5), query_int(&query, 6)}};
        entry.row.mode = board.mode;
        g_strlcpy(entry.row.board, board.name, COURSE_NAME_SIZE);
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void describe_entries(Db *db, RowFlags flags, GArray *entries) {
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        bool hidden;
        entry->is_shown = runs_describe(db, entry->rank_key.run, &entry->row, &hidden) &&
                          (!hidden || (flags & ROWS_HIDDEN));
        entry->is_ranked = (flags & ROWS_RANKED) &&
                           boards_best(db, entry->board, entry->player).run == entry->rank_key.run;
    }
}

GArray *reader_rows(StoreReader *reader, RowFlags flags, const char *sql, const DbValue *args,
                    Error **error) {
    Db *db = reader->db;
    db_begin_read(db);
    g_autoptr(GArray) entries = read_entries(db, sql, args);
    while (db_read_ahead(db)) {
        describe_entries(db, flags, entries);
    }
    describe_entries(db, flags, entries);
    db_end(db); /* no ranking can be loaded in a transaction */
    if (flags & ROWS_RANKED) {
        reader_catch_up(reader);
    }
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StoreRow));
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->is_ranked) {
            reader_rank(reader, entry->board, entry->rank_key, &entry->row.rank, &(uint32_t){0});
        }
        g_array_append_vals(rows, &entry->row, entry->is_shown);
    }
    return db_check(db, error) ? TAKE(rows) : NULL;
}

static GArray *run_rows(StoreReader *reader, RowFlags flags, const RunId *id, Error **error) {
    RunKey run = runs_find(reader->db, id);
    g_autoptr(GArray) rows = reader_rows(reader, flags,
                                         SELECT_ENTRIES "WHERE player = ? AND run = ? "
                                                        "ORDER BY " BOARDS_OF_RUN,
                                         DB_ARGS(db_int(run.player), db_int(run.number)), error);
    if (rows && rows->len == 0) {
        error_put(error, ERROR_NOT_FOUND, "there is no such run; it may have been removed");
        return NULL;
    }
    return TAKE(rows);
}

Run *store_ghost(StoreReader *reader, const RunId *id, Error **error) {
    Db *db = reader->db;
    db_begin_read(db);
    RunKey key = runs_find(db, id);
    bool hidden = key.removed || players_is_banned(db, key.player);
    Run *run = runs_load(db, hidden ? 0 : key.number, error);
    db_finish(db, NULL);
    return run;
}

Run *store_any_ghost(StoreReader *reader, const RunId *id, Error **error) {
    return runs_load(reader->db, runs_find(reader->db, id).number, error);
}

GArray *store_run_rows(StoreReader *reader, const RunId *id, Error **error) {
    return run_rows(reader, ROWS_RANKED, id, error);
}

GArray *store_all_run_rows(StoreReader *reader, const RunId *id, Error **error) {
    return run_rows(reader, ROWS_RANKED | ROWS_HIDDEN, id, error);
}

bool store_player(StoreReader *reader, const char *name, StorePlayer *player, Error **error) {
    bool found = players_by_name(reader->db, name, player) && !player->banned;
    return db_check(reader->db, error) &&
           (found || error_set(error, ERROR_NOT_FOUND, "there is no such player"));
}

#define OF_KEY "WHERE player = (SELECT id FROM players WHERE key = ?) "

GArray *store_bests(StoreReader *reader, const PlayerKey *key, uint32_t offset, uint32_t limit,
                    Error **error) {
    return reader_rows(reader, ROWS_RANKED,
                       SELECT_ENTRIES OF_KEY
                       "AND " IS_BEST
                       "AND " IS_NO_REPEAT(OTHER_RECURS) "ORDER BY run DESC LIMIT ? OFFSET ?",
                       DB_ARGS(db_id(key), db_int(limit), db_int(offset)), error);
}

GArray *store_progress(StoreReader *reader, const PlayerKey *key, const char *board, uint32_t limit,
                       Error **error) {
    return reader_rows(reader, ROWS_PLAIN,
                       "SELECT * FROM (" SELECT_ENTRIES OF_KEY
                       "AND boards.name = ? AND " OWN_IS_SHOWN "ORDER BY run DESC LIMIT ?) "
                       "AS latest ORDER BY run",
                       DB_ARGS(db_id(key), db_text(board), db_int(limit)), error);
}
