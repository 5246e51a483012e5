#include "remote.h"

#include "net/profile_folder.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay trust",
    .operands = "HOST[:PORT]#FINGERPRINT",
    .summary = "Pins a server's key, in place of the one that it showed before.\n"
               "Get the fingerprint from its operator: the server prints it as it starts.",
    .examples = "  ghostclimb-replay trust 'example.org#5d41402abc4b2a76b9719d911017c592'\n",
    .min_operands = 1,
    .max_operands = 1,
};

static bool pin(const char *profile, const char *text, Error **error) {
    ServerName name;
    if (!server_name_parse(&name, text, error)) {
        return false;
    }
    if (!name.has_fingerprint) {
        return error_set(error, ERROR_USAGE, "expected the key to trust, as '%s#FINGERPRINT'",
                         text);
    }
    AUTO_FREE char *folder = profile_folder_path(profile);
    return profile_folder_pin(folder, &name, &name.fingerprint, error);
}

static int trust(char **argv) {
    AUTO_CLEAR(RemoteOptions) where = {0};
    const GOptionEntry options[] = {REMOTE_PROFILE_OPTION(where), G_OPTION_ENTRY_NULL};
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    return operands && pin(where.profile, operands[0], &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_trust = {"Accept a server's new key", trust};
