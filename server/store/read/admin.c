#include "store/admin_reader.h"

#include "os/file.h"
#include "store/read/reader_private.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"
#include "store/tables/servers.h"

#include <sodium.h>
#include <string.h>

StoreReader *store_reader_open(const char *folder, const char *url, Error **error) {
    if (sodium_init() < 0) {
        return error_null(error, ERROR_IO, "cannot start libsodium");
    }
    return reader_open(folder, url && *url ? url : NULL, NULL, error);
}

bool store_is_in_use(const char *folder) {
    return file_lock_is_held(folder);
}

bool store_totals(StoreReader *reader, StoreTotals *totals, Error **error) {
    Db *db = reader->db;
    db_begin_read(db);
    totals->players = db_run(db, "SELECT count(*) FROM players", NULL);
    totals->banned_players = db_run(db, "SELECT count(*) FROM players WHERE banned", NULL);
    totals->runs = db_run(db, "SELECT count(*) FROM runs", NULL);
    totals->removed_runs = db_run(db, "SELECT count(*) FROM runs WHERE removed", NULL);
    totals->boards = db_run(db, "SELECT count(*) FROM boards WHERE total > 0", NULL);
    totals->drafts = db_run(db, "SELECT count(*) FROM drafts", NULL);
    totals->servers = db->is_shared ? servers_count_running(db) : 0;
    totals->bytes = db_count_bytes(db);
    totals->schema_version = db_run(
        db, db->is_shared ? "SELECT version FROM schema_version" : "PRAGMA user_version", NULL);
    return db_finish(db, error);
}

GArray *store_acts(StoreReader *reader, uint32_t limit, Error **error) {
    g_autoptr(GArray) acts = g_array_new(false, false, sizeof(StoreLoggedAct));
    AUTO_CLEAR(DbQuery) query = db_query(
        reader->db,
        "SELECT done_at, kind, players.name, run, old_name, actor, doer.name, reason, ends_at FROM "
        "(SELECT * FROM acts ORDER BY id DESC LIMIT ?) AS last "
        "LEFT JOIN players ON players.id = player "
        "LEFT JOIN players AS doer ON doer.id = last.moderator ORDER BY last.id",
        DB_ARGS(db_int(limit)));
    while (query_next(&query)) {
        StoreLoggedAct act = {.done_at = query_int(&query, 0),
                              .kind = (StoreActKind)query_enum(&query, 1, ACT_COUNT),
                              .actor = (StoreActor)query_enum(&query, 5, ACTOR_COUNT),
                              .ends_at = query_int(&query, 8)};
        g_strlcpy(act.moderator, query_text(&query, 6), NAME_SIZE);
        g_strlcpy(act.reason, query_text(&query, 7), BAN_REASON_SIZE);
        g_strlcpy(act.player, query_text(&query, 2), NAME_SIZE);
        query_copy(&query, 3, &act.run, sizeof act.run);
        g_strlcpy(act.old_name, query_text(&query, 4), NAME_SIZE);
        g_array_append_val(acts, act);
    }
    return db_check(reader->db, error) ? TAKE(acts) : NULL;
}

bool store_player_details(StoreReader *reader, const char *name, StorePlayerDetails *details,
                          Error **error) {
    Db *db = reader->db;
    int64_t player = players_by_name(db, name, &details->player);
    if (!player) {
        return db_check(db, error) &&
               error_set(error, ERROR_NOT_FOUND, "there is no player called %s", name);
    }
    const DbValue *id = DB_ARGS(db_int(player));
    details->runs = db_run(db, "SELECT count(DISTINCT run) FROM entries WHERE player = ?", id);
    players_list_devices(db, player, &details->devices);
    g_autoptr(GArray) merges = g_array_new(false, false, sizeof(StoreMerge));
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT name, merged_at FROM merged_players WHERE player = ? ORDER BY merged_at", id);
    while (query_next(&query)) {
        StoreMerge merge = {.merged_at = query_int(&query, 1)};
        g_strlcpy(merge.name, query_text(&query, 0), NAME_SIZE);
        g_array_append_val(merges, merge);
    }
    details->merges = db_check(db, error) ? TAKE(merges) : NULL;
    return details->merges != NULL;
}

/* `sql` gives a run's id, player, removed and released. */
static bool read_details(Db *db, const char *sql, const DbValue *args, StoreRunDetails *details,
                         Error **error) {
    store_run_details_clear(details);
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, args);
    if (!query_next(&query)) {
        return db_check(db, error) && error_set(error, ERROR_NOT_FOUND, "there is no such run");
    }
    bool hidden;
    details->number = query_int(&query, 0);
    details->removed = query_int(&query, 2);
    details->released = query_int(&query, 3);
    players_by_id(db, query_int(&query, 1), &details->player);
    runs_describe(db, details->number, &details->row, &hidden);
    if (!db_check(db, error)) {
        return false;
    }
    details->run = runs_load(db, details->number, &details->fault);
    details->has_right_id =
        details->run && runs_has_id(db, details->player.number, details->run, &details->row.run);
    return db_check(db, error);
}

bool store_run_details(StoreReader *reader, const RunId *id, StoreRunDetails *details,
                       Error **error) {
    *details = (StoreRunDetails){0};
    return read_details(reader->db, "SELECT id, player, removed, released FROM runs WHERE id = ?",
                        DB_ARGS(db_int(runs_find(reader->db, id).number)), details, error);
}

bool store_next_run_details(StoreReader *reader, StoreRunDetails *details, Error **error) {
    return read_details(
        reader->db,
        "SELECT id, player, removed, released FROM runs WHERE id > ? ORDER BY id LIMIT 1",
        DB_ARGS(db_int(details->number)), details, error);
}

void store_run_details_clear(StoreRunDetails *details) {
    RELEASE(details->run, run_unref);
    error_clear(&details->fault);
    *details = (StoreRunDetails){0};
}

GArray *store_neighbours(StoreReader *reader, const RunId *id, uint32_t limit, Error **error) {
    RunKey run = runs_find(reader->db, id);
    return reader_rows(
        reader, ROWS_HIDDEN,
        "WITH own AS (SELECT * FROM entries WHERE player = ?1 AND run = ?2) " SELECT_ENTRIES
        "WHERE board IN (SELECT board FROM own) AND player != ?1 "
        "ORDER BY abs(sort - (SELECT min(sort) FROM own)), run LIMIT ?3",
        DB_ARGS(db_int(run.player), db_int(run.number), db_int(limit)), error);
}

bool store_check_entries(StoreReader *reader, const StoreRunDetails *details, Error **error) {
    const RunContent *content = &details->run->content;
    uint64_t order = result_order(&content->claim, content->course.mode);
    /* A run that has been erased since gives no row, and no fault. */
    bool is_wrong =
        db_run(reader->db,
               "SELECT (SELECT count(*) = 0 OR count(*) FILTER (WHERE sort != ?1 OR tag != ?3) > 0 "
               "FROM entries WHERE player = runs.player AND run = runs.id) FROM runs WHERE id = ?2",
               DB_ARGS(db_int((int64_t)order), db_int(details->number),
                       db_int(runs_tag(&details->row.run))));
    return db_check(reader->db, error) &&
           (!is_wrong || error_set(error, ERROR_DAMAGED, "it is not ranked by its result"));
}

#define REFERENCE(table, column, target)                                                           \
    {                                                                                              \
        table, target,                                                                             \
            "SELECT 1 FROM " table " AS source WHERE source." column                               \
            " IS NOT NULL AND NOT EXISTS "                                                         \
            "(SELECT 1 FROM " target " WHERE " target ".id = source." column ") LIMIT 1"           \
    }

static bool check_references(Db *db, Error **error) {
    static const struct {
        const char *table, *target, *sql;
    } references[] = {
        REFERENCE("runs", "player", "players"),
        REFERENCE("runs", "level", "levels"),
        REFERENCE("entries", "player", "players"),
        REFERENCE("entries", "board", "boards"),
        REFERENCE("entries", "run", "runs"),
        REFERENCE("fingerprints", "run", "runs"),
        REFERENCE("drafts", "player", "players"),
        REFERENCE("devices", "player", "players"),
        REFERENCE("codes", "player", "players"),
        REFERENCE("merged_players", "player", "players"),
        REFERENCE("name_words", "player", "players"),
        REFERENCE("event_courses", "event", "events"),
        REFERENCE("acts", "player", "players"),
        REFERENCE("acts", "moderator", "players"),
        REFERENCE("reports", "player", "players"),
        REFERENCE("reports", "reporter", "players"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        if (db_run(db, references[i].sql, NULL)) {
            return error_set(error, ERROR_DAMAGED, "a row of %s refers to a missing row of %s",
                             references[i].table, references[i].target);
        }
    }
    return db_check(db, error);
}

static bool check_file(Db *db, Error **error) {
    AUTO_CLEAR(DbQuery) pages = db_query(db, "PRAGMA integrity_check(1)", NULL);
    return !query_next(&pages) || strcmp(query_text(&pages, 0), "ok") == 0 ||
           error_set(error, ERROR_DAMAGED, "%s", query_text(&pages, 0));
}

bool store_check(StoreReader *reader, Error **error) {
    return (reader->db->is_shared || check_file(reader->db, error)) &&
           check_references(reader->db, error);
}
