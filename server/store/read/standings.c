/* Adds up points over boards. Nothing of it is stored, so a moderator's act shows at once, and the
 * game, the site and an export cannot disagree. */
#include "base/macros.h"
#include "store/read/reader_private.h"
#include "store/tables/events.h"
#include "store/tables/players.h"

enum {
    /* Only this many places of a board score, which bounds the work whatever its size. */
    EVENT_PLACES = 1000,
    DAILY_PLACES = 100
};

static uint32_t points_for(uint32_t place) {
    static const uint32_t top[] = {200, 170, 150, 135, 123, 113, 105, 99, 95, 92};
    return place <= COUNT_OF(top) ? top[place - 1] : 101 - MIN(place, 100);
}

/* One player's. */
typedef struct {
    int64_t player;
    uint32_t points, best_place;
    int64_t last_run;
    uint32_t places[EVENT_MAX_COURSES];
    int64_t runs[EVENT_MAX_COURSES];
} Tally;

typedef struct {
    StoreReader *reader;
    GArray *tallies;
    GHashTable *positions; /* by player: 1 more than the index of their tally */
} Tallying;

static Tally *tally_of(Tallying *tallying, int64_t player) {
    GArray *tallies = tallying->tallies;
    size_t position =
        GPOINTER_TO_SIZE(g_hash_table_lookup(tallying->positions, GSIZE_TO_POINTER(player)));
    if (position == 0) {
        g_array_append_vals(tallies, (&(Tally){player, .best_place = UINT32_MAX}), 1);
        position = tallies->len;
        g_hash_table_insert(tallying->positions, GSIZE_TO_POINTER(player),
                            GSIZE_TO_POINTER(position));
    }
    return &g_array_index(tallies, Tally, position - 1);
}

static int64_t find_player(Db *db, int64_t run) {
    return db_run(db, "SELECT player FROM runs WHERE id = ?", DB_ARGS(db_int(run)));
}

static void add_course(Tallying *tallying, const StoreEvent *event, size_t index) {
    StoreReader *reader = tallying->reader;
    StoreBoard board;
    int64_t id = boards_find(reader->db, event->courses[index].board, &board);
    const Ranking *ranking = id ? reader_lock_ranking(reader, id) : NULL;
    if (!ranking) {
        return;
    }
    RankKey keys[EVENT_PLACES];
    uint32_t count = ranking_page(
        ranking, 0, event->kind == EVENT_KIND_DAILY ? DAILY_PLACES : EVENT_PLACES, keys);
    rank_cache_unlock(reader->ranks);

    db_begin_read(reader->db);
    while (db_read_ahead(reader->db)) {
        for (uint32_t i = 0; i < count; i++) {
            find_player(reader->db, keys[i].run);
        }
    }
    for (uint32_t place = 1; place <= count; place++) {
        int64_t run = keys[place - 1].run;
        int64_t player = find_player(reader->db, run);
        if (player) { /* unless it has been erased since the ranking was read */
            Tally *tally = tally_of(tallying, player);
            tally->points += points_for(place);
            tally->best_place = MIN(tally->best_place, place);
            tally->last_run = MAX(tally->last_run, run);
            tally->places[index] = place;
            tally->runs[index] = run;
        }
    }
    db_end(reader->db);
}

/* Of equal points, the better single place leads, and then whoever had their results first. */
static int compare_tallies(const void *first, const void *second) {
    const Tally *a = first;
    const Tally *b = second;
    if (a->points != b->points) {
        return a->points > b->points ? -1 : 1;
    }
    if (a->best_place != b->best_place) {
        return a->best_place < b->best_place ? -1 : 1;
    }
    return (a->last_run > b->last_run) - (a->last_run < b->last_run);
}

/* Tallies by rank, or NULL. */
static GArray *tally_event(StoreReader *reader, const StoreEvent *event, Error **error) {
    bool is_season = event->kind == EVENT_KIND_SEASON;
    g_autoptr(GArray) parts = is_season ? store_season_parts(reader, event, 0, error) : NULL;
    if (is_season && !parts) {
        return NULL;
    }
    g_autoptr(GArray) tallies = g_array_new(false, false, sizeof(Tally));
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    Tallying tallying = {reader, tallies, positions};
    reader_catch_up(reader);
    for (guint i = 0; i < (is_season ? parts->len : 1); i++) {
        const StoreEvent *part = is_season ? &g_array_index(parts, StoreEvent, i) : event;
        for (size_t index = 0; index < part->course_count; index++) {
            add_course(&tallying, part, index);
        }
    }
    g_array_sort(tallies, compare_tallies);
    return db_check(reader->db, error) ? TAKE(tallies) : NULL;
}

static bool is_held(Db *db, const StoreEvent *event, const Tally *tally, uint32_t rank,
                    size_t index) {
    return tally->places[index] > 0 && MIN(rank, tally->places[index]) <= event->hold &&
           !db_run(db, "SELECT released FROM runs WHERE id = ?",
                   DB_ARGS(db_int(tally->runs[index])));
}

static bool find_result(Db *db, const StoreEvent *event, const Tally *tally, size_t index,
                        StoreRow *row) {
    StoreBoard board;
    return tally->places[index] > 0 && boards_find(db, event->courses[index].board, &board) &&
           reader_fill_row(db, &board, tally->runs[index], tally->places[index], row);
}

static StoreStanding describe(Db *db, const StoreEvent *event, const GArray *tallies,
                              uint32_t rank) {
    const Tally *tally = &g_array_index(tallies, Tally, rank - 1);
    StoreStanding standing = {rank, .points = tally->points};
    StorePlayer player = {0};
    players_by_id(db, tally->player, &player);
    g_strlcpy(standing.name, player.name, NAME_SIZE);
    for (size_t i = 0; i < event->course_count; i++) {
        StoreRow row;
        if (find_result(db, event, tally, i, &row)) {
            standing.results[i] = (StoreEventResult){tally->places[i],
                                                     points_for(tally->places[i]),
                                                     is_held(db, event, tally, rank, i),
                                                     row.run,
                                                     row.mode,
                                                     row.result.height_px,
                                                     row.result.ticks};
            standing.held |= standing.results[i].held;
        }
    }
    return standing;
}

static uint32_t rank_of(Db *db, const GArray *tallies, const PlayerKey *key) {
    StorePlayer found;
    int64_t player = key ? players_by_key(db, key, &found) : 0;
    for (guint i = 0; player && i < tallies->len; i++) {
        if (g_array_index(tallies, Tally, i).player == player) {
            return i + 1;
        }
    }
    return 0;
}

bool store_standings(StoreReader *reader, const StoreEvent *event, const StorePageQuery *query,
                     StoreStandings *standings, Error **error) {
    Db *db = reader->db;
    *standings = (StoreStandings){.rows = g_array_new(false, false, sizeof(StoreStanding))};
    g_autoptr(GArray) tallies = tally_event(reader, event, error);
    if (!tallies) {
        return false;
    }
    db_begin_read(db);
    standings->total = tallies->len;
    uint32_t own_rank = rank_of(db, tallies, query->key);
    if (own_rank) {
        standings->own = describe(db, event, tallies, own_rank);
    }
    uint32_t offset = reader_page_offset(query, own_rank, tallies->len);
    while (db_read_ahead(db)) {
        for (uint32_t i = offset; i < tallies->len && i - offset < query->limit; i++) {
            describe(db, event, tallies, i + 1);
        }
    }
    for (uint32_t i = offset; i < tallies->len && i - offset < query->limit; i++) {
        StoreStanding standing = describe(db, event, tallies, i + 1);
        g_array_append_val(standings->rows, standing);
    }
    return db_finish(db, error);
}

void store_standings_clear(StoreStandings *standings) {
    RELEASE(standings->rows, g_array_unref);
}

GArray *store_held_runs(StoreReader *reader, const StoreEvent *event, Error **error) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StoreRow));
    if (event->hold == 0) {
        return TAKE(rows);
    }
    g_autoptr(GArray) tallies = tally_event(reader, event, error);
    for (guint rank = 1; tallies && rank <= tallies->len; rank++) {
        const Tally *tally = &g_array_index(tallies, Tally, rank - 1);
        for (size_t i = 0; i < event->course_count; i++) {
            StoreRow row;
            if (is_held(reader->db, event, tally, rank, i) &&
                find_result(reader->db, event, tally, i, &row)) {
                g_array_append_val(rows, row);
            }
        }
    }
    return tallies && db_check(reader->db, error) ? TAKE(rows) : NULL;
}
