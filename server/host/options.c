#include "host/options.h"

#include "admin/data_folder.h"
#include "admin/url_arguments.h"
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
        "  ghostclimb-server --config server.ini --check\n"
        "  ghostclimb-server admin --data DIR status\n",
};

void options_clear(ServerOptions *options) {
    g_free(options->data);
    g_free(options->listen);
    g_free(options->http);
    g_free(options->metrics);
    g_free(options->config);
    g_strfreev(options->assignments);
}

bool options_parse(ServerOptions *options, char **argv, Error **error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"data", 0, 0, text, &options->data, "Keep the database and keys here", "DIR"},
        {"listen", 0, 0, text, &options->listen, "Serve the game here (UDP)", "ADDR:PORT"},
        {"http", 0, 0, text, &options->http, "Serve the web pages here, or `off`", "ADDR:PORT"},
        {"metrics", 0, 0, text, &options->metrics, "Serve /metrics here", "ADDR:PORT"},
        {"config", 0, 0, text, &options->config, "Read settings from an INI file", "FILE"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->assignments, "Change a setting",
         "KEY=VALUE"},
        {"check", 0, 0, flag, &options->check, "Check the settings and maps, and exit", NULL},
        {"list-settings", 0, 0, flag, &options->list_settings, "List every setting", NULL},
        {"wait", 0, 0, flag, &options->wait, "Wait until store.url's database answers", NULL},
        {"host", 0, 0, flag, &options->host,
         "Let other machines in, and show a link and its QR code", NULL},
        {"solo", 0, 0, flag, &options->solo, "Use free ports, and stop when input ends", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&usage, entries, argv, error);
    return url_arguments_check(argv, operands ? "--set" : NULL, "--set 'store.url=URL'", error) &&
           operands;
}

/* Does nothing if `value` is NULL. */
static bool set(ServerSettings *settings, const char *key, const char *value, Error **error) {
    return !value || settings_set(settings, key, value, NULL, error);
}

static bool apply_roles(ServerSettings *settings, const ServerOptions *options, Error **error) {
    settings->is_solo = options->solo;
    if (options->solo &&
        !(set(settings, "server.listen", "127.0.0.1:0", error) &&
          set(settings, "web.listen", options->host ? NULL : "127.0.0.1:0", error) &&
          set(settings, "limits.free_disk_mib", "4", error) &&
          set(settings, "server.log_level", "warning", error))) {
        return false;
    }
    return !options->host || set(settings, "server.listen", "0.0.0.0", error);
}

/* Once its data is in a shared database, a folder's own is missing or stale. */
static bool recall_database(ServerSettings *settings, Error **error) {
    AUTO_FREE char *url = data_folder_read_url(settings->data, error);
    settings->is_url_remembered = url && *url;
    return url && set(settings, "store.url", url, error);
}

static bool apply(ServerSettings *settings, const ServerOptions *options, Error **error) {
    bool ok = apply_roles(settings, options, error) &&
              (!options->config || config_read_file(settings, options->config, error)) &&
              set(settings, "server.data", options->data, error) &&
              set(settings, "server.listen", options->listen, error) &&
              set(settings, "web.listen", options->http, error) &&
              set(settings, "web.metrics", options->metrics, error);
    for (char **each = options->assignments; ok && each && *each; each++) {
        ok = config_assign(settings, *each, error);
    }
    if (ok && options->host && *settings->http == '\0') {
        ok = set(settings, "web.listen", settings->listen, error);
    }
    if (ok && *settings->data == '\0') {
        AUTO_FREE char *usual = g_build_filename(g_get_user_data_dir(), usage.name, NULL);
        ok = set(settings, "server.data", usual, error);
    }
    ok = ok && (*settings->store_url || recall_database(settings, error));
    return ok && (*settings->listen || error_set(error, ERROR_USAGE, "server.listen is empty"));
}

ServerSettings *options_read(const ServerOptions *options, Error **error) {
    AUTO(ServerSettings) settings = settings_new();
    return apply(settings, options, error) ? TAKE(settings) : NULL;
}

ServerSettings *options_read_again(const ServerOptions *options, Error **error) {
    const char *path = options->config;
    if (path && (g_str_equal(path, "-") || (g_file_test(path, G_FILE_TEST_EXISTS) &&
                                            !g_file_test(path, G_FILE_TEST_IS_REGULAR)))) {
        return error_null(error, ERROR_USAGE, "%s is no file, so it cannot be read again", path);
    }
    return options_read(options, error);
}
