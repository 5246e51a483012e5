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

static bool check_runs(StoreReader *reader, int64_t total, Error **error) {
    int64_t checked = 0;
    int64_t failed = 0;
    AUTO_CLEAR(StoreRunDetails) details = {0};
    AUTO(Error) end = NULL;
    int64_t report_at = 0;
    while (store_next_run_details(reader, &details, &end)) {
        if (g_get_monotonic_time() >= report_at) {
            report_at = g_get_monotonic_time() + PROGRESS_PERIOD_US;
            cli_say("%" PRId64 " of %" PRId64 " runs simulated", checked, MAX(total, checked));
        }
        AUTO(Error) fault = NULL;
        if (!check_run(reader, &details, &fault)) {
            cli_print("%s by %s: %s", admin_run_id(&details.row.run).text, details.row.player,
                      fault->message);
            failed++;
        }
        checked++;
    }
    if (end->code != ERROR_NOT_FOUND) {
        error_pass(error, TAKE(end));
        return false;
    }
    cli_print("%" PRId64 " verified, %" PRId64 " failed", checked - failed, failed);
    return failed == 0 ||
           error_set(error, ERROR_DAMAGED, "remove the runs that failed, or restore a backup");
}

bool admin_reverify(const AdminRequest *request, Error **error) {
    cli_say("checking the database");
    StoreTotals totals;
    if (!store_check(request->reader, error) || !store_totals(request->reader, &totals, error)) {
        error_prefix(error, "the database fails its check: ");
        return false;
    }
    return check_runs(request->reader, totals.runs, error);
}
