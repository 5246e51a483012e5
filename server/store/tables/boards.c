#include "store/tables/boards.h"

#include "base/date.h"
#include "base/macros.h"
#include "files/course_open.h"

#include <string.h>

const char *store_daily_board(char name[COURSE_NAME_SIZE], int32_t day) {
    char date[DATE_TEXT_SIZE];
    g_snprintf(name, COURSE_NAME_SIZE, "daily:%s", date_format(date, day));
    return name;
}

int64_t boards_read(const DbQuery *query, StoreBoard *board) {
    *board = (StoreBoard){.mode = (SimMode)query_enum(query, 2, MODE_COUNT),
                          .total = (uint32_t)query_int(query, 3)};
    g_strlcpy(board->name, query_text(query, 1), COURSE_NAME_SIZE);
    return query_int(query, 0);
}

int64_t boards_new_id(Db *db) {
    return db_new_id(db, "SELECT max(id) FROM boards");
}

int64_t boards_find(Db *db, const char *name, StoreBoard *board) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT " BOARD_COLUMNS " FROM boards WHERE name = ?", DB_ARGS(db_text(name)));
    return query_next(&query) ? boards_read(&query, board) : 0;
}

RankKey boards_best(Db *db, int64_t board, int64_t player) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT sort, run FROM entries WHERE player = ? AND board = ? "
                 "AND " OWN_IS_SHOWN "ORDER BY sort, run LIMIT 1",
                 DB_ARGS(db_int(player), db_int(board)));
    if (!query_next(&query)) {
        return (RankKey){0};
    }
    return (RankKey){(uint64_t)query_int(&query, 0), query_int(&query, 1)};
}

GArray *boards_list_bests(Db *db, int64_t player) {
    GArray *changes = g_array_new(false, false, sizeof(RankChange));
    AUTO_CLEAR(DbQuery) query = db_query(db, "SELECT DISTINCT board FROM entries WHERE player = ?",
                                         DB_ARGS(db_int(player)));
    while (query_next(&query)) {
        RankChange change = {.board = query_int(&query, 0)};
        change.from = boards_best(db, change.board, player);
        g_array_append_val(changes, change);
    }
    return changes;
}

/* A map that is served under a new name, and no longer under its old one, takes its board and its
 * events along. An event that names the same boxes twice is left as it is. */
static void follow_renamed_map(Db *db, const char *board) {
    static const char *const steps[] = {
        "UPDATE boards SET name = ?1, course = ?1 "
        "WHERE id = (SELECT max(id) FROM boards WHERE name > 'level:' AND name < 'level;' "
        "AND name LIKE ?2 AND name NOT IN (SELECT board FROM served_levels)) "
        "AND NOT EXISTS (SELECT 1 FROM boards WHERE name = ?1)",

        "UPDATE event_courses SET course = ?1 "
        "WHERE course LIKE ?2 AND course NOT IN (SELECT board FROM served_levels) "
        "AND (SELECT count(*) FROM event_courses AS twin "
        "WHERE twin.event = event_courses.event AND twin.course LIKE ?2) = 1",

        ("UPDATE boards SET course = ?1 WHERE course LIKE ?2 "
         "AND name IN (SELECT board FROM event_courses WHERE course = ?1)")};
    AUTO_FREE char *same_boxes = g_strconcat("%", strrchr(board, '@'), NULL);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        db_run(db, steps[i], DB_ARGS(db_text(board), db_text(same_boxes)));
    }
}

static bool is_new_map(Db *db, const char *board) {
    AUTO(Course) built_in = course_open(board, NULL, NULL, NULL);
    return !built_in &&
           !db_run(db, "SELECT 1 FROM served_levels WHERE board = ?", DB_ARGS(db_text(board)));
}

void boards_set_served_levels(Db *db, char *const *boards) {
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (char *const *board = boards; *board; board++) {
        if (is_new_map(db, *board)) {
            g_ptr_array_add(fresh, *board);
        }
    }
    db_run(db, "DELETE FROM served_levels", NULL);
    for (; *boards; boards++) {
        db_run(db, "INSERT INTO served_levels VALUES (?)", DB_ARGS(db_text(*boards)));
    }
    for (guint i = 0; i < fresh->len; i++) {
        follow_renamed_map(db, fresh->pdata[i]);
    }
}
