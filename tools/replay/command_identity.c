#include "remote.h"

#include "base/hex.h"
#include "net/profile_folder.h"

#include <string.h>

static const CliUsage usage = {
    .name = "ghostclimb-replay identity",
    .operands = "[export FILE | import FILE]",
    .summary = "Prints your public key, or moves your identity to another machine, with your name\n"
               "and records on every server. An import keeps the identity that it replaces, as\n"
               "identity.key.old1 in the profile. Whoever has an exported file can play as you.",
    .examples = "  ghostclimb-replay identity export me.key\n"
                "  ghostclimb-replay identity import me.key\n",
    .max_operands = 2,
};

static bool move(const char *folder, const char *verb, const char *path, Error **error) {
    if (path && strcmp(verb, "export") == 0) {
        return profile_folder_export(folder, path, error);
    }
    if (path && strcmp(verb, "import") == 0) {
        return profile_folder_import(folder, path, error);
    }
    return error_set(error, ERROR_USAGE, "expected `export FILE` or `import FILE`");
}

static int identity(char **argv) {
    AUTO_CLEAR(RemoteOptions) where = {0};
    const GOptionEntry options[] = {REMOTE_PROFILE_OPTION(where), G_OPTION_ENTRY_NULL};
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    AUTO_FREE char *folder = profile_folder_path(where.profile);
    Identity own;
    if (!operands || (operands[0] && !move(folder, operands[0], operands[1], &error)) ||
        !profile_folder_identity(folder, &own, &error)) {
        return cli_fail(error);
    }
    char key[2 * PLAYER_KEY_SIZE + 1];
    cli_print("%s", hex_format(key, own.key.bytes, PLAYER_KEY_SIZE));
    return EXIT_SUCCESS;
}

const Subcommand command_identity = {"Show your key, or move it to another machine", identity};
