/* ghostclimb-replay: finds the subcommand and runs it. */
#include "command.h"

#include "os/interrupt.h"

#include <string.h>

#define PROGRAM "ghostclimb-replay"

/* The build writes command_list.h, with a COMMAND(NAME) for each command_NAME.c. */
#define COMMAND(name) extern const Subcommand command_##name;
#include "command_list.h"
#undef COMMAND

static const struct {
    const char *name;
    const Subcommand *command;
} commands[] = {
#define COMMAND(name) {#name, &command_##name},
#include "command_list.h"
#undef COMMAND
};

/* Answers --help and --version, or says what is wrong. */
static int run_without_command(char **argv) {
    g_autoptr(GString) summary = g_string_new(
        "Checks, inspects and submits Ghostclimb runs. A RUN is a .ghost file or an input log,\n"
        "and - is standard input. Each command has its own --help.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        g_string_append_printf(summary, "\n  %-10s%s", commands[i].name,
                               commands[i].command->brief);
    }
    const CliUsage usage = {
        .name = PROGRAM,
        .operands = "COMMAND [ARGUMENT...]",
        .summary = summary->str,
        .examples = "  " PROGRAM " bot ascent:42 -o run.ghost\n"
                    "  " PROGRAM " verify run.ghost\n"
                    "  " PROGRAM " trace run.ghost --events\n",
        .min_operands = 1,
        .max_operands = 1,
    };
    char *first_word[] = {argv[0], argv[1], NULL};
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, NULL, first_word, &error);
    if (operands) {
        error_put(&error, ERROR_USAGE, "there is no command '%s'; see `" PROGRAM " --help`",
                  operands[0]);
    }
    return cli_fail(error);
}

static int run_command(char **argv) {
    char help[] = "--help";
    char *asking[] = {argv[0], help, help, NULL};
    if (g_strcmp0(argv[1], "help") == 0) {
        asking[1] = argv[2] ? argv[2] : help;
        argv = asking;
    }
    for (size_t i = 0; argv[1] && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].command->run(argv + 1);
        }
    }
    return run_without_command(argv);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    interrupt_on_closed_pipe();
    int status = run_command(argv);
    AUTO(Error) error = NULL;
    return cli_flush_results(&error) ? status : cli_fail(error);
}
