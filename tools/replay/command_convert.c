#include "tick_range.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay convert",
    .operands = "IN OUT",
    .summary = "Writes a run as a .ghost file or as an input log (.txt), by OUT's ending.\n"
               "With - as OUT, the input log goes to standard output. With --from, it starts from\n"
               "the state that the run has on that tick.",
    .examples = "  ghostclimb-replay convert run.ghost run.txt\n"
                "  ghostclimb-replay convert run.txt run.ghost\n"
                "  ghostclimb-replay convert run.ghost - --from 1:02 | less\n",
    .min_operands = 2,
    .max_operands = 2,
};

static int convert(char **argv) {
    AUTO_FREE char *from = NULL;
    const GOptionEntry options[] = {TICK_FROM_OPTION(&from), G_OPTION_ENTRY_NULL};
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, options, argv, &error);
    TickRange range;
    if (!paths || !run_file_check_ending(paths[1], &error) ||
        !tick_range_parse(&range, from, NULL, &error)) {
        return cli_fail(error);
    }
    AUTO(Clip) whole = command_load_clip(paths[0], &error);
    AUTO(Clip) clip = !whole                           ? NULL
                      : range.from > whole->start.tick ? clip_from_tick(whole, range.from, &error)
                                                       : clip_ref(whole);
    return clip && run_file_save_clip(clip, paths[1], &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_convert = {"Turn a .ghost file into an input log, or back", convert};
