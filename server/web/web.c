#include "web/web.h"

#include "base/macros.h"
#include "web/health.h"
#include "web/page_cache.h"
#include "web/site.h"

#include <string.h>

enum {
    SITE_THREADS = 2, /* so that one slow answer does not hold up everybody */
    METRICS_CONNECTIONS = 16
};

/* What one thread of the site answers with. */
typedef struct {
    const Site *site;
    StoreReader *reader;
    PageCache *cache;
    HttpServer *http;
} SiteThread;

struct Web {
    WebSources sources;
    Site *site;
    VisitorLimits *site_limits, *metrics_limits;
    HttpCounts site_counts, metrics_counts;
    SiteThread threads[SITE_THREADS];
    HttpServer *metrics;
};

static HttpResponse answer_site(void *data, const HttpRequest *request) {
    const SiteThread *thread = data;
    HttpResponse response;
    if (!page_cache_get(thread->cache, request, &response)) {
        response = site_answer(thread->site, thread->reader, request);
        page_cache_put(thread->cache, request, &response);
    }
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

static bool start_site(Web *web, int socket, Error **error) {
    const WebOptions *options = web->sources.options;
    web->site = site_new(&web->sources);
    web->site_limits = visitor_limits_new(options, web->sources.limit_loopback);
    for (uint32_t i = 0; i < MIN(SITE_THREADS, options->connections); i++) {
        SiteThread *thread = &web->threads[i];
        *thread = (SiteThread){.site = web->site,
                               .reader = store_reader_new(web->sources.store, error),
                               .cache = page_cache_new(&web->sources)};
        HttpServerConfig config = {.socket = socket,
                                   .max_connections =
                                       (options->connections + SITE_THREADS - 1 - i) / SITE_THREADS,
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
    bool started = (site_socket < 0 || start_site(web, site_socket, error)) &&
                   (metrics_socket < 0 || start_metrics(web, metrics_socket, error));
    return started ? TAKE(web) : NULL;
}

void web_stop(Web *web) {
    RELEASE(web->metrics, http_server_stop);
    for (size_t i = 0; i < SITE_THREADS; i++) {
        RELEASE(web->threads[i].http, http_server_stop);
        RELEASE(web->threads[i].reader, store_reader_free);
        RELEASE(web->threads[i].cache, page_cache_free);
    }
    RELEASE(web->site_limits, visitor_limits_free);
    RELEASE(web->metrics_limits, visitor_limits_free);
    RELEASE(web->site, site_free);
    g_free(web);
}
