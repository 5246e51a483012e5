#include "web/memo.h"

#include "base/macros.h"

#include <string.h>

enum {
    MAX_BYTES = 1 << 20,
    MIN_PAGE_BYTES = 32 * 1024 /* a short page keeps the buffer that it was made in */
};

struct Memo {
    const WebSources *sources;
    /* A page is made of the store and the outlook, which is published twice a second. */
    uint64_t commits;
    int64_t outlook_ms;
    GHashTable *pages; /* Responses */
    size_t bytes;
};

static void free_page(void *response) {
    response_clear(response);
    g_free(response);
}

Memo *memo_new(const WebSources *sources) {
    Memo *memo = g_new(Memo, 1);
    *memo = (Memo){.sources = sources,
                   .pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_page)};
    return memo;
}

void memo_free(Memo *memo) {
    g_hash_table_unref(memo->pages);
    g_free(memo);
}

/* NULL for a request that must be looked at each time. */
static char *key_of(const Request *request) {
    bool is_served = g_str_equal(request->method, "GET") && request->wait_ms == 0;
    return is_served ? g_strconcat(request->target, "\n", request->host, NULL) : NULL;
}

static void forget(Memo *memo) {
    g_hash_table_remove_all(memo->pages);
    memo->bytes = 0;
}

static void forget_if_changed(Memo *memo) {
    uint64_t commits = store_health(memo->sources->store).commits;
    int64_t outlook_ms = monitor_status(memo->sources->monitor).at.steady_ms;
    if (commits != memo->commits || outlook_ms != memo->outlook_ms) {
        forget(memo);
        memo->commits = commits;
        memo->outlook_ms = outlook_ms;
    }
}

bool memo_recall(Memo *memo, const Request *request, Response *response) {
    forget_if_changed(memo);
    AUTO_FREE char *key = key_of(request);
    const Response *kept = key ? g_hash_table_lookup(memo->pages, key) : NULL;
    if (kept) {
        *response = *kept;
        blob_ref(response->body);
    }
    return kept != NULL;
}

void memo_keep(Memo *memo, const Request *request, const Response *response) {
    AUTO_FREE char *key = key_of(request);
    if (!key || response->caching != CACHE_CHECK || response->file_name) {
        return;
    }
    size_t size = strlen(key) + MAX(response->body->size, MIN_PAGE_BYTES);
    if (size <= MAX_BYTES) {
        if (memo->bytes + size > MAX_BYTES) {
            forget(memo);
        }
        memo->bytes += size;
        blob_ref(response->body);
        g_hash_table_replace(memo->pages, TAKE(key), g_memdup2(response, sizeof *response));
    }
}
