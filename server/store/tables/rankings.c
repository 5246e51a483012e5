/* Makes a board's ranking from its entries. */
#include "base/macros.h"
#include "store/tables/boards.h"

#include <string.h>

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
