#include "web/http/socket_upgrade.h"

#include "os/clock.h"
#include "os/socket.h"
#include "web/http/http_message.h"
#include "web/http/options.h"
#include "web/http/request_origin.h"
#include "web/http/request_url.h"
#include "websocket/stream.h"

#include <string.h>

#define FOREIGN_PAGE                                                                               \
    "Only this server's own pages may connect to it. Behind a proxy, its operator must set "       \
    "web.url."

enum {
    HANDSHAKE_KEY_LENGTH = 24 /* 16 bytes in base 64 */
};

static bool is_socket_path(const SocketRoute *route, const char *target) {
    AUTO_CLEAR(RequestUrl) url = {0};
    AUTO_FREE char *prefixed = g_build_path(
        "/", "/", route->site_url ? g_uri_get_path(route->site_url) : "", "socket", NULL);
    return request_url_parse(&url, target, NULL) &&
           (g_str_equal(url.path, "/socket") || g_str_equal(url.path, prefixed));
}

bool socket_upgrade_is_asked(const SocketRoute *route, struct MHD_Connection *handle,
                             const char *method, const char *target) {
    return g_ascii_strcasecmp(request_header(handle, "Upgrade"), "websocket") == 0 &&
           g_str_equal(method, "GET") &&
           g_str_equal(request_header(handle, "Sec-WebSocket-Version"), "13") &&
           strlen(request_header(handle, "Sec-WebSocket-Key")) == HANDSHAKE_KEY_LENGTH &&
           is_socket_path(route, target);
}

/* The game takes a copy of the descriptor, so that libmicrohttpd can close its own at once. */
static void hand_over(void *context, struct MHD_Connection *handle, void *request,
                      const char *early, size_t early_size, MHD_socket socket,
                      struct MHD_UpgradeResponseHandle *upgraded) {
    (void)handle, (void)request, (void)early;
    SocketUpgrade *upgrade = context;
    upgrade->is_handed_over = true;
    const char *refusal = early_size > 0 ? "The server speaks first." : upgrade->refusal;
    int copy = socket_copy(socket);
    if (copy >= 0 && refusal) {
        ws_server_refuse(upgrade->route->server, copy, upgrade->refusal_code, refusal);
    } else if (copy >= 0) {
        ws_server_adopt(upgrade->route->server, copy, upgrade->address);
    }
    MHD_upgrade_action(upgraded, MHD_UPGRADE_ACTION_CLOSE);
}

static bool is_for_another_server(const SocketRoute *route, struct MHD_Connection *handle) {
    const char *asked = MHD_lookup_connection_value(handle, MHD_GET_ARGUMENT_KIND, "server");
    if (asked) {
        return !g_str_equal(asked, monitor_status(route->monitor).prefix);
    }
    return monitor_get(route->monitor, METRIC_DRAINING) && monitor_status(route->monitor).prefix[0];
}

static enum MHD_Result send_to_next_server(struct MHD_Connection *handle) {
    AUTO_CLEAR(HttpResponse) response =
        http_response(MHD_HTTP_NOT_FOUND, TYPE_TEXT, g_string_new("this is another server\n"));
    response.hangs_up = true;
    return http_response_send(handle, &(HttpRequest){.method = "GET", .handle = handle}, &response);
}

enum MHD_Result socket_upgrade_answer(SocketUpgrade *upgrade, struct MHD_Connection *handle,
                                      IpAddress visitor, bool is_forwarded) {
    if (is_for_another_server(upgrade->route, handle)) {
        return send_to_next_server(handle);
    }
    /* Every browser sends an Origin. Other programs can claim any, so they need none. */
    const char *origin = request_header(handle, "Origin");
    g_autoptr(GUri) page = web_parse_url(origin, NULL);
    upgrade->refusal_code = WSLAY_CODE_POLICY_VIOLATION;
    if (*origin && !(page && origin_is_own(handle, page, upgrade->route->site_url))) {
        upgrade->refusal = FOREIGN_PAGE;
    } else if (visitor_admit(upgrade->route->limits, visitor, clock_now_ms()) > 0) {
        upgrade->refusal = WS_TOO_MANY;
        upgrade->refusal_code = WS_CODE_TRY_LATER;
    }
    /* Loopback has no limits, and may hand in bots' runs. That must not pass to all who come
     * through a proxy, or to a site that points its name at 127.0.0.1: they share the address
     * 0.0.0.0. */
    bool is_disguised =
        !is_forwarded && (upgrade->route->site_url || request_seems_proxied(handle));
    bool is_far =
        ip_address_is_loopback(visitor) && (is_disguised || (page && !origin_is_local(page)));
    upgrade->address = is_far ? ip_address_from_v4(0) : visitor;

    struct MHD_Response *reply = MHD_create_response_for_upgrade(hand_over, upgrade);
    if (!reply) {
        return MHD_NO;
    }
    AUTO_FREE char *accept = ws_accept_key(request_header(handle, "Sec-WebSocket-Key"));
    MHD_add_response_header(reply, "Upgrade", "websocket");
    MHD_add_response_header(reply, "Sec-WebSocket-Accept", accept);
    enum MHD_Result result = MHD_queue_response(handle, MHD_HTTP_SWITCHING_PROTOCOLS, reply);
    MHD_destroy_response(reply);
    return result;
}
