/* Answers the site's requests. It has no sockets and is immutable, so threads may share one, each
 * with a reader of its own.
 *
 * Links are relative, so the site works under whatever path a proxy puts it. */
#pragma once

#include "web/http/http_message.h"
#include "web/pages/sources.h"

typedef struct Site Site;

/* Borrows the sources, whose options have been checked. */
Site *site_new(const WebSources *sources);
void site_free(Site *site);
DEFINE_AUTO(Site, site_free)

/* `reader` is NULL for a stranger. */
HttpResponse site_answer(const Site *site, StoreReader *reader, const HttpRequest *request);
