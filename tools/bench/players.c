#include "players.h"

#include "bench.h"

enum {
    MEMORY_CAP_MB = 700 * 1024 * 1024 / 1000000 /* as docs/hosting.md states it */
};

void bench_report_players(LoadStats *stats, const ServerProcess *server) {
    uint64_t failed =
        stats->unanswered + stats->verdicts[VERDICT_RETRY] + stats->verdicts[VERDICT_REFUSED];
    bench_report(load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.5), "ms", NO_TARGET,
                 "  players' verdict p50");
    bench_report(load_stats_latency_ms(stats, REQUEST_UPLOAD_VERDICT, 0.99), "ms", AT_MOST(100),
                 "  players' verdict p99");
    bench_report((double)failed, "requests", NO_TARGET, "  players' requests that failed");
    bench_report(bench_cpu_seconds_of(server->pid) / stats->seconds, "cores", NO_TARGET,
                 "  server CPU");
    bench_report(server_process_peak_mb(server), "MB", AT_MOST(MEMORY_CAP_MB),
                 "  server memory at its peak");
    load_stats_print_failures(stats);
}
