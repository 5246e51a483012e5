#include "admin/queue.h"

#include "admin/commands.h"
#include "admin/evidence.h"
#include "admin/records_json.h"
#include "likeness/path_overlap.h"
#include "store/announced.h"
#include "store/event_reader.h"

enum {
    SHOWN_REPORTS = 5,
    /* Suspicious runs are sought where a cheat does harm: at the top of the boards in play. */
    SEARCHED_BOARDS = 50,
    SEARCHED_RANKS = 10,
    MAX_COMPARED_TICKS = 3 * SIM_MAX_TICKS, /* as the search holds up one of the site's threads */
    SUSPICIOUS_PERCENT = 50
};

/* `items` is an object, by run or by name, so that each comes once and in its order of arrival. */
static json_t *find_item(json_t *items, const RunId *run, const char *name) {
    AUTO_FREE char *key =
        run ? text_format("run %s", admin_run_id(run).text) : text_format("name %s", name);
    if (!json_object_get(items, key)) {
        json_object_set_new(items, key,
                            json_pack("{s:s?, s:s, s:n, s:n, s:i, s:[]}", "run",
                                      run ? admin_run_id(run).text : NULL, "name", name, "held",
                                      "suspicion", "report_count", 0, "reports"));
    }
    return json_object_get(items, key);
}

static bool add_held(StoreReader *reader, int64_t now, json_t *items, Error **error) {
    StoreEventQuery query = {EVENTS_UNFINISHED, now, .limit = UINT32_MAX};
    g_autoptr(GArray) events = store_events(reader, &query, error);
    for (guint i = 0; events && i < events->len; i++) {
        const StoreEvent *event = &g_array_index(events, StoreEvent, i);
        g_autoptr(GArray) rows = store_held_runs(reader, event, error);
        if (!rows) {
            return false;
        }
        for (guint j = 0; j < rows->len; j++) {
            const StoreRow *row = &g_array_index(rows, StoreRow, j);
            json_object_set_new(find_item(items, &row->run, row->player), "held",
                                json_string(event->title));
        }
    }
    return events != NULL;
}

static bool add_reports(StoreReader *reader, json_t *items, Error **error) {
    g_autoptr(GArray) rows = store_reports(reader, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StoreReport *row = &g_array_index(rows, StoreReport, i);
        const Report *report = &row->report;
        json_t *item =
            find_item(items, report->reason == REPORT_NAME ? NULL : &report->run, report->name);
        json_t *count = json_object_get(item, "report_count");
        json_integer_set(count, json_integer_value(count) + 1);
        if (json_integer_value(count) <= SHOWN_REPORTS) {
            json_array_append_new(json_object_get(item, "reports"), admin_report_to_json(row));
        }
    }
    return rows != NULL;
}

/* A run that says that it is a bot's hides nothing. */
static void suspect(json_t *items, const StoreRunDetails *details, const char *why) {
    if (why && !details->released && details->row.origin == ORIGIN_PLAYED) {
        json_object_set_new(find_item(items, &details->row.run, details->row.player), "suspicion",
                            json_string(why));
    }
}

/* Experts on a level may share nearly all their path, so this is for towers. */
static void compare_paths(json_t *items, const StoreRunDetails *a, const StoreRunDetails *b,
                          uint64_t *ticks) {
    const StoreRunDetails *later = a->number > b->number ? a : b;
    uint64_t cost = a->row.result.ticks + b->row.result.ticks;
    if (later->released || later->row.origin != ORIGIN_PLAYED ||
        later->run->content.course.mode == MODE_LEVEL || *ticks + cost > MAX_COMPARED_TICKS) {
        return;
    }
    *ticks += cost;
    AUTO(PathOverlap) overlap = path_overlap_new(later->run);
    if (100 * path_overlap_with(overlap, (later == a ? b : a)->run) >= SUSPICIOUS_PERCENT) {
        suspect(items, later, "An earlier run by another player has most of its path");
    }
}

static void search_rows(StoreReader *reader, const GArray *rows, json_t *items, uint64_t *ticks) {
    AUTO_CLEAR(StoreRunDetails) above = {0};
    for (guint i = 0; i < rows->len; i++) {
        StoreRunDetails details;
        if (store_run_details(reader, &g_array_index(rows, StoreRow, i).run, &details, NULL) &&
            details.run) {
            suspect(items, &details, evidence_against_keys(details.run));
            if (above.run) {
                compare_paths(items, &above, &details, ticks);
            }
        }
        store_run_details_clear(&above);
        above = details;
    }
}

/* The boards of notable records come first, as random towers soon crowd out the last played. */
static bool add_suspicious(StoreReader *reader, json_t *items, Error **error) {
    g_autoptr(GArray) records = store_notable_records(reader, SEARCHED_BOARDS, error);
    g_autoptr(GArray) boards = records ? store_boards(reader, 0, SEARCHED_BOARDS, error) : NULL;
    g_autoptr(GHashTable) searched = g_hash_table_new(g_str_hash, g_str_equal);
    uint64_t ticks = 0;
    for (guint i = 0; boards && i < records->len + boards->len; i++) {
        char *board = i < records->len ? g_array_index(records, StoreRow, i).board
                                       : g_array_index(boards, StoreBoard, i - records->len).name;
        if (!g_hash_table_add(searched, board)) {
            continue;
        }
        AUTO_CLEAR(StorePage) page = {0};
        if (!store_page(reader, &(StorePageQuery){board, .limit = SEARCHED_RANKS}, &page, error)) {
            return false;
        }
        search_rows(reader, page.rows, items, &ticks);
    }
    return boards != NULL;
}

static void describe_run(StoreReader *reader, json_t *item) {
    const char *text = json_string_value(json_object_get(item, "run"));
    RunId id;
    g_autoptr(GArray) rows =
        text && run_id_parse(&id, text, NULL) ? store_all_run_rows(reader, &id, NULL) : NULL;
    AUTO_CLEAR(StoreRunDetails) details = {0};
    if (!rows || !store_run_details(reader, &id, &details, NULL) || !details.run) {
        return;
    }
    const StoreRow *row = &g_array_index(rows, StoreRow, 0);
    AUTO_FREE char *keys = evidence_describe_keys(details.run);
    ClosestRun closest = evidence_closest_by_rank(reader, &details, row->board);
    json_object_update_new(item, admin_run_to_json(row, false));
    json_object_set_new(item, "keys", json_string(keys));
    json_object_set_new(item, "closest", admin_closest_to_json(&closest));
}

json_t *queue_to_json(StoreReader *reader, int64_t now, size_t offset, size_t limit,
                      Error **error) {
    AUTO(json_t) items = json_object();
    if (!add_held(reader, now, items, error) || !add_reports(reader, items, error) ||
        !add_suspicious(reader, items, error)) {
        return NULL;
    }
    json_t *shown = json_array();
    size_t index = 0;
    for (void *at = json_object_iter(items); at && json_array_size(shown) < limit;
         at = json_object_iter_next(items, at)) {
        if (index++ >= offset) {
            describe_run(reader, json_object_iter_value(at));
            json_array_append(shown, json_object_iter_value(at));
        }
    }
    return json_pack("{s:I, s:o}", "total", (json_int_t)json_object_size(items), "items", shown);
}
