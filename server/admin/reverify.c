/* `reverify`: simulates every stored run again, and checks the database around them. */
#include "admin/commands.h"
#include "base/macros.h"

#include <inttypes.h>

enum {
    PROGRESS_PERIOD_US = 2 * G_USEC_PER_SEC
};

static bool check_run(StoreReader *reader, const StoreRunDetails *details, Error **error) {
    if (!details->run) {
        return error_set(error, ERROR_DAMAGED, "%s", details->fault->message);
    }
    if (!run_verify(details->run, error)) {
        return false;
    }
    if (!details->has_right_id) {
        return error_set(error, ERROR_DAMAGED, "its player and content do not give its id");
    }
    if (!result_equal(&details->row.result, &details->run->content.claim)) {
        return error_set(error, ERROR_DAMAGED, "its row does not show its result");
    }
    return store_check_entries(reader, details, error);
}

typedef struct {
    int64_t total, checked, failed;
} ReverifyCounts;

static bool check_runs(StoreReader *reader, ReverifyCounts *counts, Error **error) {
    AUTO_CLEAR(StoreRunDetails) details = {0};
    Error *end = NULL;
    int64_t report_at = 0;
    while (store_next_run_details(reader, &details, &end)) {
        if (g_get_monotonic_time() >= report_at) {
            report_at = g_get_monotonic_time() + PROGRESS_PERIOD_US;
            cli_say("%" PRId64 " of %" PRId64 " runs simulated", counts->checked,
                    MAX(counts->total, counts->checked));
        }
        AUTO(Error) fault = NULL;
        if (!check_run(reader, &details, &fault)) {
            cli_print("%s by %s: %s", admin_run_id(&details.row.run).text, details.row.player,
                      fault->message);
            counts->failed++;
        }
        counts->checked++;
    }
    bool finished = end->code == ERROR_NOT_FOUND;
    error_pass(finished ? NULL : error, end);
    return finished;
}

bool admin_reverify(const AdminRequest *request, Error **error) {
    cli_say("checking the database");
    StoreTotals totals;
    if (!store_check(request->reader, error) || !store_totals(request->reader, &totals, error)) {
        error_prefix(error, "the database fails its check: ");
        return false;
    }
    ReverifyCounts counts = {.total = totals.runs};
    if (!check_runs(request->reader, &counts, error)) {
        return false;
    }
    cli_print("%" PRId64 " verified, %" PRId64 " failed", counts.checked - counts.failed,
              counts.failed);
    return counts.failed == 0 ||
           error_set(error, ERROR_DAMAGED, "remove the runs that failed, or restore a backup");
}
