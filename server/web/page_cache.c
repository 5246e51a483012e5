#include "web/page_cache.h"

#include "base/macros.h"

#include <string.h>

enum {
    MAX_BYTES = 1 << 20,
    MIN_PAGE_BYTES = 32 * 1024 /* what a short page still takes, since its buffer is kept */
};

struct PageCache {
    const WebSources *sources;
    /* A page is made of the store and the outlook, which is published twice a second. */
    uint64_t commits;
    int64_t outlook_ms;
    GHashTable *pages; /* HttpResponses */
    size_t bytes;
};

static void free_page(void *response) {
    http_response_clear(response);
    g_free(response);
}

PageCache *page_cache_new(const WebSources *sources) {
    PageCache *cache = g_new(PageCache, 1);
    *cache =
        (PageCache){.sources = sources,
                    .pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_page)};
    return cache;
}

void page_cache_free(PageCache *cache) {
    g_hash_table_unref(cache->pages);
    g_free(cache);
}

/* NULL for a request that is never cached. */
static char *key_of(const HttpRequest *request) {
    bool is_served = g_str_equal(request->method, "GET") && request->wait_ms == 0;
    return is_served ? g_strconcat(request->target, "\n", request->host, NULL) : NULL;
}

static void remove_all(PageCache *cache) {
    g_hash_table_remove_all(cache->pages);
    cache->bytes = 0;
}

bool page_cache_get(PageCache *cache, const HttpRequest *request, HttpResponse *response) {
    uint64_t commits = store_health(cache->sources->store).commits;
    int64_t outlook_ms = monitor_status(cache->sources->monitor).at.steady_ms;
    if (commits != cache->commits || outlook_ms != cache->outlook_ms) {
        remove_all(cache);
        cache->commits = commits;
        cache->outlook_ms = outlook_ms;
    }

    AUTO_FREE char *key = key_of(request);
    const HttpResponse *kept = key ? g_hash_table_lookup(cache->pages, key) : NULL;
    if (kept) {
        *response = *kept;
        blob_ref(response->body);
    }
    return kept != NULL;
}

void page_cache_put(PageCache *cache, const HttpRequest *request, const HttpResponse *response) {
    AUTO_FREE char *key = key_of(request);
    if (!key || response->caching != CACHE_CHECK || response->file_name) {
        return;
    }
    size_t size = strlen(key) + MAX(response->body->size, MIN_PAGE_BYTES);
    if (size <= MAX_BYTES) {
        if (cache->bytes + size > MAX_BYTES) {
            remove_all(cache);
        }
        cache->bytes += size;
        blob_ref(response->body);
        g_hash_table_replace(cache->pages, TAKE(key), g_memdup2(response, sizeof *response));
    }
}
