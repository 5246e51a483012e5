/* An event or a season with its standings, and the list of them. */
#include "base/macros.h"
#include "os/unicode.h"
#include "store/event_json.h"
#include "web/pages/page.h"

static json_t *event_to_json(const PageRequest *request, const StoreEvent *event) {
    json_t *object = event_json_event(event);
    json_object_set_new(object, "starts_in",
                        event->phase == EVENT_PHASE_UPCOMING
                            ? json_integer(event->opens_at - request->now)
                            : json_null());
    json_object_set_new(object, "ends_in",
                        event->phase == EVENT_PHASE_OPEN
                            ? json_integer(event->closes_at - request->now)
                            : json_null());
    return object;
}

static json_t *list_to_json(const PageRequest *request, const GArray *events, guint count) {
    json_t *list = json_array();
    for (guint i = 0; i < MIN(count, events->len); i++) {
        json_array_append_new(list, event_to_json(request, &g_array_index(events, StoreEvent, i)));
    }
    return list;
}

json_t *current_events_to_json(const PageRequest *request, uint32_t limit, Error **error) {
    StoreEventQuery query = {EVENTS_LISTED, request->now, .limit = limit};
    g_autoptr(GArray) events = store_events(request->reader, &query, error);
    guint count = 0;
    while (events && count < events->len &&
           g_array_index(events, StoreEvent, count).phase <= EVENT_PHASE_OPEN) {
        count++;
    }
    return events ? list_to_json(request, events, count) : NULL;
}

json_t *page_events(const PageRequest *request, Error **error) {
    Paging paging;
    if (!paging_parse(request->url, &paging, error)) {
        return NULL;
    }
    StoreEventQuery query = {EVENTS_LISTED, request->now, paging.offset, .limit = paging.limit + 1};
    g_autoptr(GArray) events = store_events(request->reader, &query, error);
    if (!events) {
        return NULL;
    }
    json_t *page = json_pack("{s:o}", "events", list_to_json(request, events, paging.limit));
    paging_add_links(page, paging, events->len > paging.limit);
    return page;
}

/* Gives each course its number and, unless it is secret, its board. */
static bool add_boards(const PageRequest *request, const StoreEvent *event, json_t *page,
                       Error **error) {
    for (size_t i = 0; i < event->course_count; i++) {
        const StoreEventCourse *course = &event->courses[i];
        json_t *object = json_array_get(json_object_get(page, "courses"), i);
        json_object_set_new(object, "number", json_integer((json_int_t)i + 1));
        if (event->secret && event->phase == EVENT_PHASE_UPCOMING) {
            continue;
        }
        StoreBoard board;
        if (!page_find_board(request, course->board, &board, error)) {
            return false;
        }
        json_object_set_new(object, "board", board_to_json(request, &board));
    }
    return true;
}

static bool add_parts(const PageRequest *request, const StoreEvent *season, json_t *page,
                      Error **error) {
    g_autoptr(GArray) parts = store_season_parts(request->reader, season, request->now, error);
    return parts &&
           json_object_set_new(page, "parts", list_to_json(request, parts, parts->len)) == 0;
}

bool page_names_event(const char *text) {
    CourseSpec spec;
    return course_spec_parse(&spec, text, unicode_fold, NULL) && spec.kind == SPEC_EVENT &&
           spec.event_course == 0;
}

json_t *page_event(const PageRequest *request, Error **error) {
    const char *subject = request->subject;
    const char *name = page_names_event(subject) ? strchr(subject, ':') + 1 : subject;
    StoreEvent event;
    Paging paging;
    AUTO_CLEAR(StoreStandings) standings = {0};
    if (!store_find_event(request->reader, name, request->now, &event, error) ||
        !paging_parse(request->url, &paging, error) ||
        !store_standings(request->reader, &event,
                         &(StorePageQuery){.offset = paging.offset, .limit = paging.limit},
                         &standings, error)) {
        return NULL;
    }
    AUTO(json_t) page = event_to_json(request, &event);
    json_t *entries = json_array();
    for (guint i = 0; i < standings.rows->len; i++) {
        json_array_append_new(
            entries, event_json_standing(&event, &g_array_index(standings.rows, StoreStanding, i)));
    }
    json_object_set_new(page, "total", json_integer(standings.total));
    json_object_set_new(page, "entries", entries);
    paging_add_counted_links(page, paging, standings.total);
    bool is_whole =
        (event.kind == EVENT_KIND_SEASON ? add_parts : add_boards)(request, &event, page, error);
    return is_whole ? TAKE(page) : NULL;
}
