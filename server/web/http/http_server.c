#include "web/http/http_server.h"

#include "base/macros.h"
#include "core/monitor/clock.h"
#include "os/clock.h"
#include "os/socket.h"
#include "os/thread.h"
#include "os/wakeup.h"

#include <errno.h>
#include <string.h>

enum {
    SWEEP_MS = 250,
    OVER_LIMIT_MS = 1000, /* to ask for a player's socket, which the site's limits do not count */
    SLOWEST_BYTES_PER_MS = 16, /* a long answer gets this much more time */
    REQUEST_WORTH_US = 5000    /* of processor time */
};

typedef struct {
    int socket;
    IpAddress peer;
    int64_t deadline_ms; /* INT64_MAX once it has been hung up */
    char *target;        /* of the request that is arriving */
    bool is_over_limit;  /* of its address */
    SocketUpgrade upgrade;
    GList link;
} HttpConnection;

struct HttpServer {
    HttpServerConfig config;
    struct MHD_Daemon *daemon;
    int stop; /* a wakeup */
    GThread *thread;
    FairLock turn; /* the thread has it while it answers */
    GQueue connections;
    int64_t sweep_ms;
    bool made_room; /* the last MHD_run() closed a connection */
};

static void extend_deadline(const HttpServer *http, HttpConnection *connection,
                            size_t bytes_to_send) {
    connection->deadline_ms = clock_now_ms() + (int64_t)http->config.timeout_seconds * SECOND_MS +
                              (int64_t)(bytes_to_send / SLOWEST_BYTES_PER_MS);
}

/* libmicrohttpd sees the socket end, and closes it. A player's must stay open. */
static void hang_up(HttpConnection *connection) {
    if (!connection->upgrade.is_handed_over) {
        socket_hang_up(connection->socket);
    }
    connection->deadline_ms = INT64_MAX;
}

static void hang_up_most_overdue(HttpServer *http) {
    HttpConnection *first = NULL;
    for (const GList *link = http->connections.head; link; link = link->next) {
        HttpConnection *connection = link->data;
        first = !first || connection->deadline_ms < first->deadline_ms ? connection : first;
    }
    if (first && first->deadline_ms != INT64_MAX) {
        http->config.counts->timeouts++;
        hang_up(first);
    }
}

static HttpConnection *open_connection(HttpServer *http, struct MHD_Connection *handle) {
    if (++http->config.counts->connections > http->config.max_connections) {
        hang_up_most_overdue(http);
    }
    HttpConnection *connection = g_new0(HttpConnection, 1);
    connection->peer = socket_name_ip(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    connection->socket =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    extend_deadline(http, connection, 0);
    connection->link.data = connection;
    g_queue_push_tail_link(&http->connections, &connection->link);
    if (!visitor_connect(http->config.limits, connection->peer)) {
        connection->is_over_limit = true;
        connection->deadline_ms = clock_now_ms() + OVER_LIMIT_MS;
    }
    return connection;
}

static void close_connection(HttpServer *http, HttpConnection *connection) {
    visitor_disconnect(http->config.limits, connection->peer);
    http->config.counts->connections--;
    http->config.counts->connections_refused += connection->is_over_limit;
    g_queue_unlink(&http->connections, &connection->link);
    http->made_room = true;
    g_free(connection->target);
    g_free(connection);
}

static void on_connection(void *http, struct MHD_Connection *handle, void **connection,
                          enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *connection = open_connection(http, handle);
    } else {
        close_connection(http, *connection);
    }
}

static HttpConnection *connection_of(struct MHD_Connection *handle) {
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* Keeps the target as it was sent: once unescaped, %2F is a slash and %00 the end. */
static void *on_target(void *unused G_GNUC_UNUSED, const char *target,
                       struct MHD_Connection *handle) {
    HttpConnection *connection = connection_of(handle);
    g_free(connection->target);
    connection->target = g_strdup(target ? target : "");
    return NULL;
}

/* libmicrohttpd 1.0 would answer a %00 itself, without our page or JSON. */
static size_t keep_escaped(void *unused, struct MHD_Connection *handle, char *text) {
    (void)unused, (void)handle;
    return strlen(text);
}

static enum MHD_Result gather_hops(void *hops, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    if (value && g_ascii_strcasecmp(name, "X-Forwarded-For") == 0) {
        g_string_append_printf(hops, ",%s", value);
    }
    return MHD_YES;
}

static enum MHD_Result answer(HttpServer *http, struct MHD_Connection *handle, const char *method) {
    const HttpServerConfig *config = &http->config;
    HttpConnection *connection = connection_of(handle);
    g_autoptr(GString) hops = g_string_new(NULL);
    MHD_get_connection_values(handle, MHD_HEADER_KIND, gather_hops, hops);
    IpAddress visitor = connection->peer;
    bool is_forwarded = visitor_identify(config->limits, &visitor, hops->str);
    if (config->socket_route &&
        socket_upgrade_is_asked(config->socket_route, handle, method, connection->target)) {
        connection->is_over_limit = false;
        connection->upgrade.route = config->socket_route;
        extend_deadline(http, connection, 0);
        return socket_upgrade_answer(&connection->upgrade, handle, visitor, is_forwarded);
    }
    if (connection->is_over_limit) {
        return MHD_NO;
    }
    HttpRequest request = {.method = method,
                           .target = connection->target,
                           .host = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Host"),
                           .cookies =
                               MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Cookie"),
                           .handle = handle,
                           .peer = connection->peer,
                           .is_forwarded = is_forwarded,
                           .now_ms = clock_now_ms(),
                           .wait_ms = visitor_admit(config->limits, visitor, clock_now_ms())};

    int64_t began_us = thread_processor_us();
    AUTO_CLEAR(HttpResponse) response = config->answer(config->context, &request);
    uint32_t worth = (uint32_t)((thread_processor_us() - began_us) / REQUEST_WORTH_US);
    visitor_charge(config->limits, visitor, worth, clock_now_ms());

    enum MHD_Result result = http_response_send(handle, &request, &response);
    config->counts->responses[response.status / 100]++;
    extend_deadline(http, connection, response.body->size);
    return result;
}

/* Called for the headers, for each piece of a body, and at the end. An answer before the end closes
 * the connection, so only a request that is refused anyway, or a moderator's POST, gets one. */
static enum MHD_Result on_request(void *http, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **has_begun) {
    (void)path, (void)version, (void)body;
    if (connection_of(handle)->deadline_ms == INT64_MAX) {
        return MHD_NO;
    }
    if (http_method_is_allowed(method) && (!*has_begun || *body_size > 0)) {
        *has_begun = http;
        *body_size = 0;
        return MHD_YES;
    }
    return answer(http, handle, method);
}

static void close_overdue(HttpServer *http, int64_t now) {
    for (const GList *link = http->connections.head; link; link = link->next) {
        HttpConnection *connection = link->data;
        if (connection->deadline_ms <= now) {
            http->config.counts->timeouts += !connection->is_over_limit;
            hang_up(connection);
        }
    }
    http->sweep_ms = now + SWEEP_MS;
}

static int wait_ms(const HttpServer *http) {
    /* libmicrohttpd stops accepting while it is full, and starts again only in an MHD_run() that it
     * does not ask for. */
    if (http->made_room) {
        return 0;
    }
    MHD_UNSIGNED_LONG_LONG most = 0;
    if (MHD_get_timeout(http->daemon, &most) == MHD_YES) {
        return (int)MIN(most, SWEEP_MS);
    }
    return http->connections.length > 0 ? SWEEP_MS : -1;
}

static void *serve(void *data) {
    HttpServer *http = data;
    thread_lower_priority();
    GPollFD waits[] = {{.fd = http->stop, .events = G_IO_IN},
                       {.fd = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                        .events = G_IO_IN}};
    while (waits[0].revents == 0) {
        http->made_room = false;
        fair_lock_take(&http->turn);
        MHD_run(http->daemon);
        fair_lock_release(&http->turn);
        if (clock_now_ms() >= http->sweep_ms) {
            close_overdue(http, clock_now_ms());
        }
        g_poll(waits, COUNT_OF(waits), wait_ms(http));
    }
    return NULL;
}

HttpServer *http_server_start(const HttpServerConfig *config, Error **error) {
    HttpServer *http = g_new(HttpServer, 1);
    *http = (HttpServer){.config = *config, .stop = wakeup_new(error)};
    int socket = http->stop < 0 ? -1 : socket_copy(config->socket);
    if (socket >= 0) {
        http->daemon = MHD_start_daemon(
            MHD_USE_EPOLL | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, http,
            MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_CONNECTION_LIMIT,
            config->max_connections / config->threads + HTTP_SPARE_CONNECTIONS,
            MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_URI_LOG_CALLBACK,
            on_target, NULL, MHD_OPTION_UNESCAPE_CALLBACK, keep_escaped, NULL, MHD_OPTION_END);
    }
    if (!http->daemon) {
        error_put(error, ERROR_NETWORK, "cannot serve HTTP: %s",
                  socket < 0 ? g_strerror(errno) : "libmicrohttpd does not start");
        http_server_stop(http);
        return NULL;
    }
    http->thread = g_thread_new("web", serve, http);
    return http;
}

void http_server_pause(HttpServer *http) {
    fair_lock_take(&http->turn);
}

void http_server_resume(HttpServer *http) {
    fair_lock_release(&http->turn);
}

void http_server_stop(HttpServer *http) {
    if (http->thread) {
        wakeup_signal(http->stop);
        g_thread_join(http->thread);
        MHD_stop_daemon(http->daemon);
    }
    wakeup_free(http->stop);
    fair_lock_clear(&http->turn);
    g_free(http);
}
