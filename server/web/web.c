#include "web/web.h"

#include "base/macros.h"
#include "web/health.h"
#include "web/memo.h"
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
    Memo *memo;
    Http *http;
} Worker;

struct Web {
    WebSources sources;
    Site *site;
    Gate *site_gate, *metrics_gate;
    HttpCounts site_counts, metrics_counts;
    Worker workers[SITE_THREADS];
    Http *metrics;
};

static Response answer_site(void *context, const Request *request) {
    const Worker *worker = context;
    Response response;
    if (!memo_recall(worker->memo, request, &response)) {
        response =
            site_answer(worker->site, worker->reader, request, g_get_monotonic_time() / 1000);
        memo_keep(worker->memo, request, &response);
    }
    return response;
}

static bool asks_for(const Request *request, const char *path) {
    return g_str_has_prefix(request->target, path) && strchr("?", request->target[strlen(path)]);
}

static Response answer_metrics(void *context, const Request *request) {
    const Web *web = context;
    if (!request_is_allowed(request->method)) {
        return response_of(MHD_HTTP_METHOD_NOT_ALLOWED, TYPE_TEXT, g_string_new("use GET\n"));
    }
    if (asks_for(request, "/metrics")) {
        return health_metrics(&web->sources, &web->site_counts);
    }
    if (asks_for(request, "/healthz")) {
        return health_check(&web->sources, g_get_monotonic_time() / 1000);
    }
    return response_of(MHD_HTTP_NOT_FOUND, TYPE_TEXT, g_string_new("try /metrics or /healthz\n"));
}

static bool start_site(Web *web, int socket, Error **error) {
    const WebOptions *options = web->sources.options;
    web->site = site_new(&web->sources);
    web->site_gate = gate_new(options, web->sources.limit_loopback);
    for (uint32_t i = 0; i < MIN(SITE_THREADS, options->connections); i++) {
        Worker *worker = &web->workers[i];
        *worker = (Worker){.site = web->site,
                           .reader = store_reader_new(web->sources.store, error),
                           .memo = memo_new(&web->sources)};
        HttpConfig config = {.socket = socket,
                             .max_connections =
                                 (options->connections + SITE_THREADS - 1 - i) / SITE_THREADS,
                             .timeout_seconds = options->timeout_seconds,
                             .gate = web->site_gate,
                             .counts = &web->site_counts,
                             .answer = answer_site,
                             .context = worker};
        worker->http = worker->reader ? http_start(&config, error) : NULL;
        if (!worker->http) {
            return false;
        }
    }
    return true;
}

/* It has a thread and no limits by address, so it answers however busy the site is. */
static bool start_metrics(Web *web, int socket, Error **error) {
    WebOptions no_limits = {.trusted_proxies = web->sources.options->trusted_proxies};
    web->metrics_gate = gate_new(&no_limits, false);
    HttpConfig config = {.socket = socket,
                         .max_connections = METRICS_CONNECTIONS,
                         .timeout_seconds = web->sources.options->timeout_seconds,
                         .gate = web->metrics_gate,
                         .counts = &web->metrics_counts,
                         .answer = answer_metrics,
                         .context = web};
    web->metrics = http_start(&config, error);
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
    RELEASE(web->metrics, http_stop);
    for (size_t i = 0; i < SITE_THREADS; i++) {
        RELEASE(web->workers[i].http, http_stop);
        RELEASE(web->workers[i].reader, store_reader_free);
        RELEASE(web->workers[i].memo, memo_free);
    }
    RELEASE(web->site_gate, gate_free);
    RELEASE(web->metrics_gate, gate_free);
    RELEASE(web->site, site_free);
    g_free(web);
}
