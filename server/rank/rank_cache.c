#include "rank/rank_cache.h"

#include <stdatomic.h>

typedef struct {
    int64_t board;
    Ranking *ranking; /* NULL while it loads */
    GArray *missed;   /* the RankChanges that arrive while it loads */
    unsigned age;
} CachedRanking;

struct RankCache {
    GMutex lock;
    GCond loaded;
    GHashTable *slots; /* by board */
    unsigned clearings;
    atomic_size_t boards, bytes;
};

static void slot_free(void *data) {
    CachedRanking *slot = data;
    ranking_free(slot->ranking);
    g_free(slot);
}

RankCache *rank_cache_new(void) {
    RankCache *cache = g_new0(RankCache, 1);
    g_mutex_init(&cache->lock);
    g_cond_init(&cache->loaded);
    cache->slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, slot_free);
    return cache;
}

void rank_cache_free(RankCache *cache) {
    if (cache) {
        g_hash_table_unref(cache->slots);
        g_cond_clear(&cache->loaded);
        g_mutex_clear(&cache->lock);
        g_free(cache);
    }
}

/* Applying changes that a ranking already has leaves it the same, so a load may overlap them. */
static void apply(Ranking *ranking, const RankChange *change) {
    ranking_remove(ranking, change->from);
    if (change->to.run != 0) {
        ranking_add(ranking, change->to);
    }
}

/* Called with the lock, which it gives up while loading. */
static CachedRanking *load_slot(RankCache *cache, int64_t board, RankingLoader *load, void *data) {
    g_autoptr(GArray) missed = g_array_new(false, false, sizeof(RankChange));
    CachedRanking *slot = g_new(CachedRanking, 1);
    *slot = (CachedRanking){.board = board, .missed = missed};
    g_hash_table_insert(cache->slots, &slot->board, slot);

    Ranking *ranking = NULL;
    unsigned clearings;
    do {
        clearings = cache->clearings;
        g_array_set_size(missed, 0);
        g_mutex_unlock(&cache->lock);
        ranking_free(ranking);
        ranking = load(board, data);
        g_mutex_lock(&cache->lock);
    } while (ranking && clearings != cache->clearings);

    g_cond_broadcast(&cache->loaded);
    if (!ranking) {
        g_hash_table_remove(cache->slots, &board);
        return NULL;
    }
    for (guint i = 0; i < missed->len; i++) {
        apply(ranking, &g_array_index(missed, RankChange, i));
    }
    *slot = (CachedRanking){.board = board, .ranking = ranking};
    return slot;
}

const Ranking *rank_cache_lock(RankCache *cache, int64_t board, RankingLoader *load, void *data) {
    g_mutex_lock(&cache->lock);
    CachedRanking *slot = g_hash_table_lookup(cache->slots, &board);
    while (load && slot && !slot->ranking) {
        g_cond_wait(&cache->loaded, &cache->lock);
        slot = g_hash_table_lookup(cache->slots, &board);
    }
    if (load && !slot) {
        slot = load_slot(cache, board, load, data);
    }
    if (!slot || !slot->ranking) {
        g_mutex_unlock(&cache->lock);
        return NULL;
    }
    slot->age = 0;
    return slot->ranking;
}

void rank_cache_unlock(RankCache *cache) {
    g_mutex_unlock(&cache->lock);
}

void rank_cache_change(RankCache *cache, const RankChange *change) {
    g_mutex_lock(&cache->lock);
    CachedRanking *slot = g_hash_table_lookup(cache->slots, &change->board);
    if (slot && slot->ranking) {
        apply(slot->ranking, change);
    } else if (slot) {
        g_array_append_vals(slot->missed, change, 1);
    }
    g_mutex_unlock(&cache->lock);
}

static gboolean is_loaded(void *board G_GNUC_UNUSED, void *slot, void *data G_GNUC_UNUSED) {
    return ((CachedRanking *)slot)->ranking != NULL;
}

void rank_cache_clear(RankCache *cache) {
    g_mutex_lock(&cache->lock);
    cache->clearings++;
    g_hash_table_foreach_remove(cache->slots, is_loaded, NULL);
    g_mutex_unlock(&cache->lock);
}

void rank_cache_age(RankCache *cache, unsigned max_age) {
    g_mutex_lock(&cache->lock);
    RankCacheUsage usage = {0};
    GHashTableIter slots;
    g_hash_table_iter_init(&slots, cache->slots);
    for (void *value; g_hash_table_iter_next(&slots, NULL, &value);) {
        CachedRanking *slot = value;
        if (slot->ranking && ++slot->age > max_age) {
            g_hash_table_iter_remove(&slots);
        } else if (slot->ranking) {
            usage.boards++;
            usage.bytes += ranking_bytes(slot->ranking);
        }
    }
    cache->boards = usage.boards;
    cache->bytes = usage.bytes;
    g_mutex_unlock(&cache->lock);
}

RankCacheUsage rank_cache_usage(RankCache *cache) {
    return (RankCacheUsage){cache->boards, cache->bytes};
}
