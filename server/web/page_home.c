/* What is going on at the server now. */
#include "web/describe.h"

#include <inttypes.h>

enum {
    LEADERS = 5,
    RECORDS = 10,
    LEVELS = 24
};

/* A board with its first few rows. */
static json_t *describe_leaders(const Visit *visit, const char *course, Error **error) {
    StoreBoard board;
    AUTO_CLEAR(StorePage) found = {0};
    StorePageQuery query = {.board = board.name, .limit = LEADERS};
    if (!describe_find_board(visit, course, &board, error) ||
        !store_page(visit->reader, &query, &found, error)) {
        return NULL;
    }
    return json_pack("{s:o, s:o}", "board", describe_board(visit, &board), "entries",
                     describe_rows(found.rows, 0, LEADERS, NULL));
}

static json_t *describe_levels(const Visit *visit, Error **error) {
    AUTO(json_t) list = json_array();
    const CatalogLevel *level;
    for (size_t i = 0; i < LEVELS && (level = catalog_at(visit->sources->catalog, i)); i++) {
        StoreBoard board;
        if (!describe_find_board(visit, level->course->id, &board, error)) {
            return NULL;
        }
        json_array_append_new(list, describe_board(visit, &board));
    }
    return TAKE(list);
}

static json_t *describe_climbers(const Visit *visit) {
    ServerStatus outlook = monitor_status(visit->sources->monitor);
    json_t *list = json_array();
    for (size_t i = 0; i < outlook.climber_count; i++) {
        const Climber *climber = &outlook.climbers[i];
        json_array_append_new(list, json_pack("{s:s, s:o, s:i, s:I}", "name", climber->name,
                                              "board", describe_course(visit, climber->board),
                                              "height", climber->result.height_px, "ticks",
                                              (json_int_t)climber->result.ticks));
    }
    return list;
}

static json_t *describe_records(const Visit *visit, Error **error) {
    g_autoptr(GArray) rows = store_recent_records(visit->reader, RECORDS, error);
    return rows ? describe_rows(rows, 0, RECORDS, visit) : NULL;
}

json_t *page_home(const Visit *visit, Error **error) {
    const Monitor *monitor = visit->sources->monitor;
    AUTO_FREE char *featured =
        g_strdup_printf("rush:%" PRIu64, course_featured_seed(visit->today.day));
    AUTO(json_t)
    page = json_pack("{s:s, s:s, s:s, s:I, s:I, s:o}", "name", visit->sources->name, "version",
                     GHOSTCLIMB_VERSION, "join", visit->join, "online",
                     (json_int_t)monitor_get(monitor, METRIC_PEERS), "live_runs",
                     (json_int_t)monitor_get(monitor, METRIC_LIVE_RUNS), "climbers",
                     describe_climbers(visit));
    bool ok = json_object_set_new(page, "today", describe_leaders(visit, "daily", error)) == 0 &&
              json_object_set_new(page, "week", describe_leaders(visit, featured, error)) == 0 &&
              json_object_set_new(page, "levels", describe_levels(visit, error)) == 0 &&
              json_object_set_new(page, "records", describe_records(visit, error)) == 0;
    return ok ? TAKE(page) : NULL;
}
