#include "store/tables/name_search.h"

#include "names/names.h"
#include "store/tables/boards.h"

#include <string.h>

enum {
    /* A search goes through a board up to this size, and else through this many names. */
    SMALL_BOARD = 5000,
    MAX_NAMES = 50000,
    /* Of the names that the query finds, this many may turn out not to match, or to repeat. */
    MAX_MISSES = 5000
};

/* The last character of Unicode, which no name has. */
#define PAST_ANY_TEXT "\U0010FFFF"

/* players.folded finds the start of a plain name, so most new players add no row here. */
void name_search_add(Db *db, int64_t player, const char *name) {
    AUTO_FREE char *plain = names_search_form(name);
    for (const char *word = plain; word; word = names_next_word(word)) {
        if (word > plain || !g_str_is_ascii(name) || !g_ascii_isalnum(*name)) {
            db_run(db, "INSERT INTO name_words VALUES (?, ?)",
                   DB_ARGS(db_text(word), db_int(player)));
        }
    }
}

void name_search_remove(Db *db, int64_t player) {
    db_run(db, "DELETE FROM name_words WHERE player = ?", DB_ARGS(db_int(player)));
}

void name_search_replace(Db *db, int64_t player, const char *name) {
    name_search_remove(db, player);
    name_search_add(db, player, name);
}

static bool has_id(const GArray *ids, int64_t id) {
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, int64_t, i) == id) {
            return true;
        }
    }
    return false;
}

GArray *name_search_find(Db *db, const char *text, int64_t board, uint32_t total, uint32_t limit) {
    AUTO_FREE char *plain = names_search_form(text);
    AUTO_CLEAR(NameForms) forms = names_forms(plain);
    AUTO_FREE char *folded_end = g_strconcat(forms.folded, PAST_ANY_TEXT, NULL);
    AUTO_FREE char *plain_end = g_strconcat(plain, PAST_ANY_TEXT, NULL);
    const char *of_board =
        "SELECT id, name FROM entries CROSS JOIN players ON id = player WHERE board = ?6 AND "
        "hidden = FALSE AND (folded BETWEEN ?1 AND ?2 OR EXISTS (SELECT 1 FROM name_words "
        "WHERE name_words.player = id AND word BETWEEN ?3 AND ?4)) ORDER BY folded LIMIT ?7";
    const char *of_all =
        "SELECT id, name FROM (SELECT id, name, banned FROM players WHERE folded BETWEEN ?1 AND ?2 "
        "UNION ALL SELECT id, name, banned FROM name_words CROSS JOIN players ON id = player "
        "WHERE word BETWEEN ?3 AND ?4 LIMIT ?5) AS found WHERE NOT banned AND (?6 = 0 OR EXISTS "
        "(SELECT 1 FROM entries WHERE player = id AND board = ?6 AND " OWN_IS_SHOWN ")) LIMIT ?7";
    AUTO_CLEAR(DbQuery) query = db_query(
        db, board && total <= SMALL_BOARD ? of_board : of_all,
        DB_ARGS(db_text(forms.folded), db_text(folded_end), db_text(plain), db_text(plain_end),
                db_int(MAX_NAMES), db_int(board), db_int((int64_t)limit + MAX_MISSES)));
    GArray *ids = g_array_new(false, false, sizeof(int64_t));
    while (ids->len < limit && query_next(&query)) {
        int64_t id = query_int(&query, 0);
        if (!has_id(ids, id) && names_match_search(query_text(&query, 1), text)) {
            g_array_append_val(ids, id);
        }
    }
    return ids;
}
