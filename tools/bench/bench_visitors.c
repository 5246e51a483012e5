/* What players feel of 5,000 visitors on the home page. Each loads the page within the first few
 * seconds, and then polls as client/web/refresh.js does. They share the machine with the server. */
#include "bench.h"
#include "load/swarm.h"
#include "players.h"

#include <curl/curl.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    SECONDS = 15,
    VISITORS = 5000,
    POLL_US = 5 * G_USEC_PER_SEC,
    THREADS = 16
};

typedef struct {
    const char *port;
    unsigned visitors;
    int64_t start_us;
    atomic_uint turns, answered, failed;
} Crowd;

static size_t discard(const char *data G_GNUC_UNUSED, size_t size, size_t count,
                      void *unused G_GNUC_UNUSED) {
    return size * count;
}

/* Takes the crowd's next turn, again and again. */
static void *visit(void *data) {
    Crowd *crowd = data;
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    while (g_get_monotonic_time() < crowd->start_us + (int64_t)SECONDS * G_USEC_PER_SEC) {
        unsigned turn = crowd->turns++;
        int64_t due_us = crowd->start_us + (int64_t)turn * POLL_US / crowd->visitors;
        int64_t wait_us = due_us - g_get_monotonic_time();
        g_usleep((gulong)MAX(wait_us, 0));
        AUTO_FREE char *url = g_strdup_printf("http://127.0.0.1:%s/%s", crowd->port,
                                              turn < crowd->visitors ? "" : "live");
        curl_easy_setopt(curl, CURLOPT_URL, url);
        atomic_fetch_add(curl_easy_perform(curl) == CURLE_OK ? &crowd->answered : &crowd->failed,
                         1);
    }
    curl_easy_cleanup(curl);
    return NULL;
}

static void report(const Crowd *crowd) {
    bench_report(crowd->visitors, "visitors", NO_TARGET, "200 live runs and 50 uploaders, beside");
    if (crowd->visitors > 0) {
        bench_report((double)crowd->answered / SECONDS, "requests/s", AT_LEAST(950),
                     "  visitors answered");
        bench_report(crowd->failed, "requests", NO_TARGET, "  visitors failed");
    }
}

static void measure(LoadPlan plan, unsigned visitors) {
    char *data = bench_scratch_new();
    ServerProcess server = server_process_start(data, 0, NULL);
    load_target_resolve(&plan.targets[0], server.text, NULL);
    plan.target_count = 1;
    AUTO_CLEAR(LoadStats) stats = load_stats_new();
    Swarm *swarm = swarm_new(&plan, &stats);
    AUTO(Error) error = NULL;
    swarm_connect(swarm, &error);
    bench_check(error);

    Crowd crowd = {server.web_port, visitors, .start_us = g_get_monotonic_time()};
    GThread *threads[THREADS];
    size_t count = visitors > 0 ? THREADS : 0;
    for (size_t i = 0; i < count; i++) {
        threads[i] = g_thread_new("visitors", visit, &crowd);
    }
    swarm_play(swarm);
    swarm_free(swarm);
    for (size_t i = 0; i < count; i++) {
        g_thread_join(threads[i]);
    }
    report(&crowd);
    bench_report_players(&stats, &server);
    server_process_stop(&server, SIGTERM);
    bench_scratch_free(data);
}

int main(void) {
    g_set_prgname("bench_visitors");
    curl_global_init(CURL_GLOBAL_NOTHING);
    AUTO(Course) course = course_new_climb(MODE_RUSH, 1);
    LoadPlan plan = {.players = {[LOAD_ROLE_LIVE] = 200, [LOAD_ROLE_UPLOADER] = 50},
                     .course = course,
                     .seconds = SECONDS,
                     .run_seconds = 10,
                     .uploads = SECONDS,
                     .seed = bench_seed()};
    measure(plan, 0);
    measure(plan, VISITORS);
    curl_global_cleanup();
    return 0;
}
