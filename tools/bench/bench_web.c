/* The site under wrk on loopback, with 1,000,000 players on a board and 50 rows to a page. */
#include "base/macros.h"
#include "bench.h"
#include "fill.h"

#include "host/host.h"

#include <stdio.h>

enum {
    PAGE_ROWS = 50,
    CROWD = 32
};

/* Asks for pages at random between two offsets, and ends with a line of figures. Each has one of
 * a number of URLs: with many, the server cannot answer from what it made before. */
static const char script[] =
    "function init(args) from, to = tonumber(args[1]), tonumber(args[2]) "
    "  urls = tonumber(args[3]) math.randomseed(tonumber(args[4])) end "
    "function request() "
    "  return wrk.format(nil, wrk.path .. '?offset=' .. math.random(from, to) "
    "                         .. '&n=' .. math.random(urls)) end "
    "function done(all, latency) local e = all.errors "
    "  print('=', all.requests, all.duration, latency:percentile(50), "
    "        e.status + e.connect + e.read + e.write) end";

typedef struct {
    const char *script_path, *address;
    uint32_t seed;
} Target;

typedef struct {
    double per_second, median_us, cpu_us;
} Figures;

typedef struct {
    const char *name;
    int from, to, urls;
} Pages;

static Figures run_wrk(const Target *target, const char *path, int connections, Pages pages) {
    AUTO_FREE char *script_path = g_shell_quote(target->script_path);
    AUTO_FREE char *command = g_strdup_printf(
        "wrk -t1 -c%d -d2s -s %s http://%s%s/" FILL_COURSE " -- %d %d %d %u", connections,
        script_path, target->address, path, pages.from, pages.to, pages.urls, target->seed);
    AUTO_FREE char *output = NULL;
    g_autoptr(GError) error = NULL;
    double start = bench_cpu_seconds();
    if (!g_spawn_command_line_sync(command, &output, NULL, NULL, &error)) {
        fprintf(stderr, "this benchmark needs wrk: %s\n", error->message);
        exit(2);
    }
    char *at = strrchr(output, '=') + 1;
    double requests = g_ascii_strtod(at, &at);
    double duration_us = g_ascii_strtod(at, &at);
    double median_us = g_ascii_strtod(at, &at);
    g_assert_true(requests > 0 && g_ascii_strtod(at, &at) == 0);
    return (Figures){requests / duration_us * 1e6, median_us,
                     (bench_cpu_seconds() - start) / requests * 1e6};
}

static void measure(const Target *target, const char *kind, const char *path) {
    int last = (int)fill_players() - PAGE_ROWS;
    const Pages pages[] = {
        {"first page", 0, 0, 1},
        {"last page", last, last, 1},
        {"first page made anew", 0, 0, INT32_MAX},
        {"last page made anew", last, last, INT32_MAX},
        {"random page", 0, last, INT32_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        Figures alone = run_wrk(target, path, 1, pages[i]);
        Figures crowd = run_wrk(target, path, CROWD, pages[i]);
        bench_report(alone.median_us, "us", AT_MOST(1000), "web: %s, %s, median wait",
                     pages[i].name, kind);
        bench_report(crowd.cpu_us, "us", NO_TARGET, "web: %s, %s, server CPU", pages[i].name, kind);
        bench_report(crowd.per_second, "requests/s", AT_LEAST(5000), "web: %s, %s, %d connections",
                     pages[i].name, kind, CROWD);
    }
}

int main(void) {
    char *folder = fill_new();
    AUTO(ServerSettings) settings = settings_new();
    g_assert_true(settings_set(settings, "server.data", folder, NULL, NULL) &&
                  settings_set(settings, "server.listen", "127.0.0.1:0", NULL, NULL));
    AUTO_FREE char *script_path = g_build_filename(folder, "pages.lua", NULL);
    g_assert_true(g_file_set_contents(script_path, script, -1, NULL));
    Host *host = host_open(settings, NULL);
    g_assert_nonnull(host);

    char address[TCP_ADDRESS_TEXT_SIZE];
    Target target = {script_path, tcp_listener_format(address, &host->http),
                     (uint32_t)bench_seed()};
    fill_load_ranks(host->store, fill_players()); /* bench_store times this */
    measure(&target, "JSON", "/api/boards");
    measure(&target, "HTML", "/boards");
    host_close(host);
    bench_scratch_free(folder);
    return 0;
}
