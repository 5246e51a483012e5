/* `inspect` and `fetch`: what a moderator needs to judge one run. */
#include "admin/commands.h"
#include "admin/evidence.h"
#include "files/ghost_file.h"
#include "sim/names.h"

#include <unistd.h>

static void print_facts(const StoreRunDetails *details) {
    const StoreRow *row = &details->row;
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    admin_print_field("run", "%s%s", admin_run_id(&row->run).text,
                      details->removed ? " (removed)" : "");
    admin_print_field("player", "%s%s, here since %s", row->player,
                      details->player.banned ? " (banned)" : "",
                      admin_time(details->player.joined_at).text);
    admin_print_field("stored", "%s", admin_time(row->stored_at).text);
    admin_print_field("result", "%s high, %s long, score %u, end: %s",
                      result_format_height(height, row->result.height_px),
                      result_format_time(time, row->result.ticks), row->result.score,
                      sim_end_names[row->result.end]);
    admin_print_field("origin", "%s, by its own account", run_origin_names[row->origin]);
    if (row->live) {
        admin_print_field("arrived", "live, with a lag of at most %u ms", row->lag_ms);
    } else {
        admin_print_field("arrived", "uploaded, so its lag is unknown");
    }
}

static bool print_boards(StoreReader *reader, const RunId *id, Error **error) {
    g_autoptr(GArray) rows = store_all_run_rows(reader, id, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        if (row->rank) {
            admin_print_field("board", "%s, rank %u", row->board, row->rank);
        } else {
            admin_print_field("board", "%s, not ranked now", row->board);
        }
    }
    return rows != NULL;
}

static bool print_closest(StoreReader *reader, const StoreRunDetails *details, Error **error) {
    ClosestRun closest;
    if (!evidence_find_closest(reader, details, &closest, error)) {
        return false;
    }
    if (closest.compared == 0) {
        admin_print_field("closest", "no other player has a run to compare");
        return true;
    }
    admin_print_field("closest", "%s by %s, stored %s", admin_run_id(&closest.row.run).text,
                      closest.row.player, closest.is_earlier ? "earlier" : "later");
    admin_print_field("", "has %d%% of this run's path (%u compared)", closest.percent,
                      closest.compared);
    return true;
}

bool admin_inspect(const AdminRequest *request, Error **error) {
    RunId id;
    AUTO_CLEAR(StoreRunDetails) details = {0};
    if (!run_id_parse(&id, request->operands[0], error) ||
        !store_run_details(request->reader, &id, &details, error)) {
        return false;
    }
    print_facts(&details);
    if (!print_boards(request->reader, &id, error)) {
        return false;
    }
    if (!details.run) {
        return error_set(error, ERROR_DAMAGED, "its keys cannot be read: %s",
                         details.fault->message);
    }
    AUTO_FREE char *keys = evidence_describe_keys(details.run);
    admin_print_field("keys", "%s", keys);
    return print_closest(request->reader, &details, error);
}

bool admin_fetch(const AdminRequest *request, Error **error) {
    if (isatty(STDOUT_FILENO)) {
        return error_set(error, ERROR_USAGE, "`fetch` prints a file: add `> run.ghost`");
    }
    RunId id;
    AUTO(Run) run = run_id_parse(&id, request->operands[0], error)
                        ? store_any_ghost(request->reader, &id, error)
                        : NULL;
    AUTO(Blob) file = run ? ghost_file_encode(run) : NULL;
    return file && (fwrite(file->data, file->size, 1, stdout) == 1 ||
                    error_set(error, ERROR_IO, "cannot write the file"));
}
