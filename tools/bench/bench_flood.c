/* Honest players beside the flood of tests/e2e/flood.py, with the default limits applied to
 * loopback addresses. The flood shares the machine, so it gives way: a real one is not made with
 * the server's processors. Run it from the checkout. */
#include "bench.h"
#include "load/swarm.h"
#include "players.h"

#include <signal.h>

enum {
    SECONDS = 20,
    PATIENCE_MS = 60000
};

static Child *flood_start(const ServerProcess *server, unsigned addresses) {
    AUTO_FREE char *command =
        g_strdup_printf("/usr/bin/nice -n 15 /usr/bin/python3 tests/e2e/flood.py %u %s %d %u",
                        server->address.port, server->web_port, 3 * SECONDS, addresses);
    g_auto(GStrv) argv = g_strsplit(command, " ", 0);
    Child *flood = child_start((const char *const *)argv, NULL, NULL);
    AUTO_FREE char *line = flood ? child_read_line(flood, PATIENCE_MS) : NULL;
    if (!line) {
        g_error("the flood did not start");
    }
    return flood;
}

static void measure(LoadPlan plan, unsigned addresses) {
    char *data = bench_scratch_new();
    ServerProcess server =
        server_process_start(data, 0, (const char *[]){"limits.loopback=yes", NULL});
    load_target_resolve(&plan.targets[0], server.text, NULL);
    load_target_resolve(&plan.targets[1], server.socket_url, NULL);
    plan.target_count = 2;
    AUTO_CLEAR(LoadStats) stats = load_stats_new();
    Swarm *swarm = swarm_new(&plan, &stats);
    Child *flood = flood_start(&server, addresses);
    AUTO(Error) error = NULL;
    swarm_connect(swarm, &error);
    bench_check(error);
    swarm_play(swarm);
    swarm_free(swarm);
    if (!child_end(flood)) {
        g_error("the flood broke off");
    }

    bench_report(addresses, "addresses", NO_TARGET, "a flood, with each kind from");
    bench_report_players(&stats, &server);
    server_process_stop(&server, SIGTERM);
    bench_scratch_free(data);
}

int main(void) {
    g_set_prgname("bench_flood");
    AUTO(Course) course = course_new_climb(MODE_RUSH, 1);
    LoadPlan plan = {.players[LOAD_ROLE_UPLOADER] = 50,
                     .course = course,
                     .seconds = SECONDS,
                     .run_seconds = 60,
                     .uploads = SECONDS,
                     .seed = bench_seed()};
    measure(plan, 1);
    measure(plan, 16);
    return 0;
}
