#include "web/socket_upgrade.h"

#include "os/socket.h"
#include "web/options.h"
#include "web/request_url.h"
#include "websocket/stream.h"

#include <string.h>

#define FOREIGN_PAGE                                                                               \
    "Only this server's own pages may connect to it. Behind a proxy, its operator must set "       \
    "web.url."

enum {
    HANDSHAKE_KEY_LENGTH = 24 /* 16 bytes in base 64 */
};

/* "" if there is none. */
static const char *header(struct MHD_Connection *handle, const char *name) {
    const char *value = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static bool is_socket_path(const SocketRoute *route, const char *target) {
    AUTO_CLEAR(RequestUrl) url = {0};
    AUTO_FREE char *prefixed = g_build_path(
        "/", "/", route->site_url ? g_uri_get_path(route->site_url) : "", "socket", NULL);
    return request_url_parse(&url, target, NULL) &&
           (g_str_equal(url.path, "/socket") || g_str_equal(url.path, prefixed));
}

bool socket_upgrade_is_asked(const SocketRoute *route, struct MHD_Connection *handle,
                             const char *method, const char *target) {
    return g_ascii_strcasecmp(header(handle, "Upgrade"), "websocket") == 0 &&
           g_str_equal(method, "GET") &&
           g_str_equal(header(handle, "Sec-WebSocket-Version"), "13") &&
           strlen(header(handle, "Sec-WebSocket-Key")) == HANDSHAKE_KEY_LENGTH &&
           is_socket_path(route, target);
}

static int port_of(GUri *url) {
    int usual = g_str_equal(g_uri_get_scheme(url), "https") ? 443 : 80;
    return g_uri_get_port(url) >= 0 ? g_uri_get_port(url) : usual;
}

/* Proxies often leave the port out, so a site that names none matches any. */
static bool is_at(GUri *page, GUri *site) {
    return site && g_ascii_strcasecmp(g_uri_get_host(page), g_uri_get_host(site)) == 0 &&
           (g_uri_get_port(site) < 0 || g_uri_get_port(site) == port_of(page));
}

/* NULL if it is not HOST[:PORT]. */
static GUri *parse_host(const char *host) {
    AUTO_FREE char *text = g_strconcat("http://", host, NULL);
    return web_parse_url(text, NULL);
}

static bool is_at_host(GUri *page, const char *host) {
    g_autoptr(GUri) site = parse_host(host);
    return is_at(page, site);
}

/* A script cannot set these headers on a WebSocket, so they say truly where the browser went. */
static bool is_own_page(const SocketRoute *route, struct MHD_Connection *handle, GUri *page) {
    return is_at(page, route->site_url) || is_at_host(page, header(handle, "Host")) ||
           is_at_host(page, header(handle, "X-Forwarded-Host"));
}

static bool is_local(GUri *url) {
    IpAddress address;
    const char *host = g_uri_get_host(url);
    return g_ascii_strcasecmp(host, "localhost") == 0 ||
           (ip_address_parse(&address, host) && ip_address_is_loopback(address));
}

/* A proxy that lets any page connect shows itself in one of these ways. */
static bool may_be_proxied(const SocketRoute *route, struct MHD_Connection *handle) {
    g_autoptr(GUri) site = parse_host(header(handle, "Host"));
    return route->site_url || !site || !is_local(site) || *header(handle, "X-Forwarded-Host") ||
           *header(handle, "X-Forwarded-For");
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

enum MHD_Result socket_upgrade_answer(SocketUpgrade *upgrade, struct MHD_Connection *handle,
                                      IpAddress visitor, bool is_forwarded) {
    /* Every browser sends an Origin. Other programs can claim any, so they need none. */
    const char *origin = header(handle, "Origin");
    g_autoptr(GUri) page = web_parse_url(origin, NULL);
    upgrade->refusal_code = WSLAY_CODE_POLICY_VIOLATION;
    if (*origin && !(page && is_own_page(upgrade->route, handle, page))) {
        upgrade->refusal = FOREIGN_PAGE;
    } else if (visitor_admit(upgrade->route->limits, visitor, g_get_monotonic_time() / 1000) > 0) {
        upgrade->refusal = WS_TOO_MANY;
        upgrade->refusal_code = WS_CODE_TRY_LATER;
    }
    /* Loopback has no limits, and may hand in bots' runs. That must not pass to all who come
     * through a proxy, or to a site that points its name at 127.0.0.1: they share the address
     * 0.0.0.0. */
    bool is_disguised = !is_forwarded && may_be_proxied(upgrade->route, handle);
    bool is_far = ip_address_is_loopback(visitor) && (is_disguised || (page && !is_local(page)));
    upgrade->address = is_far ? ip_address_from_v4(0) : visitor;

    struct MHD_Response *reply = MHD_create_response_for_upgrade(hand_over, upgrade);
    if (!reply) {
        return MHD_NO;
    }
    AUTO_FREE char *accept = ws_accept_key(header(handle, "Sec-WebSocket-Key"));
    MHD_add_response_header(reply, "Upgrade", "websocket");
    MHD_add_response_header(reply, "Sec-WebSocket-Accept", accept);
    enum MHD_Result result = MHD_queue_response(handle, MHD_HTTP_SWITCHING_PROTOCOLS, reply);
    MHD_destroy_response(reply);
    return result;
}
