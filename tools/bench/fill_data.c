/* fill-data: makes a data folder with a large board, to start a server on or to reuse. */
#include "bench.h"
#include "fill.h"

#include "os/cli.h"

int main(int argc, char **argv) {
    (void)argc;
    const CliUsage usage = {
        .name = "fill-data",
        .operands = "DIR [PLAYERS]",
        .summary =
            "Fills a new data folder with bots' runs on " FILL_COURSE ": a million, or PLAYERS.",
        .examples = "  fill-data /tmp/million\n",
        .min_operands = 1,
        .max_operands = 2,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, NULL, argv, &error);
    bench_check(error);
    fill_folder(operands[0], operands[1] ? fill_parse_players(operands[1], 1) : fill_players());
    return 0;
}
