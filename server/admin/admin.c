/* Finds the command, and runs it here or in the server. */
#include "admin/commands.h"
#include "base/macros.h"
#include "os/cli.h"

#include <stdlib.h>
#include <string.h>

#define PROGRAM "ghostclimb-server admin"

enum {
    /* A server that is starting has the lock before it listens. */
    CONNECT_TRIES = 200,
    CONNECT_PAUSE_US = 50000
};

typedef struct {
    const char *name, *operands;
    unsigned operand_count;
    const char *brief;
    bool (*read)(const AdminRequest *request, Error **error); /* NULL if it changes something */
} AdminCommand;

static const AdminCommand commands[] = {
    {"status", "", 0, "whether the server runs, and what it holds", admin_status},
    {"inspect", "RUN_ID", 1, "how a run arrived, its key rates, the closest run", admin_inspect},
    {"player", "NAME", 1, "a player's devices, and who has merged into them", admin_player},
    {"remove", "RUN_ID", 1, "take a run off its boards", NULL},
    {"restore", "RUN_ID", 1, "undo remove", NULL},
    {"ban", "NAME", 1, "shut a player out, and hide all their runs", NULL},
    {"unban", "NAME", 1, "undo ban", NULL},
    {"rename", "NAME NEW", 2, "give a player another name", NULL},
    {"erase", "NAME", 1, "delete a player and their runs, for good", NULL},
    {"log", "", 0, "list what moderators have done", admin_log},
    {"reverify", "", 0, "check the database, and simulate every run again", admin_reverify},
    {"export", "COURSE", 1, "print a board as CSV, or with --json as JSON", admin_export},
    {"backup", "DIR", 1, "copy the database, key and secret to a new folder", admin_backup},
};

static char *summary(void) {
    GString *text = g_string_new("Looks after a server's data, whether or not the server is "
                                 "running.\nOnly the owner of the data folder may.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        AUTO_FREE char *form = g_strjoin(" ", commands[i].name, commands[i].operands, NULL);
        g_string_append_printf(text, "\n  %-18s%s", form, commands[i].brief);
    }
    return g_string_free(text, false);
}

static const AdminCommand *find_command(char **words, Error **error) {
    for (const AdminCommand *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (strcmp(command->name, words[0]) != 0) {
            continue;
        }
        if (g_strv_length(words + 1) == command->operand_count) {
            return command;
        }
        return error_null(error, ERROR_USAGE, "`%s` takes %s%s", command->name,
                          command->operand_count ? command->operands : "nothing more",
                          strstr(command->operands, "NAME") ? "; put a name with spaces in quotes"
                                                            : "");
    }
    return error_null(error, ERROR_USAGE, "there is no command '%s'; see `" PROGRAM " --help`",
                      words[0]);
}

static bool enter_folder(const char *folder, Error **error) {
    if (!folder) {
        return error_set(error, ERROR_USAGE, "name the server's data folder with --data DIR");
    }
    AUTO_FREE char *database = g_build_filename(folder, STORE_FILE_NAME, NULL);
    return local_socket_become_owner(folder, error) &&
           (g_file_test(database, G_FILE_TEST_EXISTS) ||
            error_set(error, ERROR_IO, "%s is no server's data folder: it has no " STORE_FILE_NAME,
                      folder));
}

static char *moderate(const char *folder, char **words, Error **error) {
    for (int tries = 0; tries < CONNECT_TRIES && store_is_in_use(folder); tries++) {
        int connection = local_socket_connect(folder, ADMIN_SOCKET_NAME);
        if (connection >= 0) {
            return admin_ask(connection, words, error);
        }
        g_usleep(CONNECT_PAUSE_US);
    }
    AUTO(Store) store = store_open(folder, NULL, error);
    return store ? admin_moderate(store, false, words, error) : NULL;
}

static bool run(const char *folder, char **words, bool json, Error **error) {
    const AdminCommand *command = find_command(words, error);
    if (command && json && command->read != admin_export) {
        return error_set(error, ERROR_USAGE, "only `export` takes --json");
    }
    if (!command || !enter_folder(folder, error)) {
        return false;
    }
    if (command->read) {
        AUTO(StoreReader) reader = store_reader_open(folder, error);
        return reader && command->read(&(AdminRequest){folder, reader, words + 1, json}, error);
    }
    AUTO_FREE char *sentence = moderate(folder, words, error);
    if (sentence) {
        cli_print("%s", sentence);
    }
    return sentence != NULL;
}

int admin_main(char **argv) {
    AUTO_FREE char *folder = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &folder, "The server's data folder", "DIR"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Export one JSON object a line", NULL},
        G_OPTION_ENTRY_NULL,
    };
    AUTO_FREE char *about = summary();
    const CliUsage usage = {
        .name = PROGRAM,
        .operands = "COMMAND [ARGUMENT...]",
        .summary = about,
        .examples = "  " PROGRAM " --data data status\n"
                    "  " PROGRAM " --data data ban SwiftOtter42\n"
                    "  " PROGRAM " --data data export daily > today.csv\n",
        .min_operands = 1,
        .max_operands = G_MAXINT,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) words = cli_parse(&usage, options, argv, &error);
    bool done = words && run(folder, words, json, &error) && cli_flush_results(&error);
    return done ? EXIT_SUCCESS : cli_fail(error);
}
