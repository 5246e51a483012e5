/* Finds the command, and runs it here or in the server. */
#include "admin/commands.h"
#include "admin/url_arguments.h"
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
    const char *name;     /* one word or two */
    const char *operands; /* the last may end in dots */
    const char *brief;
    bool (*run)(const AdminRequest *request, Error **error); /* NULL for admin_change() */
    const char *options; /* that it takes besides --data, with a space after each */
} AdminCommand;

static const AdminCommand commands[] = {
    {"status", "", "whether the server runs, and what it holds", admin_status, ""},
    {"inspect", "RUN_ID", "how a run arrived, its key rates, the closest run", admin_inspect, ""},
    {"player", "NAME", "a player's devices, and who has merged into them", admin_player, ""},
    {"players", "", "list the players", admin_players, "--json "},
    {"bans", "", "list who is banned, why, and until when", admin_bans, "--json "},
    {"runs", "NAME", "list a player's runs, removed ones too", admin_runs, "--json "},
    {"reports", "", "list players' reports that await a moderator", admin_reports, "--json "},
    {"fetch", "RUN_ID", "print a run's .ghost file, even if it is removed", admin_fetch, ""},
    {"remove", "RUN_ID", "take a run off its boards", NULL, ""},
    {"restore", "RUN_ID", "undo remove", NULL, ""},
    {"ban", "NAME", "shut a player out, and hide all their runs", admin_ban, "--reason --until "},
    {"unban", "NAME", "undo ban", NULL, ""},
    {"rename", "NAME NEW", "give a player another name", NULL, ""},
    {"dismiss", "NAME", "close the reports of a name that is fine", NULL, ""},
    {"moderator add", "NAME", "let a player use /moderate", admin_moderator_add, ""},
    {"moderator remove", "NAME", "undo moderator add", admin_moderator_remove, ""},
    {"erase", "NAME", "delete a player and their runs, for good", NULL, ""},
    {"log", "", "list what moderators have done", admin_log, "--json "},
    {"reverify", "", "check the database, and simulate every run again", admin_reverify, ""},
    {"export", "COURSE", "print a board, or event:NAME, as CSV", admin_export, "--json "},
    {"backup", "DIR", "copy the database, key and secret to a new folder", admin_backup, ""},
    {"move-to", "URL", "copy a stopped server's data into empty PostgreSQL", admin_move_to, ""},
    {"reload", "", "apply changed settings and maps, and drop nobody", admin_reload, ""},
    {"drain", "", "send players elsewhere as their runs end, then stop", admin_drain, ""},
    {"invite", "", "make a code and a link for a private server", admin_invite, "--until "},
    {"invite list", "", "list the invitations", admin_invite_list, "--json "},
    {"invite withdraw", "CODE", "end an invitation; its players stay", NULL, ""},
    {"event create", "NAME", "announce an event; needs --course, --from, --until",
     admin_event_create, "--course --from --until --title --live-only --secret --hold "},
    {"event list", "", "list the events", admin_event_list, "--json "},
    {"event close", "NAME", "end an event now", admin_event_close, ""},
    {"event delete", "NAME", "call off an event that nobody has played", admin_event_delete, ""},
    {"event held", "NAME", "list the results that wait for a moderator", admin_event_held,
     "--json "},
    {"release", "RUN_ID...", "let held, reported or suspicious runs stand", admin_release, ""},
    {"season create", "NAME", "add up the events and dailies of a time", admin_season_create,
     "--from --until --title --no-dailies "},
    {"season list", "", "list the seasons", admin_season_list, "--json "},
    {"season close", "NAME", "end a season now", admin_event_close, ""},
    {"season delete", "NAME", "delete a season; its events stay", admin_event_delete, ""},
};

static char *summary(void) {
    GString *text = g_string_new("Looks after a server's data, whether or not the server is "
                                 "running.\nOnly the owner of the data folder may.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        AUTO_FREE char *form = g_strjoin(" ", commands[i].name, commands[i].operands, NULL);
        g_string_append_printf(text, "\n  %-23s%s", form, commands[i].brief);
    }
    return g_string_free(text, false);
}

static guint count_words(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    return g_strv_length(words);
}

static bool check_operands(const AdminCommand *command, guint count, Error **error) {
    guint named = count_words(command->operands);
    return count == named || (count > named && g_str_has_suffix(command->operands, "...")) ||
           error_set(error, ERROR_USAGE, "`%s` takes %s%s", command->name,
                     named ? command->operands : "nothing more",
                     strstr(command->operands, "NAME") ? "; put a name with spaces in quotes" : "");
}

/* The longest name that the words start with. */
static const AdminCommand *find_command(char **words, Error **error) {
    AUTO_FREE char *first = g_strconcat(words[0], " ", NULL);
    AUTO_FREE char *both = g_strconcat(first, words[1], NULL);
    AUTO_FREE char *seconds = NULL;
    const AdminCommand *found = NULL;
    for (const AdminCommand *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (!g_str_has_prefix(command->name, first)) {
            found = !found && !strchr(words[0], ' ') && g_str_equal(command->name, words[0])
                        ? command
                        : found;
        } else if (g_str_equal(command->name, both)) {
            return command;
        } else {
            text_append(&seconds, "%s%s", seconds ? ", " : "", command->name + strlen(first));
        }
    }
    if (!found && seconds) {
        error_put(error, ERROR_USAGE, "`%s` is followed by one of: %s", words[0], seconds);
    } else if (!found) {
        error_put(error, ERROR_USAGE, "there is no command '%s'; see `" PROGRAM " --help`",
                  words[0]);
    }
    return found;
}

static bool check_options(const AdminCommand *command, const GOptionEntry *option, Error **error) {
    for (; option->long_name; option++) {
        bool is_given = option->arg == G_OPTION_ARG_NONE ? *(gboolean *)option->arg_data != FALSE
                                                         : *(void **)option->arg_data != NULL;
        AUTO_FREE char *word = g_strconcat("--", option->long_name, " ", NULL);
        if (is_given && !strstr(command->options, word)) {
            return error_set(error, ERROR_USAGE, "`%s` does not take --%s", command->name,
                             option->long_name);
        }
    }
    return true;
}

static bool enter_folder(const char *folder, Error **error) {
    if (!folder) {
        return error_set(error, ERROR_USAGE, "name the server's data folder with --data DIR");
    }
    return local_socket_become_owner(folder, error) &&
           (data_folder_has(folder, STORE_FILE_NAME) || data_folder_has(folder, DATA_URL_FILE) ||
            error_set(error, ERROR_IO, "%s is no server's data folder: it has no " STORE_FILE_NAME,
                      folder));
}

static char *apply_here_or_in_server(const char *folder, char **words, Error **error) {
    for (int tries = 0; tries < CONNECT_TRIES && store_is_in_use(folder); tries++) {
        int connection = local_socket_connect(folder, ADMIN_SOCKET_NAME);
        if (connection >= 0) {
            return admin_ask(connection, words, error);
        }
        g_usleep(CONNECT_PAUSE_US);
    }
    AUTO_FREE char *url = data_folder_read_url(folder, error);
    AUTO(Store) store = url ? store_open(folder, &(StoreOptions){.url = url}, error) : NULL;
    return store ? admin_apply(&(AdminServer){.store = store}, words, error) : NULL;
}

bool admin_change(const char *folder, char **words, Error **error) {
    AUTO_FREE char *sentence = apply_here_or_in_server(folder, words, error);
    g_auto(GStrv) lines = g_strsplit(sentence ? sentence : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        cli_print("%s", *line);
    }
    return sentence != NULL;
}

bool admin_reload(const AdminRequest *request, Error **error) {
    return store_is_in_use(request->folder)
               ? admin_change(request->folder, (char *[]){(char *)"reload", NULL}, error)
               : error_set(error, ERROR_USAGE,
                           "the server is not running; it reads its files when it starts");
}

/* `entries` are those that filled in the request's options. */
static bool run(AdminRequest request, const GOptionEntry *entries, char **words, Error **error) {
    const AdminCommand *command = find_command(words, error);
    if (!command) {
        return false;
    }
    request.operands = words + count_words(command->name);
    if (!check_operands(command, g_strv_length(request.operands), error) ||
        !check_options(command, entries, error) || !enter_folder(request.folder, error)) {
        return false;
    }
    if (!command->run) {
        return admin_change(request.folder, words, error);
    }
    if (command->run == admin_reload || command->run == admin_drain ||
        command->run == admin_move_to) {
        return command->run(&request, error);
    }
    AUTO_FREE char *url = data_folder_read_url(request.folder, error);
    AUTO(StoreReader) reader = url ? store_reader_open(request.folder, url, error) : NULL;
    request.url = url;
    request.reader = reader;
    return reader && command->run(&request, error);
}

static void clear_options(AdminOptions *options) {
    g_free(options->from);
    g_free(options->until);
    g_free(options->title);
    g_free(options->hold);
    g_free(options->reason);
    g_strfreev(options->courses);
}
DEFINE_AUTO_CLEAR(AdminOptions, clear_options)

static void say_log_line(const char *domain G_GNUC_UNUSED, GLogLevelFlags level,
                         const char *message, void *data G_GNUC_UNUSED) {
    if (!(level & G_LOG_LEVEL_DEBUG)) {
        cli_say("%s", message);
    }
}

int admin_main(char **argv) {
    g_log_set_default_handler(say_log_line, NULL);
    AUTO_FREE char *folder = NULL;
    AUTO_CLEAR(AdminOptions) given = {0};
    const GOptionEntry options[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &folder, "The server's data folder", "DIR"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &given.json, "Print one JSON object a line", NULL},
        {"course", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.courses,
         "A course of the event; repeat it", "COURSE"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &given.from,
         "The start, as 2027-03-01T18:00:00Z or now", "TIME"},
        {"until", 0, 0, G_OPTION_ARG_FILENAME, &given.until, "The end", "TIME"},
        {"reason", 0, 0, G_OPTION_ARG_FILENAME, &given.reason, "What a banned player is told",
         "TEXT"},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &given.title, "What players see (default: the name)",
         "TEXT"},
        {"live-only", 0, 0, G_OPTION_ARG_NONE, &given.live_only, "Count no uploaded run", NULL},
        {"secret", 0, 0, G_OPTION_ARG_NONE, &given.secret, "Hide the courses until the start",
         NULL},
        {"hold", 0, 0, G_OPTION_ARG_FILENAME, &given.hold, "Hold the top N results for a moderator",
         "N"},
        {"no-dailies", 0, 0, G_OPTION_ARG_NONE, &given.no_dailies,
         "Leave the dailies out of the season", NULL},
        G_OPTION_ENTRY_NULL,
    };
    AUTO_FREE char *about = summary();
    const CliUsage usage = {
        .name = PROGRAM,
        .operands = "COMMAND [ARGUMENT...]",
        .summary = about,
        .examples = "  " PROGRAM " --data data status\n"
                    "  " PROGRAM " --data data ban SwiftOtter42\n"
                    "  " PROGRAM " --data data export daily > today.csv\n"
                    "  " PROGRAM " --data data event create cup --course rush:42 \\\n"
                    "      --from now --until 2027-03-01T18:00:00Z\n",
        .min_operands = 1,
        .max_operands = G_MAXINT,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) words = cli_parse(&usage, options, argv, &error);
    AdminRequest request = {folder, .options = &given};
    const char *lead = words && g_str_equal(words[0], "move-to") ? words[0] : NULL;
    bool is_understood = url_arguments_check(argv, lead, "`move-to 'URL'`", &error) && words;
    url_arguments_hide(argv);
    bool done =
        is_understood && run(request, options + 1, words, &error) && cli_flush_results(&error);
    return done ? EXIT_SUCCESS : cli_fail(error);
}
