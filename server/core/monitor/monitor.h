/* What the game loop shows of itself to other threads, for pages, /healthz and /metrics. Only the
 * loop writes. Any thread may read, and never holds the loop up for more than a copy. */
#pragma once

#include "core/monitor/clock.h"
#include "proto/message.h"

typedef enum {
    METRIC_PEERS,
    METRIC_UDP_CONNECTIONS,
    METRIC_SOCKET_CONNECTIONS,
    METRIC_LIVE_RUNS,
    METRIC_ROOMS,
    METRIC_DRAINING,
    METRIC_QUEUED_BYTES,
    METRIC_UNSAVED_DAILIES,
    METRIC_NETWORK_MEMORY,
    METRIC_VERDICTS, /* one for each VerdictStatus from here */
    METRIC_COPIES = METRIC_VERDICTS + VERDICT_STATUS_COUNT,
    METRIC_TICKS,
    METRIC_GHOSTS,
    METRIC_LIMITED,
    METRIC_DISMISSED,
    METRIC_LOGINS,
    METRIC_LOGINS_FAILED,
    METRIC_DATAGRAMS_DROPPED,
    METRIC_SOCKETS_REFUSED,
    METRIC_BYTES_IN,
    METRIC_BYTES_OUT,
    METRIC_COUNT
} Metric;

/* In Prometheus's terms. Metrics that share a name are neighbours, and differ by their label. */
typedef struct {
    const char *name; /* a counter if it ends in _total, and otherwise a gauge */
    const char *help;
    const char *label; /* such as status="stored", or NULL */
} MetricInfo;
extern const MetricInfo monitor_metrics[METRIC_COUNT];

enum {
    MONITOR_PUBLISH_MS = 500,
    MONITOR_CLIMBERS = 20,
    MONITOR_LATENCY_BOUNDS = 9
};

typedef struct {
    char name[PROTO_NAME_SIZE];
    char board[COURSE_NAME_SIZE]; /* a Course's id, or "daily:YYYY-MM-DD" */
    RunResult result; /* so far; of another server's climber, only the height and the ticks */
    char server[PROTO_PREFIX_SIZE];
} Climber;

typedef struct {
    Clock at; /* if this falls seconds behind g_get_monotonic_time(), the loop is hanging */
    Daily daily;
    size_t climber_count; /* the longest under way outside rooms; METRIC_LIVE_RUNS counts all */
    Climber climbers[MONITOR_CLIMBERS];
    size_t room_count; /* only those that their hosts have listed */
    OpenRoom rooms[PROTO_MAX_LISTED];
    char prefix[PROTO_PREFIX_SIZE];                 /* see Welcome */
    uint64_t online_elsewhere, live_runs_elsewhere; /* on the other servers of the database */
} ServerStatus;

/* From a run's arrival to its verdict. */
extern const uint32_t monitor_latency_bounds_ms[MONITOR_LATENCY_BOUNDS];
typedef struct {
    uint64_t at_most[MONITOR_LATENCY_BOUNDS]; /* cumulative, by those bounds */
    uint64_t count, sum_ms;
} Latencies;

typedef struct Monitor Monitor;

Monitor *monitor_new(void);
void monitor_free(Monitor *monitor);
DEFINE_AUTO(Monitor, monitor_free)

uint64_t monitor_get(const Monitor *monitor, Metric metric);
ServerStatus monitor_status(Monitor *monitor);
Latencies monitor_latencies(Monitor *monitor);

/* For the loop. */
void monitor_add(Monitor *monitor, Metric metric, uint64_t amount);
void monitor_set(Monitor *monitor, Metric metric, uint64_t value);
void monitor_publish(Monitor *monitor, const ServerStatus *status);
void monitor_time_verdict(Monitor *monitor, int64_t took_ms);
