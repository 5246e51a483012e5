/* The queries of reader.h that are about boards. */
#include "base/date.h"
#include "base/macros.h"
#include "files/course_open.h"
#include "os/unicode.h"
#include "replay/course_spec.h"
#include "store/read/reader_private.h"
#include "store/tables/events.h"
#include "store/tables/name_search.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"

#include <string.h>

/* A page, as the ranking has it. */
typedef struct {
    RankKey own;
    uint32_t own_rank, offset, count;
    RankKey *rank_keys;
} RankPage;

uint32_t reader_page_offset(const StorePageQuery *query, uint32_t own_rank, uint32_t total) {
    if (!query->around) {
        return query->offset;
    }
    uint32_t last = total - MIN(total, query->limit);
    return own_rank ? MIN(own_rank - 1 - MIN(own_rank - 1, query->limit / 2), last) : last;
}

static uint32_t copy_rank_page(StoreReader *reader, int64_t board, const StorePageQuery *query,
                               RankPage *ranks) {
    const Ranking *ranking = reader_lock_ranking(reader, board);
    if (!ranking) {
        return 0;
    }
    uint32_t total = ranking_total(ranking);
    uint32_t limit = MIN(query->limit, total);
    ranks->own_rank = ranks->own.run ? ranking_rank(ranking, ranks->own) : 0;
    ranks->offset = reader_page_offset(query, ranks->own_rank, total);
    ranks->rank_keys = g_new(RankKey, limit);
    ranks->count = ranking_page(ranking, ranks->offset, limit, ranks->rank_keys);
    rank_cache_unlock(reader->ranks);
    return MAX(total, ranks->own_rank);
}

bool reader_fill_row(Db *db, const StoreBoard *board, int64_t run, uint32_t rank, StoreRow *row) {
    bool hidden;
    *row = (StoreRow){.mode = board->mode, .rank = rank};
    g_strlcpy(row->board, board->name, COURSE_NAME_SIZE);
    return runs_describe(db, run, row, &hidden) && !hidden;
}

bool store_page(StoreReader *reader, const StorePageQuery *query, StorePage *page, Error **error) {
    Db *db = reader->db;
    *page = (StorePage){.rows = g_array_new(false, false, sizeof(StoreRow))};
    StoreBoard board;
    int64_t id = boards_find(db, query->board, &board);
    if (!id) {
        return db_check(db, error);
    }
    RankPage ranks = {0};
    if (query->key) {
        StorePlayer player;
        ranks.own = boards_best(db, id, players_by_key(db, query->key, &player));
    }
    reader_catch_up(reader);
    page->total = copy_rank_page(reader, id, query, &ranks);

    db_begin_read(db);
    StoreRow row;
    while (db_read_ahead(db)) {
        for (uint32_t i = 0; i < ranks.count; i++) {
            reader_fill_row(db, &board, ranks.rank_keys[i].run, 0, &row);
        }
    }
    if (ranks.own_rank && reader_fill_row(db, &board, ranks.own.run, ranks.own_rank, &row)) {
        page->own = row;
    }
    for (uint32_t i = 0; i < ranks.count; i++) {
        if (reader_fill_row(db, &board, ranks.rank_keys[i].run, ranks.offset + i + 1, &row)) {
            g_array_append_val(page->rows, row);
        }
    }
    g_free(ranks.rank_keys);
    return db_finish(db, error);
}

void store_page_clear(StorePage *page) {
    RELEASE(page->rows, g_array_unref);
}

static int compare_ranks(const void *a, const void *b) {
    uint32_t first = ((const StoreRow *)a)->rank;
    uint32_t second = ((const StoreRow *)b)->rank;
    return (first > second) - (first < second);
}

GArray *store_search(StoreReader *reader, const char *board, const char *text, uint32_t limit,
                     Error **error) {
    Db *db = reader->db;
    db_begin_read(db);
    StoreBoard found = {0};
    int64_t id = boards_find(db, board, &found);
    g_autoptr(GArray) players = name_search_find(db, text, id, found.total, id ? limit : 0);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StoreRow));
    AUTO_FREE RankKey *bests = g_new0(RankKey, players->len);
    for (guint i = 0; i < players->len; i++) {
        RankKey best = boards_best(db, id, g_array_index(players, int64_t, i));
        StoreRow row;
        if (best.run && reader_fill_row(db, &found, best.run, 0, &row)) {
            bests[rows->len] = best;
            g_array_append_val(rows, row);
        }
    }
    db_end(db); /* no ranking can be loaded in a transaction */
    reader_catch_up(reader);
    for (guint i = 0; i < rows->len; i++) {
        reader_rank(reader, id, bests[i], &g_array_index(rows, StoreRow, i).rank, &(uint32_t){0});
    }
    g_array_sort(rows, compare_ranks);
    return db_check(db, error) ? TAKE(rows) : NULL;
}

GArray *store_search_players(StoreReader *reader, const char *text, uint32_t limit, Error **error) {
    g_autoptr(GArray) ids = name_search_find(reader->db, text, 0, 0, limit);
    g_autoptr(GArray) players = g_array_new(false, false, sizeof(StorePlayer));
    for (guint i = 0; i < ids->len; i++) {
        StorePlayer player;
        if (players_by_id(reader->db, g_array_index(ids, int64_t, i), &player)) {
            g_array_append_val(players, player);
        }
    }
    return db_check(reader->db, error) ? TAKE(players) : NULL;
}

GArray *store_boards(StoreReader *reader, uint32_t offset, uint32_t limit, Error **error) {
    g_autoptr(GArray) boards = g_array_new(false, false, sizeof(StoreBoard));
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db,
                 "SELECT " BOARD_COLUMNS " FROM boards WHERE total > 0 "
                 "AND NOT EXISTS (SELECT 1 FROM boards AS other WHERE other.course = boards.name "
                 "AND other.total > 0 AND (" OTHER_RECURS ")) "
                 "ORDER BY played_at DESC, id DESC LIMIT ? OFFSET ?",
                 DB_ARGS(db_int(limit), db_int(offset)));
    while (query_next(&query)) {
        StoreBoard board;
        boards_read(&query, &board);
        g_array_append_val(boards, board);
    }
    return db_check(reader->db, error) ? TAKE(boards) : NULL;
}

#define SELECT_SERVED "SELECT board FROM served_levels WHERE board > ? AND board < ? ORDER BY board"
#define SELECT_PLAYED "SELECT name FROM boards WHERE name > ? AND name < ? ORDER BY id DESC"

/* `sql` gives the names of the boards between two texts, the preferred one first. A level name of
 * "" stands for any. */
static bool find_level_name(Db *db, const char *sql, const CourseSpec *spec, StoreBoard *board) {
    AUTO_FREE char *start =
        g_strconcat("level:", spec->level_name, *spec->level_name ? "@" : "", NULL);
    AUTO_FREE char *end = g_strdup(start);
    end[strlen(end) - 1]++;
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, DB_ARGS(db_text(start), db_text(end)));
    while (query_next(&query)) {
        CourseSpec found;
        g_strlcpy(board->name, query_text(&query, 0), COURSE_NAME_SIZE);
        if (!spec->has_level_hash || (course_spec_parse(&found, board->name, unicode_fold, NULL) &&
                                      found.level_hash == spec->level_hash)) {
            return true;
        }
    }
    return false;
}

/* A link to a board outlives its map's name. */
static bool find_renamed_level(Db *db, const CourseSpec *spec, StoreBoard *board) {
    CourseSpec any_name = *spec;
    any_name.level_name[0] = '\0';
    return spec->has_level_hash && find_level_name(db, SELECT_SERVED, &any_name, board);
}

static bool find_course_name(const char *text, StoreBoard *board, Error **error) {
    AUTO(Course) course = course_open(text, NULL, NULL, error);
    if (course) {
        board->mode = course->sim.mode;
        g_strlcpy(board->name, course->id, COURSE_NAME_SIZE);
    }
    return course != NULL;
}

/* Until its first run, a secret course's mode is not told. */
static bool find_event_board(Db *db, const CourseSpec *spec, int32_t today, StoreBoard *board,
                             Error **error) {
    StoreEvent event;
    if (!events_find(db, spec->event_name, (int64_t)today * DATE_SECONDS_PER_DAY, &event, error)) {
        return false;
    }
    if (spec->event_course == 0 || spec->event_course > event.course_count) {
        return error_set(error, ERROR_NOT_FOUND,
                         "%s has %zu boards, of which the first is event:%s:1", event.name,
                         event.course_count, event.name);
    }
    const StoreEventCourse *course = &event.courses[spec->event_course - 1];
    CourseSpec played;
    bool is_told = !event.secret && course_spec_parse(&played, course->course, unicode_fold, NULL);
    board->mode = is_told ? played.mode : spec->mode;
    g_strlcpy(board->name, course->board, COURSE_NAME_SIZE);
    return true;
}

/* Sets the board's name and mode. */
static bool find_name(Db *db, const char *text, int32_t today, StoreBoard *board, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    if (spec.kind == SPEC_EVENT) {
        return find_event_board(db, &spec, today, board, error);
    }
    if (spec.kind == SPEC_DAILY) {
        board->mode = spec.mode;
        store_daily_board(board->name, spec.day == DAY_TODAY ? today : spec.day);
        return true;
    }
    if (spec.kind != SPEC_LEVEL) {
        return find_course_name(text, board, error);
    }
    board->mode = MODE_LEVEL;
    return find_level_name(db, SELECT_SERVED, &spec, board) ||
           find_course_name(text, board, NULL) ||
           find_level_name(db, SELECT_PLAYED, &spec, board) ||
           find_renamed_level(db, &spec, board) ||
           (db_check(db, error) &&
            error_set(error, ERROR_NOT_FOUND, "there is no board for level:%s", spec.level_name));
}

bool store_find_board(StoreReader *reader, const char *text, int32_t today, StoreBoard *board,
                      Error **error) {
    StoreBoard empty = {0};
    bool is_named = find_name(reader->db, text, today, &empty, error);
    if (is_named && !boards_find(reader->db, empty.name, board)) {
        *board = empty;
    }
    return db_check(reader->db, error) && is_named;
}

GArray *store_recent_records(StoreReader *reader, uint32_t limit, Error **error) {
    return reader_rows(reader, ROWS_RANKED,
                       SELECT_ENTRIES "WHERE entries.record AND NOT hidden AND " IS_NO_REPEAT(
                           OTHER_IS_DAILY) "ORDER BY run DESC LIMIT ?",
                       DB_ARGS(db_int(limit)), error);
}

GArray *store_previous_record(StoreReader *reader, const StoreRow *record, Error **error) {
    Db *db = reader->db;
    StoreBoard board;
    const DbValue *place = DB_ARGS(db_int(boards_find(db, record->board, &board)),
                                   db_int(runs_find(db, &record->run).number));
#define EARLIER "WHERE board = ?1 AND run < ?2 "
#define LAST_RECORD EARLIER "AND entries.record ORDER BY run DESC LIMIT 1"
    /* Behind a record that a moderator took away, the leader may never have been marked as one. */
    bool was_hidden = db_run(db, "SELECT hidden FROM entries " LAST_RECORD, place);
    return reader_rows(reader, ROWS_PLAIN,
                       was_hidden ? SELECT_ENTRIES EARLIER
                           "AND hidden = FALSE ORDER BY sort, run LIMIT 1"
                                  : SELECT_ENTRIES LAST_RECORD,
                       place, error);
}

bool store_each_daily(StoreReader *reader, StoreDailyVisitor *visit, void *data, Error **error) {
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db, "SELECT name, course FROM boards WHERE " IS_DAILY("name"), NULL);
    while (query_next(&query)) {
        visit(query_text(&query, 0), query_text(&query, 1), data);
    }
    return db_check(reader->db, error);
}
