/* What is going on at the server now. */
#include "store/event_reader.h"
#include "web/page.h"

enum {
    LEADERS = 5,
    RECORDS = 10,
    EVENTS = 3,
    LEVELS = 24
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

static json_t *levels_to_json(const PageRequest *request, Error **error) {
    g_auto(GStrv) secrets = store_secret_courses(request->reader, request->now, error);
    if (!secrets) {
        return NULL;
    }
    AUTO(json_t) list = json_array();
    const CatalogLevel *level;
    for (size_t i = 0; i < LEVELS && (level = catalog_at(request->sources->catalog, i)); i++) {
        if (!level->built_in && g_strv_contains((const char *const *)secrets, level->course->id)) {
            continue;
        }
        StoreBoard board;
        if (!page_find_board(request, level->course->id, &board, error)) {
            return NULL;
        }
        json_array_append_new(list, board_to_json(request, &board));
    }
    return TAKE(list);
}

static json_t *climbers_to_json(const PageRequest *request) {
    ServerStatus status = monitor_status(request->sources->monitor);
    json_t *list = json_array();
    for (size_t i = 0; i < status.climber_count; i++) {
        const Climber *climber = &status.climbers[i];
        json_array_append_new(list, json_pack("{s:s, s:o, s:i, s:I}", "name", climber->name,
                                              "board", course_to_json(request, climber->board),
                                              "height", climber->result.height_px, "ticks",
                                              (json_int_t)climber->result.ticks));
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

json_t *page_home(const PageRequest *request, Error **error) {
    const Monitor *monitor = request->sources->monitor;
    AUTO(json_t) page = json_pack(
        "{s:s, s:s, s:s, s:I, s:I, s:o}", "name", request->sources->policy->name, "version",
        GHOSTCLIMB_VERSION, "join", request->join, "online",
        (json_int_t)monitor_get(monitor, METRIC_PEERS), "live_runs",
        (json_int_t)monitor_get(monitor, METRIC_LIVE_RUNS), "climbers", climbers_to_json(request));
    json_object_set_new(page, "motd", json_string(request->sources->policy->motd));
    json_object_set_new(page, "featured", featured_to_json(request));
    bool ok =
        json_object_set_new(page, "today", leaders_to_json(request, "daily", error)) == 0 &&
        json_object_set_new(page, "week", leaders_to_json(request, "event:week:1", error)) == 0 &&
        json_object_set_new(page, "events", current_events_to_json(request, EVENTS, error)) == 0 &&
        json_object_set_new(page, "levels", levels_to_json(request, error)) == 0;
    g_autoptr(GArray) records = ok ? store_recent_records(request->reader, RECORDS, error) : NULL;
    json_object_set_new(page, "records",
                        records ? rows_to_json(records, 0, RECORDS, request) : NULL);
    return records ? TAKE(page) : NULL;
}
