#include "web/http/options.h"

#include "base/terms.h"
#include "os/ip_address.h"

static bool is_plain_site(GUri *uri) {
    const char *scheme = g_uri_get_scheme(uri);
    const char *host = g_uri_get_host(uri);
    return (g_str_equal(scheme, "http") || g_str_equal(scheme, "https")) && host && *host &&
           !g_uri_get_userinfo(uri) && !g_uri_get_query(uri) && !g_uri_get_fragment(uri);
}

GUri *web_parse_url(const char *text, Error **error) {
    g_autoptr(GUri) uri =
        g_utf8_validate(text, -1, NULL) ? g_uri_parse(text, G_URI_FLAGS_NONE, NULL) : NULL;
    if (!uri || !is_plain_site(uri)) {
        terms_expected("a URL such as https://example.org/climb", text, error);
        return NULL;
    }
    return TAKE(uri);
}

GArray *web_parse_proxies(const char *text, Error **error) {
    g_autoptr(GArray) networks = g_array_new(false, false, sizeof(IpNetwork));
    g_auto(GStrv) words = g_strsplit_set(text, ", \t", -1);
    for (char **word = words; *word; word++) {
        IpNetwork network;
        if (ip_network_parse(&network, *word)) {
            g_array_append_val(networks, network);
        } else if (**word) {
            terms_expected("an address such as 127.0.0.1, or a network such as 10.0.0.0/8", *word,
                           error);
            return NULL;
        }
    }
    return TAKE(networks);
}

bool web_check_url(const char *text, Error **error) {
    g_autoptr(GUri) uri = *text ? web_parse_url(text, error) : NULL;
    return uri || !*text;
}

bool web_check_proxies(const char *text, Error **error) {
    g_autoptr(GArray) networks = web_parse_proxies(text, error);
    return networks != NULL;
}
