/* A request's target and, after a newline, a value for each header that we read ourselves. */
#include "fuzz.h"

#include "net/address.h"
#include "web/http/http_message.h"
#include "web/http/request_origin.h"
#include "web/http/visitor_limits.h"
#include "web/site/routes.h"

#include <string.h>

static void read_target(const char *text) {
    AUTO_CLEAR(RequestUrl) target = {0};
    if (!request_url_parse(&target, text, NULL)) {
        return;
    }
    uint32_t limit = 1;
    request_url_number(&target, "limit", 1, 100, &limit, NULL);
    g_assert_true(limit >= 1 && limit <= 100);
    RouteMatch match = routes_match(target.path, &target);
    g_assert_true(!match.route || g_utf8_validate(match.subject, -1, NULL));
    g_free(match.subject);
}

static void read_hops(const char *text) {
    static VisitorLimits *limits;
    char proxies[] = "127.0.0.1, 10.0.0.0/8, fd00::/8";
    limits = limits ? limits : visitor_limits_new(&(WebOptions){.trusted_proxies = proxies}, false);
    IpAddress visitor = ip_address_from_v4(0x7f000001);
    visitor_identify(limits, &visitor, text);
    visitor_admit(limits, visitor, 0);
}

static void read_header(const char *value) {
    read_hops(value);
    g_assert_true(!http_accepts_gzip(value) || strstr(value, "gzip"));
    g_autoptr(GUri) origin = web_parse_url(value, NULL);
    if (origin) {
        origin_is_local(origin);
    }
    /* Pages put the Host into a command for the shell. */
    ServerName host;
    g_assert_true(!server_name_parse(&host, value, NULL) || !strpbrk(host.host, " \n\"'`$;&|<>"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_FREE char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    char *header = strchr(text, '\n');
    if (header) {
        *header++ = '\0';
        read_header(header);
    }
    read_target(text);
    return 0;
}
