/* Honest players beside the flood of tests/e2e/flood.py, with the default limits applied to
 * loopback addresses. The flood shares the machine with the server. Run it from the checkout. */
#include "bench.h"
#include "load/server_process.h"
#include "load/swarm.h"

#include <signal.h>

enum {
    SECONDS = 20,
    PATIENCE_MS = 60000,
    MEMORY_CAP_MB = 700 * 1024 * 1024 / 1000000 /* as docs/hosting.md states it */
};

static Child *flood_start(const ServerProcess *server, unsigned addresses) {
    AUTO_FREE char *command =
        g_strdup_printf("/usr/bin/python3 tests/e2e/flood.py %u %s %d %u", server->address.port,
                        server->web_port, 3 * SECONDS, addresses);
    g_auto(GStrv) argv = g_strsplit(command, " ", 0);
    Child *flood = child_start((const char *const *)argv, NULL, NULL);
    AUTO_FREE char *line = flood ? child_read_line(flood, PATIENCE_MS) : NULL;
    if (!line) {
        g_error("the flood did not start");
    }
    return flood;
}

static void report(LoadStats *stats, const ServerProcess *server) {
    uint64_t failed =
        stats->unanswered + stats->verdicts[VERDICT_RETRY] + stats->verdicts[VERDICT_REFUSED];
    bench_report(load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.5), "ms", NO_TARGET,
                 "  honest verdict p50");
    bench_report(load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.99), "ms", AT_MOST(100),
                 "  honest verdict p99");
    bench_report((double)failed, "requests", NO_TARGET, "  honest requests that failed");
    bench_report(server_process_cpu_seconds(server) / stats->seconds, "cores", NO_TARGET,
                 "  server CPU");
    bench_report(server_process_peak_mb(server), "MB", AT_MOST(MEMORY_CAP_MB),
                 "  server memory at its peak");
    load_stats_print_failures(stats);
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
    report(&stats, &server);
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
