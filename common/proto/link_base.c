#include "proto/link_base.h"

#include <string.h>

/* `text` starts with a host, in lower case. */
static bool is_this_machine(const char *text) {
    AUTO_FREE char *host = text_format(".%.*s", (int)strcspn(text, ":/"), text);
    bool is_number = host[strspn(host, "0123456789.")] == '\0';
    return strcmp(host, ".") == 0 || text_ends_with(host, ".localhost") ||
           text_starts_with(text, "[::1]") ||
           (is_number && (text_starts_with(text, "127.") || text_starts_with(text, "0.")));
}

void link_base_choose(char base[PROTO_URL_SIZE], const SiteAddress *site, const char *page,
                      const char *address) {
    const char *page_host = page ? strstr(page, "://") : NULL;
    const char *host = site->host[0] ? site->host : address;
    AUTO_FREE char *url = NULL;
    if (text_starts_with(site->url, "http://") || text_starts_with(site->url, "https://")) {
        url = text_format("%s%s", site->url, text_ends_with(site->url, "/") ? "" : "/");
    } else if (page_host && !is_this_machine(page_host + strlen("://"))) {
        url = text_copy(page);
    } else if (site->port != 0 && !is_this_machine(host)) {
        int length = (int)(site->host[0] ? strlen(host) : strcspn(host, ":"));
        url = text_format("http://%.*s:%u/", length, host, site->port);
    }
    text_store(base, PROTO_URL_SIZE, url && strlen(url) < PROTO_URL_SIZE ? url : "");
}
