#include "core/monitor/monitor.h"

#include <glib.h>
#include <stdatomic.h>

#define VERDICTS(status)                                                                           \
    { "ghostclimb_verdicts_total", "Verdicts given.", "status=\"" status "\"" }
#define CONNECTIONS(transport)                                                                     \
    { "ghostclimb_connections", "Connections, logged in or not.", "transport=\"" transport "\"" }

const MetricInfo monitor_metrics[METRIC_COUNT] = {
    [METRIC_PEERS] = {"ghostclimb_peers", "Players connected.", NULL},
    [METRIC_UDP_CONNECTIONS] = CONNECTIONS("enet"),
    [METRIC_SOCKET_CONNECTIONS] = CONNECTIONS("websocket"),
    [METRIC_LIVE_RUNS] = {"ghostclimb_live_runs", "Runs being played live.", NULL},
    [METRIC_ROOMS] = {"ghostclimb_rooms", "Rooms open.", NULL},
    [METRIC_DRAINING] = {"ghostclimb_draining", "1 from `admin drain` until it stops.", NULL},
    [METRIC_QUEUED_BYTES] = {"ghostclimb_queued_bytes",
                             "Memory held for uploads, downloads and live runs.", NULL},
    [METRIC_UNSAVED_DAILIES] = {"ghostclimb_unsaved_dailies",
                                "Daily runs waiting for the database to take writes again.", NULL},
    [METRIC_NETWORK_MEMORY] = {"ghostclimb_network_memory_bytes", "Memory held for traffic.", NULL},
    [METRIC_VERDICTS + VERDICT_STORED] = VERDICTS("stored"),
    [METRIC_VERDICTS + VERDICT_DUPLICATE] = VERDICTS("duplicate"),
    [METRIC_VERDICTS + VERDICT_NOT_BEST] = VERDICTS("not_best"),
    [METRIC_VERDICTS + VERDICT_REFUSED] = VERDICTS("refused"),
    [METRIC_VERDICTS + VERDICT_RETRY] = VERDICTS("retry"),
    [METRIC_COPIES] = {"ghostclimb_copies_total", "Runs refused as copies.", NULL},
    [METRIC_TICKS] = {"ghostclimb_simulated_ticks_total", "Ticks simulated.", NULL},
    [METRIC_GHOSTS] = {"ghostclimb_ghosts_sent_total", "Ghosts sent to players.", NULL},
    [METRIC_LIMITED] = {"ghostclimb_limited_total", "Times that a limit turned something away.",
                        NULL},
    [METRIC_DISMISSED] = {"ghostclimb_dismissed_total", "Connections that the server ended.", NULL},
    [METRIC_LOGINS] = {"ghostclimb_logins_total", "Handshakes that ended in a login.", NULL},
    [METRIC_LOGINS_FAILED] = {"ghostclimb_failed_logins_total", "Handshakes that did not.", NULL},
    [METRIC_DATAGRAMS_DROPPED] = {"ghostclimb_dropped_datagrams_total",
                                  "Datagrams that were junk, or over a limit.", NULL},
    [METRIC_SOCKETS_REFUSED] = {"ghostclimb_refused_sockets_total",
                                "WebSockets that were over a limit, or from another site.", NULL},
    [METRIC_BYTES_IN] = {"ghostclimb_received_bytes_total", "Game traffic received.", NULL},
    [METRIC_BYTES_OUT] = {"ghostclimb_sent_bytes_total", "Game traffic sent.", NULL},
};

const uint32_t monitor_latency_bounds_ms[MONITOR_LATENCY_BOUNDS] = {2,   5,   10,   25,  50,
                                                                    100, 250, 1000, 5000};

struct Monitor {
    _Atomic uint64_t values[METRIC_COUNT];
    GMutex mutex; /* guards the rest */
    ServerStatus status;
    Latencies latencies;
};

Monitor *monitor_new(void) {
    Monitor *monitor = g_new0(Monitor, 1);
    g_mutex_init(&monitor->mutex);
    return monitor;
}

void monitor_free(Monitor *monitor) {
    g_mutex_clear(&monitor->mutex);
    g_free(monitor);
}

uint64_t monitor_get(const Monitor *monitor, Metric metric) {
    return atomic_load_explicit(&monitor->values[metric], memory_order_relaxed);
}

void monitor_set(Monitor *monitor, Metric metric, uint64_t value) {
    atomic_store_explicit(&monitor->values[metric], value, memory_order_relaxed);
}

void monitor_add(Monitor *monitor, Metric metric, uint64_t amount) {
    monitor_set(monitor, metric, monitor_get(monitor, metric) + amount);
}

ServerStatus monitor_status(Monitor *monitor) {
    g_autoptr(GMutexLocker) G_GNUC_UNUSED locked = g_mutex_locker_new(&monitor->mutex);
    return monitor->status;
}

void monitor_publish(Monitor *monitor, const ServerStatus *status) {
    g_autoptr(GMutexLocker) G_GNUC_UNUSED locked = g_mutex_locker_new(&monitor->mutex);
    monitor->status = *status;
}

Latencies monitor_latencies(Monitor *monitor) {
    g_autoptr(GMutexLocker) G_GNUC_UNUSED locked = g_mutex_locker_new(&monitor->mutex);
    return monitor->latencies;
}

void monitor_time_verdict(Monitor *monitor, int64_t took_ms) {
    g_autoptr(GMutexLocker) G_GNUC_UNUSED locked = g_mutex_locker_new(&monitor->mutex);
    for (size_t i = 0; i < MONITOR_LATENCY_BOUNDS; i++) {
        monitor->latencies.at_most[i] += took_ms <= monitor_latency_bounds_ms[i];
    }
    monitor->latencies.count++;
    monitor->latencies.sum_ms += (uint64_t)took_ms;
}
