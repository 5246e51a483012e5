#include "store/boards.h"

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

typedef struct {
    RankKey rank_key;
    uint32_t player;
} PlayerRankKey;

/* By order, a byte at a time. Ties stay as they were read, which is by run. */
static void sort_entries(GArray *entries) {
    PlayerRankKey *from = (void *)entries->data;
    AUTO_FREE PlayerRankKey *spare = g_new(PlayerRankKey, entries->len);
    PlayerRankKey *to = spare;
    uint64_t differing = 0;
    for (guint i = 0; i < entries->len; i++) {
        differing |= from[i].rank_key.order ^ from[0].rank_key.order;
    }
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((uint8_t)(differing >> shift) == 0) {
            continue;
        }
        guint starts[UINT8_MAX + 2] = {0};
        for (guint i = 0; i < entries->len; i++) {
            starts[(uint8_t)(from[i].rank_key.order >> shift) + 1]++;
        }
        for (size_t i = 1; i < COUNT_OF(starts); i++) {
            starts[i] += starts[i - 1];
        }
        for (guint i = 0; i < entries->len; i++) {
            to[starts[(uint8_t)(from[i].rank_key.order >> shift)]++] = from[i];
        }
        PlayerRankKey *sorted = to;
        to = from;
        from = sorted;
    }
    if (entries->len > 0 && from == spare) {
        memcpy(entries->data, spare, entries->len * sizeof *spare);
    }
}

/* Of sorted entries, each player's first. */
static Ranking *ranking_of_bests(const GArray *entries, uint32_t last_player) {
    AUTO_FREE uint8_t *seen = g_malloc0(last_player / 8 + 1);
    AUTO_FREE RankKey *bests = g_new(RankKey, entries->len);
    size_t count = 0;
    for (guint i = 0; i < entries->len; i++) {
        const PlayerRankKey *entry = &g_array_index(entries, PlayerRankKey, i);
        uint8_t bit = (uint8_t)(1U << entry->player % 8);
        if (!(seen[entry->player / 8] & bit)) {
            seen[entry->player / 8] |= bit;
            bests[count++] = entry->rank_key;
        }
    }
    return ranking_new(bests, count);
}

/* Adds the entries that follow the last one, and returns true if there may be more. */
static bool read_entries(Db *db, int64_t board, GArray *entries, uint32_t *last_player) {
    guint before = entries->len;
    int64_t after = before ? g_array_index(entries, PlayerRankKey, before - 1).rank_key.run : 0;
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT sort, run, player FROM entries WHERE board = ? AND hidden = FALSE "
                 "AND run > ? ORDER BY run LIMIT ?",
                 DB_ARGS(db_int(board), db_int(after), db_int(DB_ROWS_AT_ONCE)));
    while (query_next(&query)) {
        PlayerRankKey entry = {{(uint64_t)query_int(&query, 0), query_int(&query, 1)},
                               (uint32_t)query_int(&query, 2)};
        *last_player = MAX(*last_player, entry.player);
        g_array_append_val(entries, entry);
    }
    return entries->len - before == DB_ROWS_AT_ONCE;
}

Ranking *boards_load_ranking(Db *db, int64_t board) {
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(PlayerRankKey));
    uint32_t last_player = 0;
    db_begin_read(db);
    while (read_entries(db, board, entries, &last_player)) {
    }
    db_end(db);
    if (db->error) {
        return NULL;
    }
    sort_entries(entries);
    return ranking_of_bests(entries, last_player);
}
