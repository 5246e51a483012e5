/* `reverify`: simulates every stored run again, and checks the database around them. */
#include "admin/commands.h"
#include "base/macros.h"
#include "os/cli.h"

#include <inttypes.h>
#include <string.h>

enum {
    PROGRESS_PERIOD_US = 2 * G_USEC_PER_SEC
};

static bool check_run(StoreReader *reader, const StoreDossier *dossier, Error **error) {
    if (!dossier->run) {
        return error_set(error, ERROR_DAMAGED, "%s", dossier->fault->message);
    }
    if (!run_verify(dossier->run, error)) {
        return false;
    }
    uint8_t id[STORE_RUN_ID_SIZE];
    store_run_id(dossier->player.key, dossier->run, id);
    if (memcmp(id, dossier->row.run, sizeof id) != 0) {
        return error_set(error, ERROR_DAMAGED, "its player and content do not give its id");
    }
    if (!result_equal(&dossier->row.result, &dossier->run->content.claim)) {
        return error_set(error, ERROR_DAMAGED, "its row does not show its result");
    }
    return store_check_entries(reader, dossier, error);
}

typedef struct {
    int64_t total, checked, failed;
} Tally;

static bool check_runs(StoreReader *reader, Tally *tally, Error **error) {
    AUTO_CLEAR(StoreDossier) dossier = {0};
    Error *end = NULL;
    int64_t tell_at = 0;
    while (store_next_dossier(reader, &dossier, &end)) {
        if (g_get_monotonic_time() >= tell_at) {
            tell_at = g_get_monotonic_time() + PROGRESS_PERIOD_US;
            cli_say("%" PRId64 " of %" PRId64 " runs simulated", tally->checked,
                    MAX(tally->total, tally->checked));
        }
        AUTO(Error) fault = NULL;
        if (!check_run(reader, &dossier, &fault)) {
            cli_print("%s by %s: %s", admin_run_id(dossier.row.run).text, dossier.row.player,
                      fault->message);
            tally->failed++;
        }
        tally->checked++;
    }
    bool finished = end->code == ERROR_NOT_FOUND;
    error_pass(finished ? NULL : error, end);
    return finished;
}

bool admin_reverify(const Request *request, Error **error) {
    cli_say("checking the database");
    StoreCensus census;
    if (!store_check(request->reader, error) || !store_census(request->reader, &census, error)) {
        error_prefix(error, "the database fails its check: ");
        return false;
    }
    Tally tally = {.total = census.runs};
    if (!check_runs(request->reader, &tally, error)) {
        return false;
    }
    cli_print("%" PRId64 " verified, %" PRId64 " failed", tally.checked - tally.failed,
              tally.failed);
    return tally.failed == 0 ||
           error_set(error, ERROR_DAMAGED, "remove the runs that failed, or restore a backup");
}
