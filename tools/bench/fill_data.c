/* fill-data: makes a data folder with a large board, to start a server on or to reuse. */
#include "base/number.h"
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
    guint64 players = fill_players();
    if (!operands || (operands[1] && !number_parse(operands[1], 1, UINT32_MAX, &players))) {
        return cli_fail(error);
    }
    fill_folder(operands[0], (uint32_t)players);
    return 0;
}
