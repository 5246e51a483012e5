/* One thread's recent pages, for when a crowd follows one link. It is emptied at every commit, so a
 * removed run is never shown from here. */
#pragma once

#include "web/http_message.h"
#include "web/sources.h"

typedef struct PageCache PageCache;

/* Borrows the sources. */
PageCache *page_cache_new(const WebSources *sources);
void page_cache_free(PageCache *cache);

/* Gives a copy of the answer to the same request, if that still holds. */
bool page_cache_get(PageCache *cache, const HttpRequest *request, HttpResponse *response);
/* Offers the answer to a request that page_cache_get() has just failed on. */
void page_cache_put(PageCache *cache, const HttpRequest *request, const HttpResponse *response);
