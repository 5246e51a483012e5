/* The server's front page. */
#include "store/event_reader.h"
#include "web/pages/page.h"

enum {
    LEADERS = 5,
    RECORDS = 10,
    EVENTS = 3,
    LEVELS = 24,
    MIN_SHOWCASE_TICKS = 10 * SIM_TICKS_PER_SECOND,
    MAX_SHOWCASE_TICKS = 15 * 60 * SIM_TICKS_PER_SECOND /* every visitor downloads it */
};

/* A board with its first few rows. */
static json_t *leaders_to_json(const PageRequest *request, const char *course, Error **error) {
    StoreBoard board;
    AUTO_CLEAR(StorePage) found = {0};
    StorePageQuery query = {.board = board.name, .limit = LEADERS};
    if (!page_find_board(request, course, &board, error) ||
        !store_page(request->reader, &query, &found, error)) {
        return NULL;
    }
    return json_pack("{s:o, s:o}", "board", board_to_json(request, &board), "entries",
                     rows_to_json(found.rows, 0, LEADERS, NULL));
}

/* Leaves out a secret map, and one that the store has dropped and the catalog is about to. */
static json_t *levels_to_json(const PageRequest *request) {
    json_t *list = json_array();
    const CatalogLevel *level;
    for (size_t i = 0; i < LEVELS && (level = catalog_at(request->sources->catalog, i)); i++) {
        StoreBoard board;
        if (page_find_board(request, level->course->id, &board, NULL)) {
            json_array_append_new(list, board_to_json(request, &board));
        }
    }
    return list;
}

/* Null if there is none, or its map is left out or still secret. */
static json_t *featured_to_json(const PageRequest *request) {
    const char *text = request->sources->policy->featured;
    AUTO(Course) course = *text ? catalog_open(request->sources->catalog, text, NULL) : NULL;
    json_t *leaders = course ? leaders_to_json(request, course->id, NULL) : NULL;
    return leaders ? leaders : json_null();
}

/* The first of some rows that is worth showing, with its board; or NULL. */
static json_t *find_showcase(const json_t *rows, json_t *board) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_int_t ticks = json_integer_value(json_object_get(row, "ticks"));
        if (ticks >= MIN_SHOWCASE_TICKS && ticks <= MAX_SHOWCASE_TICKS) {
            json_t *found = json_copy(row);
            if (board) {
                json_object_set(found, "board", board);
            }
            return found;
        }
    }
    return NULL;
}

/* One of the runs that the page lists. With null, the page shows a bot's. */
static json_t *showcase_to_json(const json_t *page) {
    static const char *const panels[] = {"today", "week", "featured"};
    json_t *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(panels) && !found; i++) {
        const json_t *panel = json_object_get(page, panels[i]);
        found = find_showcase(json_object_get(panel, "entries"), json_object_get(panel, "board"));
    }
    found = found ? found : find_showcase(json_object_get(page, "records"), NULL);
    return found ? found : json_null();
}

json_t *page_home(const PageRequest *request, Error **error) {
    AUTO(json_t) page = page_live(request, error);
    json_object_update_new(page,
                           json_pack("{s:s, s:s, s:s}", "name", request->sources->policy->name,
                                     "version", GHOSTCLIMB_VERSION, "join", request->join));
    json_object_set_new(page, "motd", json_string(request->sources->policy->motd));
    json_object_set_new(page, "download", json_string(request->sources->options->download_url));
    json_object_set_new(page, "featured", featured_to_json(request));
    bool ok =
        json_object_set_new(page, "today", leaders_to_json(request, "daily", error)) == 0 &&
        json_object_set_new(page, "week", leaders_to_json(request, "event:week:1", error)) == 0 &&
        json_object_set_new(page, "events", current_events_to_json(request, EVENTS, error)) == 0;
    json_object_set_new(page, "levels", levels_to_json(request));
    g_autoptr(GArray) records = ok ? store_recent_records(request->reader, RECORDS, error) : NULL;
    json_object_set_new(page, "records",
                        records ? rows_to_json(records, 0, RECORDS, request) : NULL);
    json_object_set_new(page, "showcase", showcase_to_json(page));
    return records ? TAKE(page) : NULL;
}
