#include "web/site/health.h"

#include <inttypes.h>

enum {
    STALLED_MS = 5000 /* for the loop, and for following a shared database */
};

HttpResponse health_check(const WebSources *sources, int64_t now_ms) {
    const char *trouble = NULL;
    StoreHealth store = store_health(sources->store);
    if (now_ms - monitor_status(sources->monitor).at.steady_ms > STALLED_MS) {
        trouble = "the game loop has stalled\n";
    } else if (monitor_get(sources->monitor, METRIC_DRAINING)) {
        trouble = "the server is draining\n";
    } else if (!store.is_reachable) {
        trouble = "the database cannot be reached\n";
    } else if (!store.writable) {
        trouble = "the database cannot be written\n";
    } else if (store.lag_ms > STALLED_MS) {
        trouble = "the server lags behind the database\n";
    }
    return http_response(trouble ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK, TYPE_TEXT,
                         g_string_new(trouble ? trouble : "ok\n"));
}

typedef struct {
    GString *text;
    const char *last_name;
} MetricsText;

static void put_head(MetricsText *out, const char *name, const char *type, const char *help) {
    if (g_strcmp0(name, out->last_name) != 0) {
        g_string_append_printf(out->text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
        out->last_name = name;
    }
}

static void put(MetricsText *out, MetricInfo metric, uint64_t value) {
    put_head(out, metric.name, g_str_has_suffix(metric.name, "_total") ? "counter" : "gauge",
             metric.help);
    g_string_append(out->text, metric.name);
    if (metric.label) {
        g_string_append_printf(out->text, "{%s}", metric.label);
    }
    g_string_append_printf(out->text, " %" PRIu64 "\n", value);
}

static void put_plain(MetricsText *out, const char *name, uint64_t value, const char *help) {
    put(out, (MetricInfo){name, help, NULL}, value);
}

/* Seconds are written from whole milliseconds, which no locale changes. */
static void put_seconds(MetricsText *out, const char *name, uint64_t ms) {
    g_string_append_printf(out->text, "%s %" PRIu64 ".%03" PRIu64 "\n", name, ms / SECOND_MS,
                           ms % SECOND_MS);
}

static void put_latencies(MetricsText *out, Latencies latencies) {
    const char *name = "ghostclimb_verdict_duration_seconds";
    put_head(out, name, "histogram", "Time from a run's arrival to its verdict.");
    for (size_t i = 0; i < MONITOR_LATENCY_BOUNDS; i++) {
        uint32_t bound_ms = monitor_latency_bounds_ms[i];
        g_string_append_printf(out->text, "%s_bucket{le=\"%u.%03u\"} %" PRIu64 "\n", name,
                               bound_ms / SECOND_MS, bound_ms % SECOND_MS, latencies.at_most[i]);
    }
    g_string_append_printf(out->text, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name,
                           latencies.count);
    put_seconds(out, "ghostclimb_verdict_duration_seconds_sum", latencies.sum_ms);
    g_string_append_printf(out->text, "%s_count %" PRIu64 "\n", name, latencies.count);
}

static void put_store(MetricsText *out, StoreHealth store) {
    put_plain(out, "ghostclimb_store_writable", store.writable, "1 while writes succeed.");
    put_plain(out, "ghostclimb_store_reachable", store.is_reachable,
              "1 while the database answers.");
    put_plain(out, "ghostclimb_store_servers", store.servers, "Servers that use the database.");
    const char *lag = "ghostclimb_store_lag_seconds";
    put_head(out, lag, "gauge", "Time since this server last had all of the others' changes.");
    put_seconds(out, lag, store.lag_ms);
    put_plain(out, "ghostclimb_store_queued_writes", store.queued_writes, "Writes waiting.");
    put_plain(out, "ghostclimb_store_queued_reads", store.queued_reads, "Reads waiting.");
    put_plain(out, "ghostclimb_store_commits_total", store.commits, "Batches written.");
    put_plain(out, "ghostclimb_store_failed_commits_total", store.failed_commits,
              "Batches that could not be written.");
    put_plain(out, "ghostclimb_store_runs_total", store.runs_stored, "Runs stored.");
    put_plain(out, "ghostclimb_boards_in_memory", store.boards_in_memory,
              "Boards whose ranks are loaded.");
    put_plain(out, "ghostclimb_rank_memory_bytes", store.rank_bytes, "Memory held for ranks.");
}

static void put_http(MetricsText *out, const HttpCounts *counts) {
    for (int digit = 2; digit < HTTP_STATUS_CLASSES; digit++) {
        AUTO_FREE char *label = g_strdup_printf("code=\"%dxx\"", digit);
        put(out, (MetricInfo){"ghostclimb_http_responses_total", "Answers of the site.", label},
            counts->responses[digit]);
    }
    put_plain(out, "ghostclimb_http_connections", counts->connections, "Connections to the site.");
    put_plain(out, "ghostclimb_http_refused_connections_total", counts->connections_refused,
              "Connections over their address's limit.");
    put_plain(out, "ghostclimb_http_timeouts_total", counts->timeouts,
              "Connections closed for being idle or slow.");
}

HttpResponse health_metrics(const WebSources *sources, const HttpCounts *counts) {
    MetricsText out = {.text = g_string_new(NULL)};
    put(&out,
        (MetricInfo){"ghostclimb_build_info", "Always 1.", "version=\"" GHOSTCLIMB_VERSION "\""},
        1);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        put(&out, monitor_metrics[metric], monitor_get(sources->monitor, metric));
    }
    put_latencies(&out, monitor_latencies(sources->monitor));
    put_store(&out, store_health(sources->store));
    put_http(&out, counts);
    return http_response(MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", out.text);
}
