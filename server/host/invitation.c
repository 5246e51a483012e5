#include "host/invitation.h"

#include "os/socket.h"
#include "proto/link_base.h"
#include "qr/qr_code.h"
#include "store/invites.h"
#include "web/static/static_files.h"

#include <string.h>

static void set_host(SiteAddress *site, IpAddress ip) {
    char text[TCP_ADDRESS_TEXT_SIZE];
    tcp_address_format(text, (TcpAddress){.ip = ip});
    g_snprintf(site->host, sizeof site->host, "%.*s", (int)(strrchr(text, ':') - text), text);
}

SiteAddress invitation_remote_site(const Host *host) {
    SiteAddress site = {.game_port = net_server_address(host->transports.udp).port};
    TcpAddress http = host->http.address;
    if (host->http.socket < 0 || !static_files_have_game()) {
        return site;
    }
    g_autoptr(GUri) url = web_parse_url(host->settings->web.url, NULL);
    if (url) {
        AUTO_FREE char *text = g_uri_to_string(url);
        MESSAGE_SET_TEXT(site.url, text);
    } else if (!ip_address_is_loopback(http.ip)) {
        site.port = http.port;
        IpAddress game = ip_address_from_v4(net_server_address(host->transports.udp).ip);
        if (!ip_address_is_any(http.ip) && memcmp(&http.ip, &game, sizeof game) != 0) {
            set_host(&site, http.ip);
        }
    }
    return site;
}

SiteAddress invitation_local_site(const Host *host) {
    SiteAddress site = invitation_remote_site(host);
    uint32_t own_ip = 0;
    if (site.port != 0 && !ip_address_is_any(host->http.address.ip)) {
        set_host(&site, host->http.address.ip);
    } else if (site.port != 0 && socket_find_own_ip(&own_ip)) {
        set_host(&site, ip_address_from_v4(own_ip));
    }
    return site;
}

/* The best name for this machine, when it listens on `ip`. */
static SiteAddress name_host(const Host *host, IpAddress ip) {
    SiteAddress site = {0};
    ServerName name;
    uint32_t own_ip = NET_IP_LOOPBACK;
    if (!ip_address_is_loopback(ip) &&
        server_name_parse(&name, host->settings->web.public_address, NULL)) {
        MESSAGE_SET_TEXT(site.host, name.host);
    } else if (ip_address_is_any(ip)) {
        socket_find_own_ip(&own_ip);
        set_host(&site, ip_address_from_v4(own_ip));
    } else {
        set_host(&site, ip);
    }
    return site;
}

char *invitation_link_base(const Host *host) {
    const char *url = host->settings->web.url;
    if (host->http.socket < 0) {
        return g_strdup("");
    }
    return *url ? g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL)
                : g_strdup_printf("http://%s:%u/", name_host(host, host->http.address.ip).host,
                                  host->http.address.port);
}

char *invitation_own_address(const Host *host) {
    ServerName name;
    if (server_name_parse(&name, host->settings->own_address, NULL) ||
        server_name_parse(&name, host->settings->web.public_address, NULL)) {
        return server_name_format(&name);
    }
    NetAddress game = net_server_address(host->transports.udp);
    return g_strdup_printf("%s:%u", name_host(host, ip_address_from_v4(game.ip)).host, game.port);
}

void invitation_save_entrance(const Host *host) {
    const WebOptions *web = &host->settings->web;
    AUTO_FREE char *base = invitation_link_base(host);
    AUTO_FREE char *page = g_strconcat(base, *base && static_files_have_game() ? "play" : "", NULL);
    NetAddress game = net_server_address(host->transports.udp);
    g_autoptr(GUri) url = web_parse_url(web->url, NULL);
    SiteAddress own = name_host(host, ip_address_from_v4(game.ip));
    AUTO_FREE char *usual =
        g_strdup_printf("%s:%u", url ? g_uri_get_host(url) : own.host, game.port);
    StoreEntrance entrance = {page, *web->public_address ? web->public_address : usual,
                              host->settings->policy.access == ACCESS_OPEN};
    AUTO(Error) error = NULL;
    if (!store_set_entrance(host->store, &entrance, &error)) {
        g_warning("`admin invite` may print old addresses until a reload: %s", error->message);
    }
}

static void print_link(const SiteAddress *site) {
    char base[PROTO_URL_SIZE];
    link_base_choose(base, site, NULL, "");
    AUTO_FREE char *link = g_strconcat(base, "play", NULL);
    if (*base) {
        qr_code_print_link(stderr, link);
    } else {
        fprintf(stderr, "\nThere is no link for browsers, as %s.\n\n",
                static_files_have_game() ? "web.listen keeps other machines from the site"
                                         : "this server was built without the browser's game");
    }
}

void invitation_print(const Host *host) {
    NetAddress game = net_server_address(host->transports.udp);
    if (game.ip == NET_IP_ANY && !socket_find_own_ip(&game.ip)) {
        fprintf(stderr, "\nThis machine is on no network, so nobody else can join yet.\n\n");
        return;
    }
    SiteAddress site = invitation_local_site(host);
    char near[NET_ADDRESS_TEXT_SIZE];
    AUTO_FREE char *unknown = g_strdup_printf("YOUR-PUBLIC-ADDRESS:%u", game.port);
    const char *far =
        *host->settings->web.public_address ? host->settings->web.public_address : unknown;
    AUTO_FREE char *tcp = site.port ? g_strdup_printf(" and TCP port %u", site.port) : NULL;
    fprintf(stderr,
            "\nOn this network, the desktop game joins with:\n"
            "    ghostclimb --server %s\n"
            "For friends elsewhere, forward UDP port %u%s to this machine, then:\n",
            net_address_format(near, game), game.port, tcp ? tcp : "");
    if (site.port != 0) {
        fprintf(stderr, "    http://%.*s:%u/play\n", (int)strcspn(far, ":#"), far, site.port);
    }
    fprintf(stderr, "    ghostclimb --server %s\n", far);
    print_link(&site); /* last, so that a terminal of 24 lines shows the whole code */
    if (host->settings->policy.access != ACCESS_OPEN) {
        fprintf(stderr,
                "Newcomers need the link of `ghostclimb-server admin --data DIR invite`.\n");
    }
    fprintf(stderr, "Press Ctrl+C to stop.\n");
}
