/* Keeps names apart when a new ICU changes which of them look alike. */
#include "store/moderation.h"
#include "store/tables/name_search.h"
#include "store/tables/players.h"

#include <string.h>

/* Frees a player's name by adding a number to it. */
static void add_number(Db *db, int64_t id, const char *old_name) {
    char name[NAME_SIZE];
    AUTO_CLEAR(NameForms) forms = {0};
    for (unsigned number = 2; !forms.folded || players_find_namesake(db, &forms, id); number++) {
        names_add_number(old_name, number, name);
        names_clear_forms(&forms);
        forms = names_forms(name);
    }
    players_set_name(db, id, name, &forms);
    db_run(db,
           "INSERT INTO acts (done_at, kind, player, old_name, actor, id) "
           "VALUES (?, ?, ?, ?, ?, " NEW_ACT_ID ")",
           DB_ARGS(db_int(g_get_real_time() / G_USEC_PER_SEC), db_int(ACT_RENAME), db_int(id),
                   db_text(old_name), db_int(ACTOR_SERVER)));
    g_message("%s is now called %s, as the name is too like another player's", old_name, name);
}

/* Of two names that have come to look alike, the earlier player's stays. The very same name can
 * only have been taken while this player's forms were stale, so this player had it first. */
static void store_new_forms(Db *db, int64_t id) {
    StorePlayer player = {0};
    players_by_id(db, id, &player);
    AUTO_CLEAR(NameForms) forms = names_forms(player.name);
    for (int64_t other_id; (other_id = players_find_namesake(db, &forms, id));) {
        StorePlayer other = {0};
        players_by_id(db, other_id, &other);
        if (other_id < id && strcmp(other.name, player.name) != 0) {
            add_number(db, id, player.name);
            return;
        }
        add_number(db, other_id, other.name);
    }
    players_set_name(db, id, player.name, &forms);
}

/* Also makes all search words anew. */
static GArray *find_stale_players(Db *db) {
    GArray *ids = g_array_new(false, false, sizeof(int64_t));
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT id, name, folded, coalesce(drawn, folded) FROM players ORDER BY id", NULL);
    while (query_next(&query)) {
        int64_t id = query_int(&query, 0);
        AUTO_CLEAR(NameForms) forms = names_forms(query_text(&query, 1));
        name_search_replace(db, id, query_text(&query, 1));
        if (strcmp(forms.folded, query_text(&query, 2)) != 0 ||
            strcmp(forms.drawn, query_text(&query, 3)) != 0) {
            g_array_append_val(ids, id);
        }
    }
    return ids;
}

void players_update_name_forms(Db *db) {
    AUTO_FREE char *version = names_forms_version();
    if (db_run(db, "SELECT 1 FROM name_forms WHERE version = ?", DB_ARGS(db_text(version)))) {
        return;
    }
    g_autoptr(GArray) stale = find_stale_players(db);
    /* A stale form must not stand in a new one's way. No name has a control character. */
    for (guint i = 0; i < stale->len; i++) {
        db_run(db, "UPDATE players SET folded = '\1' || id, drawn = NULL WHERE id = ?",
               DB_ARGS(db_int(g_array_index(stale, int64_t, i))));
    }
    for (guint i = 0; i < stale->len; i++) {
        store_new_forms(db, g_array_index(stale, int64_t, i));
    }
    db_run(db, "DELETE FROM name_forms", NULL);
    db_run(db, "INSERT INTO name_forms VALUES (?)", DB_ARGS(db_text(version)));
}
