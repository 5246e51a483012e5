/* The game. Its script reads the link's query, but a linked ghost comes with the page, so that the
 * race need not wait for the socket and the login. Its row is for the link's preview. */
#include "store/event_reader.h"
#include "web/pages/page.h"
#include "web/static/static_files.h"

enum {
    MAX_GHOST_BYTES = 32 * 1024 /* a longer one would hold up the game's own download */
};

static bool is_in_live_event(const PageRequest *request, const Course *course) {
    StoreEventQuery query = {EVENTS_UNFINISHED, request->now, .limit = UINT32_MAX};
    g_autoptr(GArray) events = store_events(request->reader, &query, NULL);
    for (guint i = 0; events && i < events->len; i++) {
        const StoreEvent *event = &g_array_index(events, StoreEvent, i);
        if (event->phase == EVENT_PHASE_OPEN && event->live_only &&
            store_event_has_course(event, course->id)) {
            return true;
        }
    }
    return false;
}

/* NULL leaves the game to ask the server, which also explains what is wrong. So do today's tower
 * and a live event's courses, on which a run counts only if the server watches it. */
static Run *find_ghost(const PageRequest *request, const RunId *id) {
    AUTO(Run) run = store_ghost(request->reader, id, NULL);
    bool fits = run && run->bytes->size <= MAX_GHOST_BYTES &&
                run->course->record.seed != request->today.seed &&
                !is_in_live_event(request, run->course);
    return fits ? TAKE(run) : NULL;
}

json_t *page_game(const PageRequest *request, Error **error) {
    if (!static_files_have_game()) {
        return error_null(error, ERROR_NOT_FOUND,
                          "this server was built without the game for browsers");
    }
    RunId id;
    g_autoptr(GArray) rows = run_id_parse(&id, request_url_text(request->url, "ghost"), NULL)
                                 ? store_run_rows(request->reader, &id, NULL)
                                 : NULL;
    if (!rows) {
        return json_object();
    }
    json_t *page = json_pack("{s:o}", "linked", rows_to_json(rows, 0, 1, request));
    AUTO(Run) ghost = find_ghost(request, &id);
    if (ghost) {
        json_t *content = json_take_string(g_base64_encode(ghost->bytes->data, ghost->bytes->size));
        json_object_set_new(page, "ghost",
                            json_pack("{s:s, s:o}", "player", ghost->player, "content", content));
    }
    return page;
}
