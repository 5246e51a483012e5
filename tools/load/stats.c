#include "load/stats.h"

#include "base/percentile.h"
#include "os/cli.h"

#include <inttypes.h>
#include <stdio.h>

LoadStats load_stats_new(void) {
    LoadStats stats = {.failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (int kind = 0; kind < REQUEST_COUNT; kind++) {
        stats.latencies_ms[kind] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    return stats;
}

void load_stats_clear(LoadStats *stats) {
    for (int kind = 0; kind < REQUEST_COUNT; kind++) {
        g_array_unref(stats->latencies_ms[kind]);
    }
    g_hash_table_unref(stats->failures);
}

void load_stats_add_failure(LoadStats *stats, const char *what, const char *reason) {
    char *key = g_strdup_printf("%s: %s", what, reason);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(stats->failures, key));
    g_hash_table_insert(stats->failures, key, GUINT_TO_POINTER(count + 1));
}

double load_stats_latency_ms(LoadStats *stats, RequestKind kind, double fraction) {
    GArray *waits = stats->latencies_ms[kind];
    return percentile_of((void *)waits->data, waits->len, fraction);
}

static void print_latencies(LoadStats *stats) {
    static const char *const names[REQUEST_COUNT] = {"logins", "live verdicts", "upload verdicts",
                                                     "board pages", "ghost downloads"};
    printf("%-16s %9s %10s %9s %9s %9s %9s\n", "", "count", "a second", "p50 ms", "p90 ms",
           "p99 ms", "max ms");
    for (RequestKind kind = 0; kind < REQUEST_COUNT; kind++) {
        guint count = stats->latencies_ms[kind]->len;
        char rate[32] = "-"; /* logins come before the timed part */
        if (kind != REQUEST_LOGIN) {
            g_snprintf(rate, sizeof rate, "%.1f", count / stats->seconds);
        }
        if (count > 0) {
            printf("%-16s %9u %10s %9.1f %9.1f %9.1f %9.1f\n", names[kind], count, rate,
                   load_stats_latency_ms(stats, kind, 0.5), load_stats_latency_ms(stats, kind, 0.9),
                   load_stats_latency_ms(stats, kind, 0.99), load_stats_latency_ms(stats, kind, 1));
        }
    }
}

void load_stats_print(LoadStats *stats) {
    print_latencies(stats);
    printf("\nverdicts:");
    for (int status = 0; status < VERDICT_STATUS_COUNT; status++) {
        printf(" %s=%" PRIu64, verdict_status_names[status], stats->verdicts[status]);
    }
    printf("\nunanswered: %" PRIu64 "\n", stats->unanswered);
    if (stats->ghosts > 0) {
        printf("ghosts: %" PRIu64 ", %.0f a second, %.2f MB/s\n", stats->ghosts,
               (double)stats->ghosts / stats->seconds,
               (double)stats->ghost_bytes / stats->seconds / 1e6);
    }
    if (stats->live_ticks > 0) {
        printf("live: %.0f ticks a second, and %.1f ticks of rivals for each\n",
               (double)stats->live_ticks / stats->seconds,
               (double)stats->rival_ticks / (double)stats->live_ticks);
    }
}

void load_stats_print_failures(const LoadStats *stats) {
    g_autoptr(GList) failures =
        g_list_sort(g_hash_table_get_keys(stats->failures), (GCompareFunc)g_strcmp0);
    for (const GList *at = failures; at; at = at->next) {
        cli_say("%u x %s", GPOINTER_TO_UINT(g_hash_table_lookup(stats->failures, at->data)),
                (const char *)at->data);
    }
}
