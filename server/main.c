#include "admin/url_arguments.h"
#include "host/invitation.h"
#include "host/log.h"
#include "host/options.h"
#include "host/reload.h"
#include "host/shared_store.h"
#include "os/cli.h"
#include "os/interrupt.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_CANNOT_START = 2
};

static bool serve(ServerSettings *settings, const ServerOptions *options, Error **error) {
    log_install(settings->log_level);
    if (options->wait) { /* while a signal still ends the process */
        shared_store_await(settings);
    }
    int signals = interrupt_open_descriptor(error);
    AUTO(Host) host = signals >= 0 ? host_open(settings, error) : NULL;
    if (!host || !host_take_commands(host, options, error)) {
        return false;
    }
    host_print_ready(host);
    if (options->host && !options->solo) {
        invitation_print(host);
    }
    host_run(host, signals);
    return true;
}

static bool check(const ServerSettings *settings, Error **error) {
    log_install(LOG_LEVEL_ERROR); /* the error says it all */
    AUTO_FREE char *sentence = reload_check(settings, error);
    if (sentence) {
        cli_print("%s", sentence);
    }
    return sentence != NULL;
}

int main(int argc, char **argv) {
    if (argc > 1 && g_str_equal(argv[1], "admin")) {
        return admin_main(argv + 1);
    }
    AUTO(Error) error = NULL;
    AUTO_CLEAR(ServerOptions) options = {0};
    AUTO(ServerSettings) settings =
        options_parse(&options, argv, &error) ? options_read(&options, &error) : NULL;
    if (!settings) {
        return cli_fail(error);
    }
    url_arguments_hide(argv);
    if (options.list_settings) {
        AUTO_FREE char *table = settings_describe();
        fputs(table, stdout);
    } else if (options.check ? !check(settings, &error) : !serve(settings, &options, &error)) {
        cli_say("%s", error->message);
        if (options.solo) { /* the game reads this in place of the ready line */
            printf("failed %s\n", error->message);
        }
        return EXIT_CANNOT_START;
    }
    return EXIT_SUCCESS;
}
