#include "admin/records_json.h"

#include "admin/commands.h"

const char *const admin_report_reasons[REPORT_REASON_COUNT] = {"name", "program", "copied"};

static json_t *time_or_null(int64_t seconds) {
    return seconds ? json_string(admin_time(seconds).text) : json_null();
}

static const char *text_or_null(const char *text) {
    return *text ? text : NULL;
}

json_t *admin_player_to_json(const StorePlayer *player) {
    return json_pack("{s:s, s:o, s:b, s:b, s:s?, s:o}", "name", player->name, "joined",
                     time_or_null(player->joined_at), "moderator", player->moderator, "banned",
                     player->banned, "reason", text_or_null(player->ban_reason), "until",
                     time_or_null(player->ban_ends_at));
}

json_t *admin_listed_player_to_json(const StoreListedPlayer *row) {
    json_t *object = admin_player_to_json(&row->player);
    json_object_set_new(object, "seen", time_or_null(row->seen_at));
    json_object_set_new(object, "runs", json_integer(row->runs));
    return object;
}

json_t *admin_run_to_json(const StoreRow *row, bool removed) {
    char result[RESULT_TEXT_SIZE];
    return json_pack("{s:s, s:s, s:s, s:o, s:s, s:i, s:I, s:b, s:s, s:o, s:b}", "run",
                     admin_run_id(&row->run).text, "name", row->player, "board", row->board, "rank",
                     row->rank ? json_integer(row->rank) : json_null(), "result",
                     result_format(result, &row->result, row->mode), "height",
                     row->result.height_px, "ticks", (json_int_t)row->result.ticks, "live",
                     row->live, "origin", run_origin_names[row->origin], "stored",
                     time_or_null(row->stored_at), "removed", removed);
}

json_t *admin_closest_to_json(const ClosestRun *closest) {
    if (closest->compared == 0) {
        return json_null();
    }
    json_t *object = admin_run_to_json(&closest->row, false);
    json_object_update_new(object,
                           json_pack("{s:i, s:b, s:i}", "percent", closest->percent, "is_earlier",
                                     closest->is_earlier, "compared", (int)closest->compared));
    return object;
}

json_t *admin_report_to_json(const StoreReport *row) {
    const Report *report = &row->report;
    return json_pack("{s:o, s:s, s:s, s:s?, s:s}", "made", time_or_null(row->made_at), "reason",
                     admin_report_reasons[report->reason], "name", report->name, "run",
                     report->reason == REPORT_NAME ? NULL : admin_run_id(&report->run).text,
                     "reporter", row->reporter);
}

json_t *admin_act_to_json(const StoreLoggedAct *act) {
    static const char *const actors[ACTOR_COUNT] = {"operator", "moderator", "server"};
    bool has_run = act->player[0] && store_act_is_on_run(act->kind);
    return json_pack(
        "{s:o, s:s, s:s?, s:s, s:s?, s:s?, s:s?, s:s?, s:o}", "done", time_or_null(act->done_at),
        "actor", actors[act->actor], "moderator", text_or_null(act->moderator), "act",
        admin_act_names[act->kind], "name", text_or_null(act->player), "run",
        has_run ? admin_run_id(&act->run).text : NULL, "old_name", text_or_null(act->old_name),
        "reason", text_or_null(act->reason), "until", time_or_null(act->ends_at));
}
