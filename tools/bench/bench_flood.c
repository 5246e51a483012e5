/* Honest players beside the flood of tests/e2e/flood.py, with the default limits applied to
 * loopback addresses. The flood shares the machine with the server. Run it from the checkout. */
#include "bench.h"
#include "files/course_open.h"
#include "load/crowd.h"
#include "load/server_process.h"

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

static void report(Tally *tally, const ServerProcess *server) {
    uint64_t failed =
        tally->unanswered + tally->verdicts[VERDICT_RETRY] + tally->verdicts[VERDICT_REFUSED];
    bench_report("  honest verdict p50", tally_wait_ms(tally, WAIT_UPLOAD_VERDICT, 0.5), "ms",
                 BENCH_AT_MOST, 0);
    bench_report("  honest verdict p99", tally_wait_ms(tally, WAIT_UPLOAD_VERDICT, 0.99), "ms",
                 BENCH_AT_MOST, 100);
    bench_report("  honest requests that failed", (double)failed, "requests", BENCH_AT_MOST, 0);
    bench_report("  server CPU", server_process_cpu_seconds(server) / tally->seconds, "cores",
                 BENCH_AT_MOST, 0);
    bench_report("  server memory at its peak", server_process_peak_mb(server), "MB", BENCH_AT_MOST,
                 MEMORY_CAP_MB);
    tally_print_troubles(tally);
}

static void measure(Plan plan, unsigned addresses) {
    char *data = bench_scratch_new();
    ServerProcess server =
        server_process_start(data, 0, (const char *[]){"limits.loopback=yes", NULL});
    plan.address = server.address;
    AUTO_CLEAR(Tally) tally = tally_new();
    Crowd *crowd = crowd_new(&plan, &tally);
    Flood flood = flood_start(&server, addresses);
    AUTO(Error) error = NULL;
    if (!crowd_connect(crowd, &error)) {
        g_error("%s", error->message);
    }
    crowd_play(crowd);
    crowd_free(crowd);
    flood_stop(&flood);

    bench_report("a flood, with each kind from", addresses, "addresses", BENCH_AT_MOST, 0);
    report(&tally, &server);
    server_process_stop(&server, SIGTERM);
    bench_scratch_free(data);
}

int main(void) {
    g_set_prgname("bench_flood");
    AUTO(Course) course = course_open("rush:1", NULL, NULL, NULL);
    Plan plan = {.players[ROLE_UPLOADER] = 50,
                 .course = course,
                 .seconds = SECONDS,
                 .run_seconds = 60,
                 .uploads = SECONDS,
                 .seed = bench_seed()};
    measure(plan, 1);
    measure(plan, 16);
    return 0;
}
