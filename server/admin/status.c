/* `status`. */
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
    if (*request->url) {
        admin_print_field("shared", "PostgreSQL, with %" PRId64 " running", totals.servers);
    }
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
