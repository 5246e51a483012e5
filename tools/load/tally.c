#include "load/tally.h"

#include "os/cli.h"

#include <inttypes.h>
#include <stdio.h>

Tally tally_new(void) {
    Tally tally = {.troubles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (int kind = 0; kind < WAIT_COUNT; kind++) {
        tally.waits_ms[kind] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    return tally;
}

void tally_clear(Tally *tally) {
    for (int kind = 0; kind < WAIT_COUNT; kind++) {
        g_array_unref(tally->waits_ms[kind]);
    }
    g_hash_table_unref(tally->troubles);
}

void tally_add_wait(Tally *tally, WaitKind kind, int64_t wait_us) {
    double wait_ms = (double)wait_us / 1000;
    g_array_append_val(tally->waits_ms[kind], wait_ms);
}

void tally_add_trouble(Tally *tally, const char *what, const char *reason) {
    char *key = g_strdup_printf("%s: %s", what, reason);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(tally->troubles, key));
    g_hash_table_insert(tally->troubles, key, GUINT_TO_POINTER(count + 1));
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double tally_wait_ms(Tally *tally, WaitKind kind, double fraction) {
    GArray *waits = tally->waits_ms[kind];
    g_array_sort(waits, compare_doubles);
    return waits->len > 0 ? g_array_index(waits, double, (guint)(fraction * (waits->len - 1) + 0.5))
                          : 0;
}

static void print_waits(Tally *tally) {
    static const char *const names[WAIT_COUNT] = {"logins", "live verdicts", "upload verdicts",
                                                  "board pages", "ghost downloads"};
    printf("%-16s %9s %10s %9s %9s %9s %9s\n", "", "count", "a second", "p50 ms", "p90 ms",
           "p99 ms", "max ms");
    for (WaitKind kind = 0; kind < WAIT_COUNT; kind++) {
        guint count = tally->waits_ms[kind]->len;
        char rate[32] = "-"; /* logins come before the test proper */
        if (kind != WAIT_LOGIN) {
            g_snprintf(rate, sizeof rate, "%.1f", count / tally->seconds);
        }
        if (count > 0) {
            printf("%-16s %9u %10s %9.1f %9.1f %9.1f %9.1f\n", names[kind], count, rate,
                   tally_wait_ms(tally, kind, 0.5), tally_wait_ms(tally, kind, 0.9),
                   tally_wait_ms(tally, kind, 0.99), tally_wait_ms(tally, kind, 1));
        }
    }
}

void tally_print(Tally *tally) {
    print_waits(tally);
    printf("\nverdicts:");
    for (int status = 0; status < VERDICT_STATUS_COUNT; status++) {
        printf(" %s=%" PRIu64, verdict_status_names[status], tally->verdicts[status]);
    }
    printf("\nunanswered: %" PRIu64 "\n", tally->unanswered);
    if (tally->ghosts > 0) {
        printf("ghosts: %" PRIu64 ", %.0f a second, %.2f MB/s\n", tally->ghosts,
               (double)tally->ghosts / tally->seconds,
               (double)tally->ghost_bytes / tally->seconds / 1e6);
    }
    if (tally->live_ticks > 0) {
        printf("live: %.0f ticks a second, and %.1f ticks of rivals for each\n",
               (double)tally->live_ticks / tally->seconds,
               (double)tally->rival_ticks / (double)tally->live_ticks);
    }
}

void tally_print_troubles(const Tally *tally) {
    g_autoptr(GList) troubles =
        g_list_sort(g_hash_table_get_keys(tally->troubles), (GCompareFunc)g_strcmp0);
    for (const GList *at = troubles; at; at = at->next) {
        cli_say("%u x %s", GPOINTER_TO_UINT(g_hash_table_lookup(tally->troubles, at->data)),
                (const char *)at->data);
    }
}
