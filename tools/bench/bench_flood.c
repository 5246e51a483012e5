/* Honest players beside the flood of tests/e2e/flood.py, with the default limits applied to
 * loopback addresses. The flood shares the machine with the server. Run it from the checkout. */
#include "bench.h"
#include "files/course_open.h"
#include "load/server_process.h"
#include "load/swarm.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SECONDS = 20,
    MEMORY_CAP_MB = 400 * 1024 * 1024 / 1000000 /* as docs/hosting.md states it */
};

typedef struct {
    GPid pid;
    int input, output;
} Flood;

static Flood flood_start(const ServerProcess *server, unsigned addresses) {
    AUTO_FREE char *command =
        g_strdup_printf("/usr/bin/python3 tests/e2e/flood.py %u %s %d %u", server->address.port,
                        server->web_port, 3 * SECONDS, addresses);
    g_auto(GStrv) argv = g_strsplit(command, " ", 0);
    Flood flood = {0};
    char line[sizeof "flooding\n"];
    if (!g_spawn_async_with_pipes(NULL, argv, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, NULL, NULL,
                                  &flood.pid, &flood.input, &flood.output, NULL, NULL) ||
        read(flood.output, line, sizeof line) <= 0) {
        g_error("the flood did not start");
    }
    return flood;
}

static void flood_stop(const Flood *flood) {
    int status = 0;
    close(flood->input);
    waitpid(flood->pid, &status, 0);
    close(flood->output);
    if (status != 0) {
        g_error("the flood broke off");
    }
}

static void report(LoadStats *stats, const ServerProcess *server) {
    uint64_t failed =
        stats->unanswered + stats->verdicts[VERDICT_RETRY] + stats->verdicts[VERDICT_REFUSED];
    bench_report("  honest verdict p50", load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.5),
                 "ms", BENCH_AT_MOST, 0);
    bench_report("  honest verdict p99", load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.99),
                 "ms", BENCH_AT_MOST, 100);
    bench_report("  honest requests that failed", (double)failed, "requests", BENCH_AT_MOST, 0);
    bench_report("  server CPU", server_process_cpu_seconds(server) / stats->seconds, "cores",
                 BENCH_AT_MOST, 0);
    bench_report("  server memory at its peak", server_process_peak_mb(server), "MB", BENCH_AT_MOST,
                 MEMORY_CAP_MB);
    load_stats_print_failures(stats);
}

static void measure(LoadPlan plan, unsigned addresses) {
    char *data = bench_scratch_new();
    ServerProcess server =
        server_process_start(data, 0, (const char *[]){"limits.loopback=yes", NULL});
    plan.address = server.address;
    AUTO_CLEAR(LoadStats) stats = load_stats_new();
    Swarm *swarm = swarm_new(&plan, &stats);
    Flood flood = flood_start(&server, addresses);
    AUTO(Error) error = NULL;
    if (!swarm_connect(swarm, &error)) {
        g_error("%s", error->message);
    }
    swarm_play(swarm);
    swarm_free(swarm);
    flood_stop(&flood);

    bench_report("a flood, with each kind from", addresses, "addresses", BENCH_AT_MOST, 0);
    report(&stats, &server);
    server_process_stop(&server, SIGTERM);
    bench_scratch_free(data);
}

int main(void) {
    g_set_prgname("bench_flood");
    AUTO(Course) course = course_open("rush:1", NULL, NULL, NULL);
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
