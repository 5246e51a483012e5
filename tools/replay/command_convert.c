#include "command.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay convert",
    .operands = "IN OUT",
    .summary = "Writes a run as a .ghost file or as an input log (.txt), by OUT's ending.\n"
               "With - as OUT, the input log goes to standard output.",
    .examples = "  ghostclimb-replay convert run.ghost run.txt\n"
                "  ghostclimb-replay convert run.txt run.ghost\n"
                "  ghostclimb-replay convert run.ghost - | less\n",
    .min_operands = 2,
    .max_operands = 2,
};

static int convert(char **argv) {
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, NULL, argv, &error);
    if (!paths || !run_file_check_ending(paths[1], &error)) {
        return cli_fail(error);
    }
    AUTO(Run) run = command_load_run(paths[0], &error);
    return run && run_file_save(run, paths[1], &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_convert = {"Turn a .ghost file into an input log, or back", convert};
