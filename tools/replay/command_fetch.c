#include "remote.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay fetch",
    .operands = "RUN_ID",
    .summary = "Downloads a stored run, to watch, race or study. `board` shows the ids.",
    .examples = "  ghostclimb-replay fetch 3f9a0c1d5e7b42a8961c0d2e4f6a8b0c -o rival.ghost \\\n"
                "      --server example.org\n",
    .min_operands = 1,
    .max_operands = 1,
};

typedef struct {
    Blob *content;
    char player[PROTO_NAME_SIZE];
} FetchedRun;

static bool read_ghost(void *context, const Message *answer, Blob *blob) {
    FetchedRun *fetched = context;
    if (answer->type == MSG_GHOST && !fetched->content) {
        fetched->content = blob_ref(blob);
        MESSAGE_SET_TEXT(fetched->player, answer->ghost.row.name);
    }
    return answer->type == MSG_DONE;
}

static Run *download_run(const RemoteOptions *where, const char *id, Error **error) {
    Message request = {.type = MSG_ASK_RUN};
    AUTO(Remote) remote = run_id_parse(&request.run, id, error) ? remote_open(where, error) : NULL;
    FetchedRun fetched = {0};
    bool answered = remote && remote_ask(remote, request, read_ghost, &fetched, error);
    AUTO(Blob) content = fetched.content;
    if (answered && !content) {
        error_put(error, ERROR_NOT_FOUND, "the server has no run %s", id);
    }
    return answered && content ? run_new(content, fetched.player, error) : NULL;
}

static bool check_output(const char *path, Error **error) {
    return path ? run_file_check_ending(path, error)
                : error_set(error, ERROR_USAGE, "expected -o OUT, the file to write");
}

static int fetch(char **argv) {
    AUTO_CLEAR(RemoteOptions) where = {0};
    AUTO_FREE char *output = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &output, "The .ghost or .txt file to write", "OUT"),
        REMOTE_SERVER_OPTION(where),
        REMOTE_PROFILE_OPTION(where),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    if (!operands || !check_output(output, &error)) {
        return cli_fail(error);
    }
    AUTO(Run) run = download_run(&where, operands[0], &error);
    return run && run_file_save(run, output, &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_fetch = {"Download a run from a server", fetch};
