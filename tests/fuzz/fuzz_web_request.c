/* A request's target and, after a newline, its X-Forwarded-For. */
#include "fuzz.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_FREE char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    char *hops = strchr(text, '\n');
    if (hops) {
        *hops++ = '\0';
        read_hops(hops);
    }
    read_target(text);
    return 0;
}
