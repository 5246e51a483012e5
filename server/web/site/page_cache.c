#include "web/site/page_cache.h"

#include <string.h>

enum {
    CACHE_BYTES = 4 << 20,
    MAX_PAGE_BYTES = 1 << 20,
    MIN_PAGE_BYTES = 32 * 1024 /* what a short page still takes, since its buffer is kept */
};

typedef struct {
    GList link;
    char *key;
    PageVersion version;
    HttpResponse response;
    size_t bytes;
} KeptPage;

struct PageCache {
    GMutex lock;
    GHashTable *by_key;
    GQueue by_use; /* the latest last */
    size_t bytes;
};

PageCache *page_cache_new(void) {
    PageCache *cache = g_new0(PageCache, 1);
    g_mutex_init(&cache->lock);
    cache->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    return cache;
}

void page_cache_free(PageCache *cache) {
    page_cache_empty(cache);
    g_hash_table_unref(cache->by_key);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static void drop_page(PageCache *cache, KeptPage *page) {
    g_hash_table_remove(cache->by_key, page->key);
    g_queue_unlink(&cache->by_use, &page->link);
    cache->bytes -= page->bytes;
    http_response_clear(&page->response);
    g_free(page->key);
    g_free(page);
}

static void shrink_to(PageCache *cache, size_t bytes) {
    while (cache->bytes > bytes) {
        drop_page(cache, g_queue_peek_head(&cache->by_use));
    }
}

static bool serves(PageVersion kept, PageVersion now, PageAge age) {
    return kept.acts == now.acts && (age == PAGE_OUTDATED || (kept.revision == now.revision &&
                                                              kept.status_ms == now.status_ms));
}

bool page_cache_find(PageCache *cache, const char *key, PageVersion now, PageAge age,
                     HttpResponse *response) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    KeptPage *page = g_hash_table_lookup(cache->by_key, key);
    if (!page || !serves(page->version, now, age)) {
        return false;
    }
    g_queue_unlink(&cache->by_use, &page->link);
    g_queue_push_tail_link(&cache->by_use, &page->link);
    *response = page->response;
    blob_ref(response->body);
    return true;
}

void page_cache_keep(PageCache *cache, const char *key, PageVersion version,
                     const HttpResponse *response) {
    size_t bytes = strlen(key) + MAX(response->body->size, MIN_PAGE_BYTES);
    if (response->caching != CACHE_CHECK || response->file_name || bytes > MAX_PAGE_BYTES) {
        return;
    }
    KeptPage *page = g_new(KeptPage, 1);
    *page = (KeptPage){{.data = page}, g_strdup(key), version, *response, bytes};
    blob_ref(response->body);

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    KeptPage *former = g_hash_table_lookup(cache->by_key, key);
    if (former) {
        drop_page(cache, former);
    }
    shrink_to(cache, CACHE_BYTES - bytes);
    g_hash_table_insert(cache->by_key, page->key, page);
    g_queue_push_tail_link(&cache->by_use, &page->link);
    cache->bytes += bytes;
}

void page_cache_empty(PageCache *cache) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    shrink_to(cache, 0);
}
