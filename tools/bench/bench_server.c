/* The real server, with a million runs in its database: logins, submissions, ghost downloads and
 * live players. The players share the machine with it, which shows in the latencies. An argument of
 * submit, long, ghosts, live, crowd or event runs that part alone. */
#include "base/macros.h"
#include "bench.h"
#include "files/course_open.h"
#include "fill.h"
#include "load/server_process.h"
#include "load/swarm.h"
#include "store/event_changes.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    UPLOADS = 16 /* by each player, a seed apart */
};

typedef struct {
    LoadStats stats;
    double login_cpu_seconds, cpu_seconds, peak_mb;
} Outcome;

/* The rate limits are for people, and would be all that is measured. */
static const char *const unlimited[] = {
    "peer.submissions=0", "peer.requests=0",     "peer.boards=0",     "peer.ticks=0",
    "peer.messages=0",    "peer.download_kib=0", "peer.stored_kib=0", NULL};

static void connect_crowd(Swarm *swarm) {
    AUTO(Error) error = NULL;
    swarm_connect(swarm, &error);
    bench_check(error);
}

/* A server loads a board when it is first read, which bench_rank measures. */
static void load_board(const LoadPlan *plan) {
    LoadPlan reading = {
        .targets[0] = plan->targets[0], .target_count = 1, .course = plan->course, .seconds = 1};
    reading.players[LOAD_ROLE_READER] = 1;
    AUTO_CLEAR(LoadStats) stats = load_stats_new();
    AUTO(Swarm) swarm = swarm_new(&reading, &stats);
    connect_crowd(swarm);
    swarm_play(swarm);
}

/* The plan's first target is ENet, and any others are the WebSocket. */
static Outcome measure(const char *data, LoadPlan plan) {
    Outcome outcome = {.stats = load_stats_new()};
    AUTO(Swarm) swarm = swarm_new(&plan, &outcome.stats);
    ServerProcess server = server_process_start(data, 0, plan.flat_out ? unlimited : NULL);
    for (size_t i = 0; i < plan.target_count; i++) {
        load_target_resolve(&plan.targets[i], i == 0 ? server.text : server.socket_url, NULL);
    }
    load_board(&plan);

    double started = bench_cpu_seconds_of(server.pid);
    connect_crowd(swarm);
    double connected = bench_cpu_seconds_of(server.pid);
    swarm_play(swarm);
    outcome.login_cpu_seconds = connected - started;
    outcome.cpu_seconds = bench_cpu_seconds_of(server.pid) - connected;
    outcome.peak_mb = server_process_peak_mb(&server);

    RELEASE(swarm, swarm_free);
    server_process_stop(&server, SIGTERM);
    load_stats_print_failures(&outcome.stats);
    return outcome;
}

static void report_submissions(const char *data, LoadPlan plan, const char *where) {
    plan.players[LOAD_ROLE_UPLOADER] = 500;
    plan.uploads = UPLOADS;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    double stored = (double)outcome.stats.verdicts[VERDICT_STORED];
    bench_report(stored / outcome.cpu_seconds, "a server CPU-second", AT_LEAST(8000),
                 "60 s runs stored%s, from 500 players", where);
    bench_report(stored / outcome.stats.seconds, "a second", NO_TARGET, "  the same by the clock");
    bench_report(plan.players[LOAD_ROLE_UPLOADER] / outcome.login_cpu_seconds,
                 "a server CPU-second", NO_TARGET, "logins of new players");
    load_stats_clear(&outcome.stats);
}

static void measure_submissions(const char *data, LoadPlan plan) {
    report_submissions(data, plan, "");
}

/* Each run goes on an event's board as well as the open one, so each seed has an event. */
static void measure_event(const char *data, LoadPlan plan) {
    int64_t now = g_get_real_time() / G_USEC_PER_SEC;
    AUTO(Error) error = NULL;
    Store *store = store_open(data, NULL, &error);
    bench_check(error);
    for (unsigned i = 0; i < UPLOADS; i++) {
        AUTO(Course) course = course_new_climb(plan.course->sim.mode, plan.course->sim.seed + i);
        StoreEvent event = {"", "Cup", EVENT_KIND_SINGLE, now, now + 3600, .course_count = 1};
        g_snprintf(event.name, sizeof event.name, "cup%u", i);
        g_strlcpy(event.courses[0].course, course->id, COURSE_NAME_SIZE);
        store_change_event(store, &(StoreEventChange){EVENT_VERB_CREATE, event, .now = now},
                           &error);
        bench_check(error);
    }
    store_close(store);
    report_submissions(data, plan, " in an event");
}

/* On `classic`, as no run lasts so long against the tide. */
static void measure_long_submissions(const char *data, LoadPlan plan) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, plan.seed);
    plan.course = course;
    plan.run_seconds *= 10;
    plan.players[LOAD_ROLE_UPLOADER] = 100;
    plan.uploads = 4;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    bench_report((double)outcome.stats.verdicts[VERDICT_STORED] / outcome.cpu_seconds,
                 "a server CPU-second", NO_TARGET, "runs of up to 600 s stored, from 100 players");
    load_stats_clear(&outcome.stats);
}

static void measure_downloads(const char *data, LoadPlan plan) {
    plan.players[LOAD_ROLE_DOWNLOADER] = 8;
    plan.ghosts = PROTO_MAX_GHOSTS;
    plan.seconds = 3;
    plan.flat_out = true;
    Outcome outcome = measure(data, plan);
    bench_report((double)outcome.stats.ghosts / outcome.cpu_seconds, "a server CPU-second",
                 NO_TARGET, "ghosts downloaded");
    bench_report(load_stats_latency_ms(&outcome.stats, REQUEST_GHOSTS, 0.5), "ms", NO_TARGET,
                 "a crowd of 1,000 ghosts, 8 at once, median");
    load_stats_clear(&outcome.stats);
}

static void report_live(const char *data, LoadPlan plan, const char *who, double max_mb) {
    Outcome outcome = measure(data, plan);
    LoadStats *stats = &outcome.stats;
    bench_report((double)stats->live_ticks / SIM_TICKS_PER_SECOND / stats->seconds, "players",
                 AT_LEAST(0.95 * plan.players[LOAD_ROLE_LIVE]),
                 "live players, by the ticks that they sent");
    bench_report((double)stats->rival_ticks / (double)stats->live_ticks, "ghosts", NO_TARGET,
                 "  rivals seen by each");
    bench_report(outcome.cpu_seconds / stats->seconds, "cores", AT_MOST(1), "%s: server CPU", who);
    bench_report(outcome.peak_mb, "MB", AT_MOST(max_mb), "%s: server memory", who);
    bench_report(load_stats_latency_ms(stats, REQUEST_LIVE_VERDICT, 0.99), "ms", AT_MOST(50),
                 "%s: verdict p99", who);
    load_stats_clear(stats);
}

static void measure_live(const char *data, LoadPlan plan) {
    plan.players[LOAD_ROLE_LIVE] = 4000;
    report_live(data, plan, "4,000 live players", 200);
}

/* A third are on ENet, which has room for no more. */
static void measure_crowd(const char *data, LoadPlan plan) {
    plan.players[LOAD_ROLE_LIVE] = 12000;
    plan.target_count = 3;
    plan.seconds *= 2; /* so that the second in which they all start counts for less */
    report_live(data, plan, "12,000 live players, of both kinds", 500);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*measure)(const char *data, LoadPlan plan);
    } parts[] = {{"submit", measure_submissions}, {"long", measure_long_submissions},
                 {"ghosts", measure_downloads},   {"live", measure_live},
                 {"crowd", measure_crowd},        {"event", measure_event}};

    g_set_prgname("bench_server");
    char *data = fill_new();
    sync(); /* or the first commits would wait for all of that to reach the disk */
    AUTO(Course) course = course_open(FILL_COURSE, NULL, NULL, NULL);
    LoadPlan plan = {.target_count = 1,
                     .course = course,
                     .seconds = 20,
                     .run_seconds = 60,
                     .seed = bench_seed()};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (argc < 2 || strcmp(argv[1], parts[i].name) == 0) {
            plan.seed++;
            parts[i].measure(data, plan);
        }
    }
    bench_scratch_free(data);
    return 0;
}
