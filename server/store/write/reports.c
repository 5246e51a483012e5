#include "store/reports.h"

#include "store/read/reader_private.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"
#include "store/write/batch.h"

static bool check_room(Db *db, int64_t reporter, Error **error) {
    if (db_run(db, "SELECT count(*) FROM reports WHERE reporter = ?", DB_ARGS(db_int(reporter))) >=
        REPORTS_MAX_OF_PLAYER) {
        return error_set(error, ERROR_REFUSED, "%d of your reports already await a moderator",
                         REPORTS_MAX_OF_PLAYER);
    }
    return db_run(db, "SELECT count(*) FROM reports", NULL) < REPORTS_MAX ||
           error_set(error, ERROR_REFUSED, "the moderators have too many reports; try another day");
}

bool batch_report(WriteBatch *batch, void *data, Error **error) {
    Db *db = batch->db;
    const StoreNewReport *new_report = data;
    const Report *report = &new_report->report;
    bool of_name = report->reason == REPORT_NAME;
    StorePlayer player;
    RunKey subject = of_name ? (RunKey){.player = players_by_name(db, report->name, &player)}
                             : runs_find(db, &report->run);
    if (!subject.player || subject.removed || players_is_banned(db, subject.player)) {
        return error_set(error, ERROR_NOT_FOUND, "there is no such %s", of_name ? "player" : "run");
    }
    int64_t reporter = players_by_key(db, &new_report->reporter, &player);
    if (!reporter || player.banned || reporter == subject.player) {
        return error_set(error, ERROR_REFUSED, "%s",
                         reporter == subject.player ? "you cannot report yourself"
                                                    : "connect again first");
    }
    if (db_run(db, "SELECT 1 FROM reports WHERE reporter = ? AND player = ? AND run = ?",
               DB_ARGS(db_int(reporter), db_int(subject.player), db_int(subject.number)))) {
        return true;
    }
    if (!check_room(db, reporter, error)) {
        return false;
    }
    db_run(db,
           "INSERT INTO reports (reporter, player, run, reason, made_at, id) "
           "VALUES (?, ?, ?, ?, ?, ?)",
           DB_ARGS(db_int(reporter), db_int(subject.player), db_int(subject.number),
                   db_int(report->reason), db_int(new_report->now),
                   db_int(db_new_id(db, "SELECT max(id) FROM reports"))));
    return true;
}

GArray *store_reports(StoreReader *reader, Error **error) {
    g_autoptr(GArray) reports = g_array_new(false, false, sizeof(StoreReport));
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db,
                 "SELECT reason, subject.name, hash, author.name, made_at FROM reports "
                 "JOIN players AS subject ON subject.id = reports.player "
                 "JOIN players AS author ON author.id = reporter "
                 "LEFT JOIN runs ON runs.id = run ORDER BY reports.id",
                 NULL);
    while (query_next(&query)) {
        StoreReport row = {.report.reason =
                               (ReportReason)query_enum(&query, 0, REPORT_REASON_COUNT),
                           .made_at = query_int(&query, 4)};
        g_strlcpy(row.report.name, query_text(&query, 1), sizeof row.report.name);
        query_copy(&query, 2, &row.report.run, sizeof row.report.run);
        g_strlcpy(row.reporter, query_text(&query, 3), sizeof row.reporter);
        g_array_append_val(reports, row);
    }
    return db_check(reader->db, error) ? TAKE(reports) : NULL;
}
