#include "store/reader_private.h"

#include "store/admin_reader.h"
#include "store/players.h"
#include "store/runs.h"
#include "store/schema.h"

StoreReader *reader_open(const char *folder, RankCache *ranks, Error **error) {
    Db *db = schema_open_to_read(folder, error);
    if (!db) {
        return NULL;
    }
    StoreReader *reader = g_new(StoreReader, 1);
    *reader = (StoreReader){db, ranks ? ranks : rank_cache_new(), .owns_ranks = !ranks};
    return reader;
}

void store_reader_free(StoreReader *reader) {
    if (reader) {
        db_close(reader->db);
        rank_cache_free(reader->owns_ranks ? reader->ranks : NULL);
        g_free(reader);
    }
}

/* A row that is still to be ranked. Rankings cannot be loaded while a query is open. */
typedef struct {
    guint index;
    int64_t board;
    RankKey rank_key;
} UnrankedRow;

static void collect_rows(DbQuery *query, RowFlags flags, GArray *rows, GArray *unranked) {
    while (query_next(query)) {
        StoreBoard board;
        UnrankedRow entry = {rows->len,
                             boards_read(query, &board),
                             {(uint64_t)query_int(query, 5), query_int(query, 6)}};
        StoreRow row = {.mode = board.mode};
        g_strlcpy(row.board, board.name, COURSE_NAME_SIZE);
        bool hidden;
        if (!runs_describe(query->db, entry.rank_key.run, &row, &hidden) ||
            (hidden && !(flags & ROWS_HIDDEN))) {
            continue;
        }
        g_array_append_val(rows, row);
        if ((flags & ROWS_RANKED) &&
            boards_best(query->db, entry.board, query_int(query, 4)).run == entry.rank_key.run) {
            g_array_append_val(unranked, entry);
        }
    }
}

GArray *reader_rows(StoreReader *reader, RowFlags flags, const char *sql, const DbValue *args,
                    Error **error) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StoreRow));
    g_autoptr(GArray) unranked = g_array_new(false, false, sizeof(UnrankedRow));
    DbQuery query = db_query(reader->db, sql, args);
    collect_rows(&query, flags, rows, unranked);
    query_end(&query);
    for (guint i = 0; i < unranked->len; i++) {
        const UnrankedRow *entry = &g_array_index(unranked, UnrankedRow, i);
        uint32_t total;
        boards_rank(reader->ranks, reader->db, entry->board, entry->rank_key,
                    &g_array_index(rows, StoreRow, entry->index).rank, &total);
    }
    return db_check(reader->db, error) ? TAKE(rows) : NULL;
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
    db_run(db, "BEGIN", NULL);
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
                       "AND " IS_NO_REPEAT(OTHER_RECURS) "ORDER BY run DESC LIMIT ?, ?",
                       DB_ARGS(db_id(key), db_int(offset), db_int(limit)), error);
}

GArray *store_progress(StoreReader *reader, const PlayerKey *key, const char *board, uint32_t limit,
                       Error **error) {
    return reader_rows(reader, ROWS_PLAIN,
                       "SELECT * FROM (" SELECT_ENTRIES OF_KEY
                       "AND boards.name = ? AND NOT hidden ORDER BY run DESC LIMIT ?) ORDER BY run",
                       DB_ARGS(db_id(key), db_text(board), db_int(limit)), error);
}
