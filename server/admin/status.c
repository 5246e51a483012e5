/* `status` and `log`. */
#include "admin/commands.h"

#include <inttypes.h>

enum {
    STATUS_BOARDS = 5
};

bool admin_status(const AdminRequest *request, Error **error) {
    StoreTotals totals;
    g_autoptr(GArray) boards = store_boards(request->reader, 0, STATUS_BOARDS, error);
    if (!boards || !store_totals(request->reader, &totals, error)) {
        return false;
    }
    admin_print_field("server", "%s", store_is_in_use(request->folder) ? "running" : "stopped");
    admin_print_field("database", "%.1f MB, schema version %" PRId64, (double)totals.bytes / 1e6,
                      totals.schema_version);
    admin_print_field("players", "%" PRId64 " (%" PRId64 " banned)", totals.players,
                      totals.banned_players);
    admin_print_field("runs", "%" PRId64 " (%" PRId64 " removed)", totals.runs,
                      totals.removed_runs);
    admin_print_field("daily", "%" PRId64 " in progress", totals.drafts);
    admin_print_field("boards", "%" PRId64, totals.boards);
    for (guint i = 0; i < boards->len; i++) {
        const StoreBoard *board = &g_array_index(boards, StoreBoard, i);
        admin_print_field(i == 0 ? "latest" : "", "%s, %u ranked", board->name, board->total);
    }
    return true;
}

static void print_act(const StoreLoggedAct *act) {
    ShortText time = admin_time(act->done_at);
    const char *verb = admin_act_names[act->kind];
    if (act->player[0] && store_act_is_on_run(act->kind)) {
        cli_print("%s %-8s%s by %s", time.text, verb, admin_run_id(&act->run).text, act->player);
    } else if (act->player[0] && act->kind == ACT_RENAME) {
        cli_print("%s %-8s%s (who is now %s)", time.text, verb, act->old_name, act->player);
    } else {
        cli_print("%s %-8s%s", time.text, verb,
                  act->player[0] ? act->player : "(an erased player)");
    }
}

bool admin_log(const AdminRequest *request, Error **error) {
    g_autoptr(GArray) acts = store_acts(request->reader, UINT32_MAX, error);
    for (guint i = 0; acts && i < acts->len; i++) {
        print_act(&g_array_index(acts, StoreLoggedAct, i));
    }
    return acts != NULL;
}
