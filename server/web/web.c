#include "web/web.h"

#include "base/macros.h"
#include "web/site/access.h"
#include "web/site/health.h"
#include "web/site/page_cache.h"
#include "web/site/site.h"

#include <string.h>

enum {
    SITE_THREADS = 2, /* so that one slow answer does not hold up everybody */
    METRICS_CONNECTIONS = 16
};

/* What one thread of the site answers with. */
typedef struct {
    const Web *web;
    StoreReader *reader;
    HttpServer *http;
} SiteThread;

struct Web {
    WebSources sources;
    Site *site;
    PageCache *pages;
    SocketRoute socket_route;
    VisitorLimits *site_limits, *metrics_limits;
    HttpCounts site_counts, metrics_counts;
    SiteThread threads[SITE_THREADS];
    HttpServer *metrics;
};

static HttpResponse find_or_make_page(SiteThread *thread, const HttpRequest *request) {
    const Web *web = thread->web;
    if (!g_str_equal(request->method, "GET") || request->wait_ms > 0) {
        return site_answer(web->site, thread->reader, request);
    }
    StoreHealth store = store_health(web->sources.store);
    PageVersion now = {store.revision, store.acts,
                       monitor_status(web->sources.monitor).at.steady_ms};
    AUTO_FREE char *key = g_strconcat(request->target, "\n", request->host, NULL);
    HttpResponse kept;
    if (page_cache_find(web->pages, key, now, PAGE_CURRENT, &kept)) {
        return kept;
    }
    HttpResponse response = site_answer(web->site, thread->reader, request);
    if (response.status == MHD_HTTP_SERVICE_UNAVAILABLE &&
        page_cache_find(web->pages, key, now, PAGE_OUTDATED, &kept)) {
        http_response_clear(&response);
        return kept;
    }
    if (response.caching == CACHE_CHECK && !response.gzipped) {
        http_response_checksum(&response); /* so that it is kept too */
    }
    page_cache_keep(web->pages, key, now, &response);
    return response;
}

/* Every request for the site comes through here. A stranger gets no cache and no reader. */
static HttpResponse answer_site(void *data, const HttpRequest *given) {
    SiteThread *thread = data;
    const WebSources *sources = &thread->web->sources;
    Access access = access_check(sources, thread->reader, given);
    HttpRequest request = *given;
    request.is_stranger = access.is_stranger;
    request.is_unchecked = !store_reader_check(thread->reader, NULL);
    HttpResponse response = request.is_stranger ? site_answer(thread->web->site, NULL, &request)
                                                : find_or_make_page(thread, &request);
    response.cookie = access.cookie;
    response.is_private = sources->policy->access != ACCESS_OPEN;
    return response;
}

static bool asks_for(const HttpRequest *request, const char *path) {
    return g_str_has_prefix(request->target, path) && strchr("?", request->target[strlen(path)]);
}

static HttpResponse answer_metrics(void *data, const HttpRequest *request) {
    const Web *web = data;
    if (!http_method_is_allowed(request->method)) {
        return http_response(MHD_HTTP_METHOD_NOT_ALLOWED, TYPE_TEXT, g_string_new("use GET\n"));
    }
    if (asks_for(request, "/metrics")) {
        return health_metrics(&web->sources, &web->site_counts);
    }
    if (asks_for(request, "/healthz")) {
        return health_check(&web->sources, request->now_ms);
    }
    return http_response(MHD_HTTP_NOT_FOUND, TYPE_TEXT, g_string_new("try /metrics or /healthz\n"));
}

static void follow_settings(Web *web) {
    const WebOptions *options = web->sources.options;
    RELEASE(web->site, site_free);
    web->site = site_new(&web->sources);
    RELEASE(web->socket_route.site_url, g_uri_unref);
    web->socket_route.site_url = web_parse_url(options->url, NULL);
    WebOptions upgrades = {.trusted_proxies = options->trusted_proxies,
                           .address_requests =
                               web->sources.policy->address.rates[LIMIT_HANDSHAKES]};
    visitor_limits_set(web->site_limits, options);
    visitor_limits_set(web->socket_route.limits, &upgrades);
}

static bool start_site(Web *web, int socket, Error **error) {
    const WebOptions *options = web->sources.options;
    bool limit_loopback = web->sources.policy->limit_loopback;
    web->site_limits = visitor_limits_new(options, limit_loopback);
    web->socket_route =
        (SocketRoute){web->sources.sockets, visitor_limits_new(options, limit_loopback),
                      .monitor = web->sources.monitor};
    follow_settings(web);
    for (uint32_t i = 0; i < SITE_THREADS; i++) {
        SiteThread *thread = &web->threads[i];
        *thread = (SiteThread){web, .reader = store_reader_new(web->sources.store, error)};
        HttpServerConfig config = {.socket = socket,
                                   .max_connections = options->connections,
                                   .threads = SITE_THREADS,
                                   .socket_route = web->sources.sockets ? &web->socket_route : NULL,
                                   .timeout_seconds = options->timeout_seconds,
                                   .limits = web->site_limits,
                                   .counts = &web->site_counts,
                                   .answer = answer_site,
                                   .context = thread};
        thread->http = thread->reader ? http_server_start(&config, error) : NULL;
        if (!thread->http) {
            return false;
        }
    }
    return true;
}

/* It has a thread and no limits by address, so it answers however busy the site is. */
static bool start_metrics(Web *web, int socket, Error **error) {
    WebOptions no_limits = {.trusted_proxies = web->sources.options->trusted_proxies};
    web->metrics_limits = visitor_limits_new(&no_limits, false);
    HttpServerConfig config = {.socket = socket,
                               .max_connections = METRICS_CONNECTIONS,
                               .threads = 1,
                               .timeout_seconds = web->sources.options->timeout_seconds,
                               .limits = web->metrics_limits,
                               .counts = &web->metrics_counts,
                               .answer = answer_metrics,
                               .context = web};
    web->metrics = http_server_start(&config, error);
    return web->metrics != NULL;
}

Web *web_start(const WebSources *sources, int site_socket, int metrics_socket, Error **error) {
    AUTO(Web) web = g_new0(Web, 1);
    web->sources = *sources;
    web->pages = page_cache_new();
    bool started = (site_socket < 0 || start_site(web, site_socket, error)) &&
                   (metrics_socket < 0 || start_metrics(web, metrics_socket, error));
    return started ? TAKE(web) : NULL;
}

/* /metrics reads no setting, so it goes on. */
void web_pause(Web *web) {
    for (size_t i = 0; web->site && i < SITE_THREADS; i++) {
        http_server_pause(web->threads[i].http);
    }
}

void web_resume(Web *web) {
    if (!web->site) {
        return;
    }
    follow_settings(web);
    page_cache_empty(web->pages);
    for (size_t i = 0; i < SITE_THREADS; i++) {
        http_server_resume(web->threads[i].http);
    }
}

size_t web_count_descriptors(const WebOptions *options) {
    return options->connections + METRICS_CONNECTIONS + (SITE_THREADS + 1) * HTTP_SPARE_CONNECTIONS;
}

void web_stop(Web *web) {
    RELEASE(web->metrics, http_server_stop);
    for (size_t i = 0; i < SITE_THREADS; i++) {
        RELEASE(web->threads[i].http, http_server_stop);
        RELEASE(web->threads[i].reader, store_reader_free);
    }
    RELEASE(web->site_limits, visitor_limits_free);
    RELEASE(web->metrics_limits, visitor_limits_free);
    RELEASE(web->site, site_free);
    RELEASE(web->socket_route.limits, visitor_limits_free);
    RELEASE(web->socket_route.site_url, g_uri_unref);
    page_cache_free(web->pages);
    g_free(web);
}
