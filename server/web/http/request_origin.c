#include "web/http/request_origin.h"

#include "base/macros.h"
#include "os/ip_address.h"
#include "web/http/options.h"

const char *request_header(struct MHD_Connection *handle, const char *name) {
    const char *value = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, name);
    return value ? value : "";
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

/* NULL if the header is not HOST[:PORT]. */
static GUri *parse_host(struct MHD_Connection *handle, const char *header) {
    AUTO_FREE char *text = g_strconcat("http://", request_header(handle, header), NULL);
    return web_parse_url(text, NULL);
}

/* A script cannot set these headers without our leave, so they say truly where the browser went. */
bool origin_is_own(struct MHD_Connection *handle, GUri *page, GUri *site_url) {
    g_autoptr(GUri) host = parse_host(handle, "Host");
    g_autoptr(GUri) forwarded_host = parse_host(handle, "X-Forwarded-Host");
    return is_at(page, site_url) || is_at(page, host) || is_at(page, forwarded_host);
}

bool origin_is_local(GUri *url) {
    IpAddress address;
    const char *host = g_uri_get_host(url);
    return g_ascii_strcasecmp(host, "localhost") == 0 ||
           (ip_address_parse(&address, host) && ip_address_is_loopback(address));
}

bool request_seems_proxied(struct MHD_Connection *handle) {
    static const char *const signs[] = {"Forwarded",         "Via",
                                        "X-Forwarded-For",   "X-Forwarded-Host",
                                        "X-Forwarded-Proto", "X-Real-IP"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (*request_header(handle, signs[i])) {
            return true;
        }
    }
    g_autoptr(GUri) host = parse_host(handle, "Host");
    return !host || !origin_is_local(host);
}
