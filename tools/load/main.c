#include "files/course_open.h"
#include "load/swarm.h"
#include "os/cli.h"

#include <stdlib.h>
#include <string.h>

static const CliUsage usage = {
    .name = "ghostclimb-load",
    .summary =
        "Puts simulated players on a server for a while, and prints throughput and latency.\n"
        "Use a server of your own, with a data folder to throw away: each player is a new\n"
        "identity, and its runs are stored, marked as a bot's. From another machine the server\n"
        "needs --set server.bots=anyone and higher address.* limits. With no players named, it\n"
        "takes 50 live, 20 uploaders, 10 readers and 5 downloaders.\n"
        "Exits with 1 if any request was refused or unanswered, or a connection was lost.",
    .examples = "  ghostclimb-load --server 127.0.0.1\n"
                "  ghostclimb-load --server 127.0.0.1 --live 4000 --seconds 30\n"
                "  ghostclimb-load --server ws://127.0.0.1:24816/socket --live 8000\n"
                "  ghostclimb-load --server 127.0.0.1 --uploaders 500 --flat-out\n",
};

typedef struct {
    char **servers;
    char *course;
    int players[LOAD_ROLE_COUNT];
    int seconds, run_seconds, uploads, ghosts;
    gboolean flat_out;
} LoadOptions;

static bool parse(LoadOptions *options, char **argv, Error **error) {
    int *players = options->players;
    const GOptionEntry entries[] = {
        {"server", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->servers,
         "The server, or its ws:// URL. Players take several in turn", "HOST[:PORT]"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &options->seconds, "How long (default 10)", "S"},
        {"live", 0, 0, G_OPTION_ARG_INT, &players[LOAD_ROLE_LIVE], "Players who stream runs", "N"},
        {"uploaders", 0, 0, G_OPTION_ARG_INT, &players[LOAD_ROLE_UPLOADER], "Players who upload",
         "N"},
        {"readers", 0, 0, G_OPTION_ARG_INT, &players[LOAD_ROLE_READER],
         "Players who read the board", "N"},
        {"downloaders", 0, 0, G_OPTION_ARG_INT, &players[LOAD_ROLE_DOWNLOADER],
         "Players who fetch ghosts", "N"},
        {"course", 0, 0, G_OPTION_ARG_FILENAME, &options->course, "Where (default rush:1)",
         "COURSE"},
        {"run-seconds", 0, 0, G_OPTION_ARG_INT, &options->run_seconds, "Longest run (default 60)",
         "S"},
        {"uploads", 0, 0, G_OPTION_ARG_INT, &options->uploads,
         "Runs for each uploader, a seed apart (default 10)", "N"},
        {"ghosts", 0, 0, G_OPTION_ARG_INT, &options->ghosts, "Ghosts in a download (default 10)",
         "N"},
        {"flat-out", 0, 0, G_OPTION_ARG_NONE, &options->flat_out, "Ask again without a pause",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&usage, entries, argv, error);
    return operands &&
           (options->servers || error_set(error, ERROR_USAGE, "expected --server HOST:PORT"));
}

static bool take(unsigned *field, const char *what, int64_t value, int min, int max,
                 Error **error) {
    *field = (unsigned)value;
    return (value >= min && value <= max) ||
           error_set(error, ERROR_USAGE, "%s must be from %d to %d", what, min, max);
}

static bool take_numbers(LoadPlan *plan, const LoadOptions *options, Error **error) {
    static const unsigned usual[LOAD_ROLE_COUNT] = {50, 20, 10, 5};
    enum {
        MAX_SECONDS = 3600,
        MAX_UPLOADS = 10000
    };
    unsigned total = 0;
    for (LoadRole role = 0; role < LOAD_ROLE_COUNT; role++) {
        if (!take(&plan->players[role], "a number of players", options->players[role], 0,
                  LOAD_MAX_PLAYERS, error)) {
            return false;
        }
        total += plan->players[role];
    }
    if (total == 0) {
        memcpy(plan->players, usual, sizeof usual);
    }
    return take(&total, "the players together", total, 0, LOAD_MAX_PLAYERS, error) &&
           take(&plan->seconds, "--seconds", options->seconds, 1, MAX_SECONDS, error) &&
           take(&plan->run_seconds, "--run-seconds", options->run_seconds, 1, MAX_SECONDS, error) &&
           take(&plan->uploads, "--uploads", options->uploads, 1, MAX_UPLOADS, error) &&
           take(&plan->ghosts, "--ghosts", options->ghosts, 1, PROTO_MAX_GHOSTS, error);
}

static bool take_targets(LoadPlan *plan, char **servers, Error **error) {
    if (g_strv_length(servers) > LOAD_MAX_TARGETS) {
        return error_set(error, ERROR_USAGE, "give --server at most %d times", LOAD_MAX_TARGETS);
    }
    bool resolved = true;
    for (char **text = servers; resolved && *text; text++) {
        resolved = load_target_resolve(&plan->targets[plan->target_count++], *text, error);
    }
    return resolved;
}

static bool run_load(const LoadPlan *plan, LoadStats *stats, Error **error) {
    cli_say("bots are playing their runs");
    AUTO(Swarm) swarm = swarm_new(plan, stats);
    if (!swarm_connect(swarm, error)) {
        return false;
    }
    cli_say("%u players are on the server, for up to %u s", stats->latencies_ms[REQUEST_LOGIN]->len,
            plan->seconds);
    swarm_play(swarm);
    return true;
}

int main(int argc, char **argv) {
    (void)argc;
    AUTO(Error) error = NULL;
    LoadOptions options = {.seconds = 10, .run_seconds = 60, .uploads = 10, .ghosts = 10};
    LoadPlan plan = {0};
    bool parsed = parse(&options, argv, &error);
    g_auto(GStrv) servers = options.servers;
    AUTO_FREE char *course_name = options.course;
    if (!parsed || !take_numbers(&plan, &options, &error) ||
        !take_targets(&plan, servers, &error)) {
        return cli_fail(error);
    }
    AUTO(Course) course = course_open(course_name ? course_name : "rush:1", ".", NULL, &error);
    plan.course = course;
    plan.flat_out = options.flat_out;
    keys_random(&plan.seed, sizeof plan.seed);
    AUTO_CLEAR(LoadStats) stats = load_stats_new();
    if (!course || !run_load(&plan, &stats, &error)) {
        return cli_fail(error);
    }
    load_stats_print(&stats);
    load_stats_print_failures(&stats);
    return stats.unanswered == 0 && g_hash_table_size(stats.failures) == 0 ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}
