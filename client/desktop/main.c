#include "loop.h"
#include "os/cli.h"
#include "screenshot.h"

static const CliUsage usage = {
    .name = "ghostclimb",
    .operands = "[RUN]",
    .summary = "Climb, and race the ghosts of those who climbed before you.\n"
               "With RUN, a .ghost file or an input log, open it in the replay viewer.",
    .examples = "  ghostclimb\n"
                "  ghostclimb --course rush:42 --server example.org:24816 --name Moth\n"
                "  ghostclimb --ghost friend.ghost\n"
                "  ghostclimb bug.ghost --screenshot bug.png --tick 1200",
    .max_operands = 1,
};

int main(G_GNUC_UNUSED int argc, char **argv) {
    AUTO_FREE char *course = NULL;
    AUTO_FREE char *server = NULL;
    AUTO_FREE char *profile = NULL;
    AUTO_FREE char *name = NULL;
    AUTO_FREE char *picture = NULL;
    AUTO_FREE char *tick = NULL;
    AUTO_FREE char *size = NULL;
    g_auto(GStrv) ghosts = NULL;
    gboolean host = false;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"course", 0, 0, text, &course,
         "Start on rush:SEED, classic:SEED, level:NAME, level:PATH.tmj or daily", "COURSE"},
        {"server", 0, 0, text, &server, "Play on this server, not on one of your own", "HOST:PORT"},
        {"host", 0, 0, G_OPTION_ARG_NONE, &host, "Let friends join this game", NULL},
        {"profile", 0, 0, text, &profile, "Keep settings, identity and runs in this folder", "DIR"},
        {"name", 0, 0, text, &name, "The name that other players see", "NAME"},
        {"ghost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ghosts, "Race this run; may be repeated",
         "RUN"},
        {"screenshot", 0, 0, text, &picture, "Draw a tick of RUN and exit; needs no display",
         "OUT.png"},
        {"tick", 0, 0, text, &tick, "The tick to draw, at 60 a second (default 0)", "N"},
        {"size", 0, 0, text, &size, "The screenshot's size (default 800x600)", "WxH"},
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, entries, argv, &error);
    if (!operands) {
        return cli_fail(error);
    }
    CommandLine command = {.run = operands[0],
                           .course = course,
                           .server = server,
                           .profile = profile,
                           .name = name,
                           .ghosts = ghosts,
                           .host = host};
    Screenshot screenshot = {picture, tick, size};
    bool ok = picture || tick || size ? screenshot_take(&screenshot, &command, &error)
                                      : loop_play(&command, &error);
    return ok ? 0 : cli_fail(error);
}
