#include "core/limits/shared_meters.h"

#include "base/macros.h"
#include "store/spending.h"

#include <stdlib.h>

enum {
    SHARES_IN_ALLOWANCE = 32,
    MAX_SHARED_AT_ONCE = 1024,
    /* What has not been shared is remembered for this many times as long as it takes to come back.
     * A trickle to each server then adds no more than that fraction to the budget. */
    MEMORY_FACTOR = 16
};

typedef struct {
    Meter meter;
    int64_t unshared_ns; /* below 0 after a refund of what has been shared */
    int64_t least_share_ns;
} SharedMeter;

struct SharedMeters {
    Store *store;
    const Clock *now;
    GHashTable *by_id;
    GHashTable *due; /* the ids of those that have had enough to share */
    bool must_load, must_sweep_store;

    /* One job at a time is with the store, and has these. */
    bool is_busy;
    StoreSpendingJob job;
};

static SharedMeter *find(const SharedMeters *meters, uint64_t id) {
    return g_hash_table_lookup(meters->by_id, GSIZE_TO_POINTER(id));
}

static SharedMeter *find_or_add(SharedMeters *meters, uint64_t id) {
    SharedMeter *shared = find(meters, id);
    if (!shared) {
        shared = g_new0(SharedMeter, 1);
        g_hash_table_insert(meters->by_id, GSIZE_TO_POINTER(id), shared);
    }
    return shared;
}

static bool is_due(const SharedMeter *shared) {
    return llabs(shared->unshared_ns) >= shared->least_share_ns;
}

static void add_unshared(SharedMeters *meters, uint64_t id, SharedMeter *shared, int64_t ns) {
    shared->unshared_ns += ns;
    if (is_due(shared)) {
        g_hash_table_add(meters->due, GSIZE_TO_POINTER(id));
    }
}

static void change(SharedMeters *meters, uint64_t id, Rate rate, int64_t ns) {
    if (ns != 0) {
        SharedMeter *shared = find_or_add(meters, id);
        shared->least_share_ns = rate.period_ms * NS_PER_MS / SHARES_IN_ALLOWANCE;
        meter_add(&shared->meter, ns, meters->now->steady_ms);
        add_unshared(meters, id, shared, ns);
    }
}

Meter shared_meters_get(const SharedMeters *meters, uint64_t id) {
    const SharedMeter *shared = find(meters, id);
    return shared ? shared->meter : (Meter){0};
}

void shared_meters_spend(SharedMeters *meters, uint64_t id, Rate rate, uint32_t cost) {
    change(meters, id, rate, rate_price_ns(rate, cost));
}

void shared_meters_refund(SharedMeters *meters, uint64_t id, Rate rate, uint32_t cost) {
    change(meters, id, rate, -rate_price_ns(rate, cost));
}

static void on_news(const StoreNews *news, void *data) {
    SharedMeters *meters = data;
    meters->must_load |= news->kind == STORE_NEWS_MISSED;
    if (news->kind == STORE_NEWS_SPENDING && news->spender != store_server_id(meters->store)) {
        meter_add(&find_or_add(meters, news->spent.meter)->meter, news->spent.ms * NS_PER_MS,
                  meters->now->steady_ms);
    }
}

static void read_owed(StoreReader *reader, void *data) {
    StoreSpendingJob *job = &((SharedMeters *)data)->job;
    job->is_done = store_list_owed(reader, job->now_ms, job->items, NULL);
}

static void on_loaded(void *data) {
    SharedMeters *meters = data;
    meters->is_busy = false;
    meters->must_load |= !meters->job.is_done;
    for (guint i = 0; i < meters->job.items->len; i++) {
        const StoreSpending *owed = &g_array_index(meters->job.items, StoreSpending, i);
        Meter *meter = &find_or_add(meters, owed->meter)->meter;
        meter->rested_ns = MAX(meter->rested_ns, (meters->now->steady_ms + owed->ms) * NS_PER_MS);
    }
}

static void on_shared(void *data) {
    SharedMeters *meters = data;
    meters->is_busy = false;
    for (guint i = 0; !meters->job.is_done && i < meters->job.items->len; i++) {
        const StoreSpending *spent = &g_array_index(meters->job.items, StoreSpending, i);
        add_unshared(meters, spent->meter, find_or_add(meters, spent->meter),
                     spent->ms * NS_PER_MS);
    }
}

static void take_due(SharedMeters *meters, GArray *items) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, meters->due);
    for (void *id;
         items->len < MAX_SHARED_AT_ONCE && g_hash_table_iter_next(&iterator, &id, NULL);) {
        g_hash_table_iter_remove(&iterator);
        SharedMeter *shared = find(meters, GPOINTER_TO_SIZE(id));
        if (shared && is_due(shared)) {
            /* While the database was away, much of it may have come back. */
            int64_t owed_ns = MAX(shared->meter.rested_ns - meters->now->steady_ms * NS_PER_MS, 0);
            int64_t ns = MIN(shared->unshared_ns, owed_ns + shared->least_share_ns);
            StoreSpending spent = {GPOINTER_TO_SIZE(id), ns / NS_PER_MS};
            g_array_append_val(items, spent);
            shared->unshared_ns = 0;
        }
    }
}

void shared_meters_share(SharedMeters *meters) {
    StoreSpendingJob *job = &meters->job;
    if (meters->is_busy) {
        return;
    }
    g_array_set_size(job->items, 0);
    *job = (StoreSpendingJob){job->items, meters->now->unix_ms, .sweeps = meters->must_sweep_store};
    if (meters->must_load) {
        meters->is_busy = store_read(meters->store, read_owed, on_loaded, meters);
        meters->must_load = !meters->is_busy;
        return;
    }
    take_due(meters, job->items);
    if (job->items->len > 0 || job->sweeps) {
        meters->must_sweep_store = false;
        meters->is_busy = true;
        if (!store_add_spending(meters->store, job, on_shared, meters)) {
            on_shared(meters);
        }
    }
}

static gboolean is_forgettable(void *id G_GNUC_UNUSED, void *value, void *now) {
    const SharedMeter *shared = value;
    int64_t unshared_ms = CLAMP(shared->unshared_ns, 0, shared->least_share_ns) / NS_PER_MS;
    return meter_rested_ms(&shared->meter) + MEMORY_FACTOR * unshared_ms <= *(int64_t *)now;
}

void shared_meters_sweep(SharedMeters *meters) {
    int64_t now_ms = meters->now->steady_ms;
    g_hash_table_foreach_remove(meters->by_id, is_forgettable, &now_ms);
    meters->must_sweep_store = true;
}

SharedMeters *shared_meters_new(Store *store, const Clock *now) {
    SharedMeters *meters = g_new(SharedMeters, 1);
    *meters = (SharedMeters){store,
                             now,
                             g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             g_hash_table_new(NULL, NULL),
                             .must_load = true,
                             .job.items = g_array_new(false, false, sizeof(StoreSpending))};
    store_watch(store, on_news, meters);
    shared_meters_share(meters);
    return meters;
}

void shared_meters_free(SharedMeters *meters) {
    store_unwatch(meters->store, meters);
    g_hash_table_unref(meters->by_id);
    g_hash_table_unref(meters->due);
    g_array_unref(meters->job.items);
    g_free(meters);
}
