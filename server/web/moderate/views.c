/* What a moderator can look at: the queue, a run, a player, and the lists. */
#include "admin/evidence.h"
#include "admin/queue.h"
#include "admin/records_json.h"
#include "web/moderate/moderate.h"

#include <string.h>

enum {
    SHOWN_ROWS = 100,
    SHOWN_QUEUE_ITEMS = 20 /* each is simulated */
};

/* The open reports of a player's name and runs. */
static bool add_reports(const PageRequest *page, const StorePlayer *player, json_t *view,
                        Error **error) {
    g_autoptr(GArray) rows = store_reports(page->reader, error);
    json_t *reports = json_array();
    for (guint i = 0; rows && i < rows->len && json_array_size(reports) < SHOWN_ROWS; i++) {
        const StoreReport *row = &g_array_index(rows, StoreReport, i);
        if (strcmp(row->report.name, player->name) == 0) {
            json_array_append_new(reports, admin_report_to_json(row));
        }
    }
    json_object_set_new(view, "reports", reports);
    json_object_set_new(view, "player", admin_player_to_json(player));
    return rows != NULL;
}

/* Lets the viewer play the run. Returns `object`. */
static json_t *add_ticket(json_t *object, const PageRequest *page, const Moderator *moderator,
                          const RunId *run) {
    char *ticket = moderator_make_ticket(page, moderator, run);
    json_object_set_new(object, "ticket", json_take_string(ticket));
    return object;
}

static json_t *view_run(const PageRequest *page, const Moderator *moderator, Error **error) {
    RunId id;
    AUTO_CLEAR(StoreRunDetails) details = {0};
    if (!run_id_parse(&id, request_url_text(page->url, "run"), error) ||
        !store_run_details(page->reader, &id, &details, error)) {
        return NULL;
    }
    if (!details.run) {
        return error_null(error, ERROR_DAMAGED, "its keys cannot be read");
    }
    ClosestRun closest;
    g_autoptr(GArray) rows = store_all_run_rows(page->reader, &id, error);
    if (!rows || !evidence_find_closest(page->reader, &details, &closest, error)) {
        return NULL;
    }
    json_t *run = add_ticket(admin_run_to_json(&g_array_index(rows, StoreRow, 0), details.removed),
                             page, moderator, &id);
    json_t *entries = json_pack("[O]", run);
    AUTO(json_t) view = json_pack(
        "{s:s, s:o, s:o, s:b, s:I, s:o, s:s?, s:i}", "view", "run", "case", run, "entries", entries,
        "released", details.released, "lag_ms", (json_int_t)details.row.lag_ms, "keys",
        json_take_string(evidence_describe_keys(details.run)), "suspicion",
        evidence_against_keys(details.run), "total", closest.compared > 0 ? 2 : 0);
    if (closest.compared > 0) {
        json_t *other =
            add_ticket(admin_closest_to_json(&closest), page, moderator, &closest.row.run);
        json_array_append(entries, other);
        json_object_set_new(view, "closest", other);
    }
    return add_reports(page, &details.player, view, error) ? TAKE(view) : NULL;
}

static json_t *view_player(const PageRequest *page, Error **error) {
    StorePlayerDetails details;
    AUTO_FREE char *name = text_trim(text_copy(request_url_text(page->url, "player")));
    if (!store_player_details(page->reader, name, &details, error)) {
        return NULL;
    }
    g_array_unref(details.merges);
    g_autoptr(GArray) rows = store_player_runs(page->reader, &details.player, SHOWN_ROWS, error);
    json_t *runs = json_array();
    AUTO(json_t) view = json_pack("{s:s, s:I, s:o}", "view", "player", "run_count",
                                  (json_int_t)details.runs, "runs", runs);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StoreListedRun *run = &g_array_index(rows, StoreListedRun, i);
        json_array_append_new(runs, admin_run_to_json(&run->row, run->removed));
    }
    return rows && add_reports(page, &details.player, view, error) ? TAKE(view) : NULL;
}

static json_t *view_players(const PageRequest *page, const char *list, StorePlayerFilter filter,
                            Error **error) {
    uint32_t after = 0;
    g_autoptr(GArray) rows = request_url_number(page->url, "after", 0, UINT32_MAX, &after, error)
                                 ? store_players(page->reader, filter, after, SHOWN_ROWS, error)
                                 : NULL;
    if (!rows) {
        return NULL;
    }
    json_t *players = json_array();
    json_int_t last = 0;
    for (guint i = 0; i < rows->len; i++) {
        const StoreListedPlayer *row = &g_array_index(rows, StoreListedPlayer, i);
        json_array_append_new(players, admin_listed_player_to_json(row));
        last = row->player.number;
    }
    return json_pack("{s:s, s:o, s:I}", "view", list, "players", players, "after",
                     rows->len == SHOWN_ROWS ? last : 0);
}

static json_t *view_log(const PageRequest *page, Error **error) {
    g_autoptr(GArray) rows = store_acts(page->reader, SHOWN_ROWS, error);
    if (!rows) {
        return NULL;
    }
    json_t *acts = json_array();
    for (guint i = rows->len; i-- > 0;) {
        json_array_append_new(acts, admin_act_to_json(&g_array_index(rows, StoreLoggedAct, i)));
    }
    return json_pack("{s:s, s:o}", "view", "log", "acts", acts);
}

static json_t *view_queue(const PageRequest *page, Error **error) {
    uint32_t after = 0;
    json_t *queue = request_url_number(page->url, "after", 0, UINT32_MAX, &after, error)
                        ? queue_to_json(page->reader, page->now, after, SHOWN_QUEUE_ITEMS, error)
                        : NULL;
    if (!queue) {
        return NULL;
    }
    json_int_t next = (json_int_t)after + SHOWN_QUEUE_ITEMS;
    bool has_more = next < json_integer_value(json_object_get(queue, "total"));
    return json_pack("{s:s, s:o, s:I}", "view", "queue", "queue", queue, "after",
                     has_more ? next : 0);
}

static json_t *view_list(const PageRequest *page, Error **error) {
    const char *list = request_url_text(page->url, "list");
    if (g_str_equal(list, "players") || g_str_equal(list, "bans")) {
        return view_players(page, list, g_str_equal(list, "bans") ? PLAYERS_BANNED : PLAYERS_NEWEST,
                            error);
    }
    return g_str_equal(list, "log") ? view_log(page, error) : view_queue(page, error);
}

json_t *moderate_view(const PageRequest *page, const Moderator *moderator, Error **error) {
    json_t *view = *request_url_text(page->url, "run")      ? view_run(page, moderator, error)
                   : *request_url_text(page->url, "player") ? view_player(page, error)
                                                            : view_list(page, error);
    if (view) {
        json_object_set_new(view, "me", json_string(moderator->player.name));
    }
    return view;
}
