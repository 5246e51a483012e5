/* The real server, through ENet, with a million runs in its database: logins, submissions, ghost
 * downloads and live players. The players share the machine with it, which shows in the latencies.
 * An argument of submit, long, ghosts or live runs that part alone. */
#include "base/macros.h"
#include "bench.h"
#include "files/course_open.h"
#include "fill.h"
#include "load/crowd.h"
#include "load/server_process.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Tally tally;
    double login_cpu_seconds, cpu_seconds, peak_mb;
} Outcome;

/* The rate limits are for people, and would be all that is measured. */
static const char *const unlimited[] = {"peer.submissions=0",
                                        "peer.requests=0",
                                        "peer.boards=0",
                                        "peer.ticks=0",
                                        "peer.messages=0",
                                        "peer.download_kib=0",
                                        NULL};

static void connect_crowd(Crowd *crowd) {
    AUTO(Error) error = NULL;
    if (!crowd_connect(crowd, &error)) {
        g_error("%s", error->message);
    }
}

/* A server loads a board when it is first read, which bench_rank measures. */
static void load_board(const Plan *plan) {
    Plan reading = {.address = plan->address, .course = plan->course, .seconds = 1};
    reading.players[ROLE_READER] = 1;
    AUTO_CLEAR(Tally) tally = tally_new();
    AUTO(Crowd) crowd = crowd_new(&reading, &tally);
    connect_crowd(crowd);
    crowd_play(crowd);
}

static Outcome measure(const char *data, Plan plan) {
    Outcome outcome = {.tally = tally_new()};
    AUTO(Crowd) crowd = crowd_new(&plan, &outcome.tally);
    ServerProcess server = server_process_start(data, 0, unlimited);
    plan.address = server.address;
    load_board(&plan);

    double started = server_process_cpu_seconds(&server);
    connect_crowd(crowd);
    double connected = server_process_cpu_seconds(&server);
    crowd_play(crowd);
    outcome.login_cpu_seconds = connected - started;
    outcome.cpu_seconds = server_process_cpu_seconds(&server) - connected;
    outcome.peak_mb = server_process_peak_mb(&server);

    RELEASE(crowd, crowd_free);
    server_process_stop(&server, SIGTERM);
    tally_print_troubles(&outcome.tally);
    return outcome;
}

static void measure_submissions(const char *data, Plan plan) {
    plan.players[ROLE_UPLOADER] = 500;
    plan.uploads = 16;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    double stored = (double)outcome.tally.verdicts[VERDICT_STORED];
    bench_report("60 s runs stored, from 500 players", stored / outcome.cpu_seconds,
                 "a server CPU-second", BENCH_AT_LEAST, 8000);
    bench_report("  the same by the clock", stored / outcome.tally.seconds, "a second",
                 BENCH_AT_LEAST, 0);
    bench_report("logins of new players", plan.players[ROLE_UPLOADER] / outcome.login_cpu_seconds,
                 "a server CPU-second", BENCH_AT_LEAST, 0);
    tally_clear(&outcome.tally);
}

/* On `classic`, as no run lasts so long against the tide. */
static void measure_long_submissions(const char *data, Plan plan) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, plan.seed);
    plan.course = course;
    plan.run_seconds *= 10;
    plan.players[ROLE_UPLOADER] = 100;
    plan.uploads = 4;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    bench_report("runs of up to 600 s stored, from 100 players",
                 (double)outcome.tally.verdicts[VERDICT_STORED] / outcome.cpu_seconds,
                 "a server CPU-second", BENCH_AT_LEAST, 0);
    tally_clear(&outcome.tally);
}

static void measure_downloads(const char *data, Plan plan) {
    plan.players[ROLE_DOWNLOADER] = 8;
    plan.ghosts = PROTO_MAX_GHOSTS;
    plan.seconds = 3;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    bench_report("ghosts downloaded", (double)outcome.tally.ghosts / outcome.cpu_seconds,
                 "a server CPU-second", BENCH_AT_LEAST, 0);
    bench_report("a crowd of 1,000 ghosts, 8 at once, median",
                 tally_wait_ms(&outcome.tally, WAIT_GHOSTS, 0.5), "ms", BENCH_AT_MOST, 0);
    tally_clear(&outcome.tally);
}

static void measure_live(const char *data, Plan plan) {
    plan.players[ROLE_LIVE] = 4000;
    Outcome outcome = measure(data, plan);
    Tally *tally = &outcome.tally;
    bench_report("live players, by the ticks that they sent",
                 (double)tally->live_ticks / SIM_TICKS_PER_SECOND / tally->seconds, "players",
                 BENCH_AT_LEAST, 0);
    bench_report("  rivals seen by each", (double)tally->rival_ticks / (double)tally->live_ticks,
                 "ghosts", BENCH_AT_LEAST, 0);
    bench_report("4,000 live players: server CPU", outcome.cpu_seconds / tally->seconds, "cores",
                 BENCH_AT_MOST, 1);
    bench_report("4,000 live players: server memory", outcome.peak_mb, "MB", BENCH_AT_MOST, 200);
    bench_report("4,000 live players: verdict p99", tally_wait_ms(tally, WAIT_LIVE_VERDICT, 0.99),
                 "ms", BENCH_AT_MOST, 50);
    tally_clear(tally);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*measure)(const char *data, Plan plan);
    } parts[] = {{"submit", measure_submissions},
                 {"long", measure_long_submissions},
                 {"ghosts", measure_downloads},
                 {"live", measure_live}};

    g_set_prgname("bench_server");
    char *data = fill_new(fill_players());
    sync(); /* or the first commits would wait for all of that to reach the disk */
    AUTO(Course) course = course_open(FILL_COURSE, NULL, NULL, NULL);
    Plan plan = {.course = course, .seconds = 20, .run_seconds = 60, .seed = bench_seed()};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (argc < 2 || strcmp(argv[1], parts[i].name) == 0) {
            plan.seed++;
            parts[i].measure(data, plan);
        }
    }
    bench_scratch_free(data);
    return 0;
}
