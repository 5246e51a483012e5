#include "store/view.h"

#include "store/runs.h"
#include "store/schema.h"

StoreReader *view_open(const char *folder, Ranks *ranks, Error **error) {
    Db *db = schema_open_to_read(folder, error);
    if (!db) {
        return NULL;
    }
    StoreReader *reader = g_new(StoreReader, 1);
    *reader = (StoreReader){db, ranks ? ranks : ranks_new(), .owns_ranks = !ranks};
    return reader;
}

void store_reader_free(StoreReader *reader) {
    if (reader) {
        db_close(reader->db);
        ranks_free(reader->owns_ranks ? reader->ranks : NULL);
        g_free(reader);
    }
}

/* A row that is still to be ranked. Ladders cannot be loaded while a query is open. */
typedef struct {
    guint index;
    int64_t board;
    Rung rung;
} Unranked;

static void collect(Query *query, ViewFlags flags, GArray *rows, GArray *unranked) {
    while (query_next(query)) {
        StoreBoard board;
        Unranked entry = {rows->len,
                          boards_read(query, &board),
                          {(uint64_t)query_int(query, 5), query_int(query, 6)}};
        StoreRow row = {.mode = board.mode};
        g_strlcpy(row.board, board.name, COURSE_NAME_SIZE);
        bool hidden;
        if (!runs_describe(query->db, entry.rung.run, &row, &hidden) ||
            (hidden && !(flags & VIEW_HIDDEN))) {
            continue;
        }
        g_array_append_val(rows, row);
        if ((flags & VIEW_RANKED) &&
            boards_best(query->db, entry.board, query_int(query, 4)).run == entry.rung.run) {
            g_array_append_val(unranked, entry);
        }
    }
}

GArray *view_rows(StoreReader *reader, ViewFlags flags, const char *sql, const DbValue *args,
                  Error **error) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StoreRow));
    g_autoptr(GArray) unranked = g_array_new(false, false, sizeof(Unranked));
    Query query = db_query(reader->db, sql, args);
    collect(&query, flags, rows, unranked);
    query_end(&query);
    for (guint i = 0; i < unranked->len; i++) {
        const Unranked *entry = &g_array_index(unranked, Unranked, i);
        uint32_t total;
        boards_rank(reader->ranks, reader->db, entry->board, entry->rung,
                    &g_array_index(rows, StoreRow, entry->index).rank, &total);
    }
    return db_check(reader->db, error) ? TAKE(rows) : NULL;
}

GArray *view_run_rows(StoreReader *reader, ViewFlags flags, const uint8_t id[STORE_RUN_ID_SIZE],
                      Error **error) {
    RunKey run = runs_find(reader->db, id);
    g_autoptr(GArray) rows = view_rows(
        reader, flags,
        SELECT_ENTRIES "WHERE player = ? AND run = ? ORDER BY boards.name NOT GLOB 'daily:*'",
        DB_ARGS(db_int(run.player), db_int(run.number)), error);
    if (rows && rows->len == 0) {
        error_put(error, ERROR_NOT_FOUND, "there is no such run");
        return NULL;
    }
    return TAKE(rows);
}
