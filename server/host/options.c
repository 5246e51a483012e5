#include "host/options.h"

#include "host/config.h"
#include "os/cli.h"

static const CliUsage usage = {
    .name = "ghostclimb-server",
    .operands = "",
    .summary = "Verifies runs, keeps the boards, and lets players race each other.\n"
               "For moderation and backups, see `ghostclimb-server admin --help`.",
    .examples =
        "  ghostclimb-server                     serve this machine alone\n"
        "  ghostclimb-server --host              serve friends, and show the link to send them\n"
        "  ghostclimb-server --config server.ini --set server.name=Summit\n"
        "  ghostclimb-server admin --data DIR status\n",
};

typedef struct {
    char *data, *listen, *http, *metrics, *config;
    char **assignments;
    gboolean solo, host, list_settings;
} ServerArguments;

static void arguments_clear(ServerArguments *given) {
    g_free(given->data);
    g_free(given->listen);
    g_free(given->http);
    g_free(given->metrics);
    g_free(given->config);
    g_strfreev(given->assignments);
}
DEFINE_AUTO_CLEAR(ServerArguments, arguments_clear)

static bool read_arguments(ServerArguments *given, char **argv, Error **error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"data", 0, 0, text, &given->data, "Keep the database and keys here", "DIR"},
        {"listen", 0, 0, text, &given->listen, "Serve the game here (UDP)", "ADDR:PORT"},
        {"http", 0, 0, text, &given->http, "Serve the web pages here, or `off`", "ADDR:PORT"},
        {"metrics", 0, 0, text, &given->metrics, "Serve /metrics here", "ADDR:PORT"},
        {"config", 0, 0, text, &given->config, "Read settings from an INI file", "FILE"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given->assignments, "Change a setting",
         "KEY=VALUE"},
        {"list-settings", 0, 0, flag, &given->list_settings, "List every setting", NULL},
        {"host", 0, 0, flag, &given->host, "Let other machines in, and show a link and its QR code",
         NULL},
        {"solo", 0, 0, flag, &given->solo, "Use free ports, and stop when input ends", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&usage, entries, argv, error);
    return operands != NULL;
}

/* Does nothing if `value` is NULL. */
static bool set(ServerSettings *settings, const char *key, const char *value, Error **error) {
    return !value || settings_set(settings, key, value, NULL, error);
}

static bool apply_roles(ServerSettings *settings, const ServerArguments *given, Error **error) {
    if (given->solo && !(set(settings, "server.listen", "127.0.0.1:0", error) &&
                         set(settings, "web.listen", given->host ? NULL : "127.0.0.1:0", error) &&
                         set(settings, "limits.free_disk_mib", "4", error) &&
                         set(settings, "server.log_level", "warning", error))) {
        return false;
    }
    return !given->host || set(settings, "server.listen", "0.0.0.0", error);
}

static bool apply(ServerSettings *settings, const ServerArguments *given, Error **error) {
    bool ok = apply_roles(settings, given, error) &&
              (!given->config || config_read_file(settings, given->config, error)) &&
              set(settings, "server.data", given->data, error) &&
              set(settings, "server.listen", given->listen, error) &&
              set(settings, "web.listen", given->http, error) &&
              set(settings, "web.metrics", given->metrics, error);
    for (char **each = given->assignments; ok && each && *each; each++) {
        ok = config_assign(settings, *each, error);
    }
    if (ok && given->host && *settings->http == '\0') {
        ok = set(settings, "web.listen", settings->listen, error);
    }
    if (ok && *settings->data == '\0') {
        AUTO_FREE char *usual = g_build_filename(g_get_user_data_dir(), usage.name, NULL);
        ok = set(settings, "server.data", usual, error);
    }
    return ok && (*settings->listen || error_set(error, ERROR_USAGE, "server.listen is empty"));
}

bool options_parse(ServerOptions *options, char **argv, Error **error) {
    AUTO_CLEAR(ServerArguments) given = {0};
    if (!read_arguments(&given, argv, error)) {
        return false;
    }
    *options = (ServerOptions){settings_new(), given.solo, given.host, given.list_settings};
    return apply(options->settings, &given, error);
}

void options_clear(ServerOptions *options) {
    RELEASE(options->settings, settings_free);
}
