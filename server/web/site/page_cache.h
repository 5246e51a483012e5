/* The pages that were asked for last: for when a crowd follows one link, and for while the database
 * is away. Any thread. */
#pragma once

#include "web/http/http_message.h"

/* What a page is made of, but for the settings and maps. Take it before making the page. */
typedef struct {
    uint64_t revision; /* see StoreHealth */
    uint64_t acts;
    int64_t status_ms; /* of the ServerStatus */
} PageVersion;

typedef enum {
    PAGE_CURRENT,
    PAGE_OUTDATED /* of any age, if no moderator has acted since: a removed run is never shown */
} PageAge;

typedef struct PageCache PageCache;

PageCache *page_cache_new(void);
void page_cache_free(PageCache *cache);

/* Sets `response`, for http_response_clear(), if it has the page. */
bool page_cache_find(PageCache *cache, const char *key, PageVersion now, PageAge age,
                     HttpResponse *response);
/* Keeps a copy, if the response is one that may be kept. */
void page_cache_keep(PageCache *cache, const char *key, PageVersion version,
                     const HttpResponse *response);
void page_cache_empty(PageCache *cache);
