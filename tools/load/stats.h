/* What a load test saw. */
#pragma once

#include "proto/message.h"

#include <glib.h>

typedef enum {
    REQUEST_LOGIN,
    REQUEST_LIVE_VERDICT,
    REQUEST_UPLOAD_VERDICT,
    REQUEST_BOARD,
    REQUEST_GHOSTS,
    REQUEST_COUNT
} RequestKind;

typedef struct {
    GArray *latencies_ms[REQUEST_COUNT]; /* of double: one for each request that was answered */
    uint64_t verdicts[VERDICT_STATUS_COUNT];
    uint64_t ghosts, ghost_bytes;
    uint64_t live_ticks, rival_ticks; /* sent, and heard of */
    uint64_t unanswered;
    double seconds;       /* from the last login to the end */
    GHashTable *failures; /* how often each reason was given for a refusal or a lost connection */
} LoadStats;

LoadStats load_stats_new(void);
void load_stats_add_failure(LoadStats *stats, const char *what, const char *reason);

/* `fraction` is 0.5 for the median. Gives 0 if there were none. */
double load_stats_latency_ms(LoadStats *stats, RequestKind kind, double fraction);
void load_stats_print(LoadStats *stats);
/* On standard error. */
void load_stats_print_failures(const LoadStats *stats);

void load_stats_clear(LoadStats *stats);
DEFINE_AUTO_CLEAR(LoadStats, load_stats_clear)
