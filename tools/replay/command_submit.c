#include "remote.h"

#include <limits.h>

static const CliUsage usage = {
    .name = "ghostclimb-replay submit",
    .operands = "RUN...",
    .summary = "Hands runs to a server, which plays each again and gives a verdict:\n"
               "stored, duplicate, not_best, refused or retry. Sending a run twice is harmless.",
    .examples = "  ghostclimb-replay submit best.ghost --server example.org\n"
                "  ghostclimb-replay submit *.ghost --server 127.0.0.1:24816 --name Ada --json\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
};

static bool was_judged_valid(const Verdict *verdict) {
    return verdict->status != VERDICT_REFUSED && verdict->status != VERDICT_RETRY;
}

static void print_json(const char *path, const Verdict *verdict) {
    char id[RUN_ID_TEXT_SIZE];
    bool valid = was_judged_valid(verdict);
    const Why *why = &verdict->why;
    json_t *object = json_pack(
        "{s:o, s:s, s:s?, s:s?, s:o, s:o, s:o}", "file", command_json_string(path), "status",
        verdict_status_names[verdict->status], "reason", why->reason[0] ? why->reason : NULL, "run",
        valid ? run_id_format(id, &verdict->run) : NULL, "height",
        valid ? json_integer(verdict->result.height_px) : json_null(), "rank",
        verdict->rank ? json_integer(verdict->rank) : json_null(), "total",
        valid ? json_integer(verdict->total) : json_null());
    if (why->detail[0]) {
        json_object_set_new(object, "message", command_json_string(why->detail));
    }
    if (verdict->tick) {
        json_object_set_new(object, "tick", json_integer(verdict->tick));
    }
    command_print_json(object);
}

/* `run` is NULL if the file could not be read. */
static void print_line(const char *path, const Run *run, const Verdict *verdict) {
    const char *status = verdict_status_names[verdict->status];
    if (!run || !was_judged_valid(verdict)) {
        cli_print("%s: %s (%s): %s", path, status, verdict->why.reason, verdict->why.detail);
        return;
    }
    char result[RESULT_TEXT_SIZE];
    char id[RUN_ID_TEXT_SIZE];
    result_format(result, &verdict->result, run->course->sim.mode);
    if (verdict->status == VERDICT_NOT_BEST) {
        cli_print("%s: %s, %s on %s; your best is rank %u of %u", path, status, result,
                  run->course->name, verdict->rank, verdict->total);
    } else {
        cli_print("%s: %s, %s on %s, rank %u of %u, run %s", path, status, result,
                  run->course->name, verdict->rank, verdict->total,
                  run_id_format(id, &verdict->run));
    }
}

static Verdict verdict_of_error(const Error *error) {
    return (Verdict){.status = error->code == ERROR_NETWORK ? VERDICT_RETRY : VERDICT_REFUSED,
                     .why = message_why(error_reason(error), "%s", error->message)};
}

/* Once *lost is set, the server is gone, and the remaining runs are given that as their verdict. */
static int submit_file(Remote *remote, Error **lost, const char *path, bool json) {
    AUTO(Error) unread = NULL;
    AUTO(Run) run = run_file_load(path, &unread);
    Verdict verdict = {0};
    int status = EXIT_SUCCESS;
    if (!run || *lost || !remote_submit(remote, run, &verdict, lost)) {
        verdict = verdict_of_error(run ? *lost : unread);
        status = error_exit_status(run ? *lost : unread);
    } else if (!was_judged_valid(&verdict)) {
        status = verdict.status == VERDICT_REFUSED ? 1 : 2;
    }
    if (json) {
        print_json(path, &verdict);
    } else {
        print_line(path, run, &verdict);
    }
    return status;
}

static int submit(char **argv) {
    AUTO_CLEAR(RemoteOptions) where = {0};
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        REMOTE_SERVER_OPTION(where),
        REMOTE_PROFILE_OPTION(where),
        TEXT_OPTION("name", 0, &where.name, "Take this name on the server", "NAME"),
        FLAG_OPTION("json", 0, &json, "Print a JSON object for each run"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, options, argv, &error);
    AUTO(Remote) remote = paths ? remote_open(&where, &error) : NULL;
    int status = remote ? EXIT_SUCCESS : cli_fail(error);
    if (!remote && !(json && paths && error->code >= ERROR_NETWORK)) {
        return status;
    }
    for (char **path = paths; *path; path++) {
        int own_status = submit_file(remote, &error, *path, json);
        status = MAX(status, own_status);
    }
    return status;
}

const Subcommand command_submit = {"Hand runs to a server", submit};
