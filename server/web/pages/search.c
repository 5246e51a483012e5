/* Finds players and boards by what a visitor types. */
#include "web/pages/page.h"

enum {
    MAX_PLAYERS = 50
};

char *page_search_text(const PageRequest *request, Error **error) {
    const char *text = request_url_text(request->url, "q");
    return g_utf8_strlen(text, -1) > NAME_SIZE
               ? error_null(error, ERROR_MALFORMED, "no name is as long as that search")
               : g_strstrip(g_strdup(text));
}

static json_t *find_boards(const PageRequest *request, const char *text) {
    json_t *list = json_array();
    StoreBoard board;
    if (page_find_board(request, text, &board, NULL)) {
        json_array_append_new(list, board_to_json(request, &board));
    }
    return list;
}

json_t *page_search(const PageRequest *request, Error **error) {
    AUTO_FREE char *text = page_search_text(request, error);
    g_autoptr(GArray) players =
        text ? store_search_players(request->reader, text, *text ? MAX_PLAYERS + 1 : 0, error)
             : NULL;
    if (!players) {
        return NULL;
    }
    json_t *list = json_array();
    for (guint i = 0; i < MIN(players->len, MAX_PLAYERS); i++) {
        const StorePlayer *player = &g_array_index(players, StorePlayer, i);
        json_array_append_new(list, json_pack("{s:s, s:I}", "name", player->name, "joined_at",
                                              (json_int_t)player->joined_at));
    }
    return json_pack("{s:s, s:o, s:o, s:b}", "q", text, "boards", find_boards(request, text),
                     "players", list, "truncated", players->len > MAX_PLAYERS);
}
