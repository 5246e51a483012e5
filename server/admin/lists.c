/* `players`, `bans`, `runs`, `reports` and `log`. Names come last, so that columns line up. */
#include "admin/commands.h"
#include "admin/records_json.h"
#include "base/date.h"

#include <inttypes.h>

enum {
    PAGE_PLAYERS = 1000
};

static void print_player(const StoreListedPlayer *row) {
    const StorePlayer *player = &row->player;
    cli_print("joined %.*s  seen %.*s  %5" PRId64 " runs  %s%s%s", DATE_TEXT_SIZE - 1,
              admin_time(player->joined_at).text, DATE_TEXT_SIZE - 1, admin_time(row->seen_at).text,
              row->runs, player->name, player->moderator ? " (moderator)" : "",
              player->banned ? " (banned)" : "");
}

static void print_ban(const StoreListedPlayer *row) {
    const StorePlayer *player = &row->player;
    AUTO_FREE char *until = text_format("until %s", admin_time(player->ban_ends_at).text);
    cli_print("%-26s  %s%s%s", player->ban_ends_at ? until : "for good", player->name,
              *player->ban_reason ? ": " : "", player->ban_reason);
}

static bool list_players(const AdminRequest *request, StorePlayerFilter filter,
                         void (*print)(const StoreListedPlayer *row), Error **error) {
    for (int64_t after = 0;;) {
        g_autoptr(GArray) rows = store_players(request->reader, filter, after, PAGE_PLAYERS, error);
        if (!rows || rows->len == 0) {
            return rows != NULL;
        }
        for (guint i = 0; i < rows->len; i++) {
            const StoreListedPlayer *row = &g_array_index(rows, StoreListedPlayer, i);
            after = row->player.number;
            if (request->options->json) {
                admin_print_json(admin_listed_player_to_json(row));
            } else {
                print(row);
            }
        }
    }
}

bool admin_players(const AdminRequest *request, Error **error) {
    return list_players(request, PLAYERS_ALL, print_player, error);
}

bool admin_bans(const AdminRequest *request, Error **error) {
    return list_players(request, PLAYERS_BANNED, print_ban, error);
}

static void print_run(const StoreListedRun *run) {
    const StoreRow *row = &run->row;
    char result[RESULT_TEXT_SIZE];
    AUTO_FREE char *rank = row->rank ? text_format(", rank %u", row->rank) : text_copy("");
    cli_print("%s  %s  %10s  %s%s%s", admin_run_id(&row->run).text, admin_time(row->stored_at).text,
              result_format(result, &row->result, row->mode), row->board, rank,
              run->removed ? " (removed)" : "");
}

bool admin_runs(const AdminRequest *request, Error **error) {
    StorePlayerDetails details;
    if (!store_player_details(request->reader, request->operands[0], &details, error)) {
        return false;
    }
    g_array_unref(details.merges);
    g_autoptr(GArray) runs = store_player_runs(request->reader, &details.player, UINT32_MAX, error);
    for (guint i = 0; runs && i < runs->len; i++) {
        const StoreListedRun *run = &g_array_index(runs, StoreListedRun, i);
        if (request->options->json) {
            admin_print_json(admin_run_to_json(&run->row, run->removed));
        } else {
            print_run(run);
        }
    }
    return runs != NULL;
}

bool admin_reports(const AdminRequest *request, Error **error) {
    g_autoptr(GArray) rows = store_reports(request->reader, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StoreReport *row = &g_array_index(rows, StoreReport, i);
        const Report *report = &row->report;
        bool of_run = report->reason != REPORT_NAME;
        if (request->options->json) {
            admin_print_json(admin_report_to_json(row));
        } else {
            cli_print("%s %-8s%s%s%s, reported by %s", admin_time(row->made_at).text,
                      admin_report_reasons[report->reason],
                      of_run ? admin_run_id(&report->run).text : "", of_run ? " by " : "",
                      report->name, row->reporter);
        }
    }
    return rows != NULL;
}

static void print_act(const StoreLoggedAct *act) {
    AUTO_FREE char *line =
        text_format("%s %-8s", admin_time(act->done_at).text, admin_act_names[act->kind]);
    if (act->player[0] && store_act_is_on_run(act->kind)) {
        text_append(&line, "%s by %s", admin_run_id(&act->run).text, act->player);
    } else if (act->player[0] && act->kind == ACT_RENAME) {
        text_append(&line, "%s (who is now %s)", act->old_name, act->player);
    } else {
        text_append(&line, "%s", act->player[0] ? act->player : "(an erased player)");
    }
    if (act->ends_at) {
        text_append(&line, " until %s", admin_time(act->ends_at).text);
    }
    if (act->reason[0]) {
        text_append(&line, ": %s", act->reason);
    }
    if (act->actor == ACTOR_MODERATOR) {
        text_append(&line, "  [moderator %s]", act->moderator[0] ? act->moderator : "(erased)");
    } else {
        text_append(&line, "  [%s]", act->actor == ACTOR_SERVER ? "server" : "operator");
    }
    cli_print("%s", line);
}

bool admin_log(const AdminRequest *request, Error **error) {
    g_autoptr(GArray) acts = store_acts(request->reader, UINT32_MAX, error);
    for (guint i = 0; acts && i < acts->len; i++) {
        const StoreLoggedAct *act = &g_array_index(acts, StoreLoggedAct, i);
        if (request->options->json) {
            admin_print_json(admin_act_to_json(act));
        } else {
            print_act(act);
        }
    }
    return acts != NULL;
}
