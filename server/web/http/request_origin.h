/* Where a request really comes from: which page made it, and whether a proxy stands between. */
#pragma once

#include <glib.h>
#include <microhttpd.h>
#include <stdbool.h>

/* "" if there is none. */
const char *request_header(struct MHD_Connection *handle, const char *name);

/* Whether `page`, the request's Origin, is this site. `site_url` is web.url, or NULL. */
bool origin_is_own(struct MHD_Connection *handle, GUri *page, GUri *site_url);
/* Whether its host is `localhost` or a loopback address. */
bool origin_is_local(GUri *url);
/* Whether the headers show a proxy, or a name for this machine that others can use too. */
bool request_seems_proxied(struct MHD_Connection *handle);
