#include "base/macros.h"
#include "core/monitor/clock.h"
#include "support/check.h"
#include "web/http/visitor_limits.h"

static char proxies[] = "127.0.0.1, 10.0.0.0/8";

static VisitorLimits *new_limits(bool limit_loopback) {
    WebOptions options = {
        .trusted_proxies = proxies, .address_connections = 2, .address_requests = 3};
    return visitor_limits_new(&options, limit_loopback);
}

static IpAddress ip(const char *text) {
    IpAddress address;
    assert_true(ip_address_parse(&address, text));
    return address;
}

static void a_forwarded_address_is_believed_only_as_far_as_the_proxies_are(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
        {"127.0.0.1", "", "127.0.0.1"},
        {"127.0.0.1", "198.51.100.1", "198.51.100.1"},
        {"127.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"},
        {"127.0.0.1", "203.0.113.9,198.51.100.1 , 10.1.2.3", "198.51.100.1"},
        {"127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"},
        {"127.0.0.1", "198.51.100.1:4711", "198.51.100.1"},
        {"127.0.0.1", "::ffff:198.51.100.1", "198.51.100.1"},
        {"127.0.0.1", "[2001:db8::1]:4711", "2001:db8::1"},
    };
    AUTO(VisitorLimits) limits = new_limits(false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IpAddress visitor = ip(cases[i][0]);
        visitor_identify(limits, &visitor, cases[i][1]);
        AUTO_FREE char *text = ip_address_format(visitor);
        assert_string_equal(text, cases[i][2]);
    }
}

static int count_admitted(VisitorLimits *limits, const char *address, int64_t now_ms) {
    IpAddress visitor = ip(address);
    int admitted = 0;
    for (int i = 0; i < 10; i++) {
        admitted += visitor_admit(limits, visitor, now_ms) == 0;
    }
    return admitted;
}

static void requests_are_rationed_and_come_back_with_time(void **state) {
    (void)state;
    AUTO(VisitorLimits) limits = new_limits(false);
    assert_int_equal(count_admitted(limits, "192.0.2.1", 0), 3);
    assert_int_equal(count_admitted(limits, "192.0.2.1", MINUTE_MS / 3), 1);
}

static void an_ipv6_network_is_one_visitor(void **state) {
    (void)state;
    AUTO(VisitorLimits) limits = new_limits(false);
    assert_int_equal(count_admitted(limits, "2001:db8::1", 0), 3);
    assert_int_equal(count_admitted(limits, "2001:db8::ffff:2", 0), 0);
}

static void a_costly_answer_counts_as_several(void **state) {
    (void)state;
    AUTO(VisitorLimits) limits = new_limits(false);
    IpAddress visitor = ip("192.0.2.1");
    visitor_charge(limits, visitor, 2, 0);
    assert_int_equal(count_admitted(limits, "192.0.2.1", 0), 1);
}

static void loopback_is_limited_only_when_asked(void **state) {
    (void)state;
    AUTO(VisitorLimits) lenient = new_limits(false);
    AUTO(VisitorLimits) strict = new_limits(true);
    assert_int_equal(count_admitted(lenient, "127.0.0.2", 0), 10);
    assert_int_equal(count_admitted(strict, "127.0.0.2", 0), 3);
}

static void only_a_proxy_may_hold_any_number_of_connections(void **state) {
    (void)state;
    AUTO(VisitorLimits) limits = new_limits(false);
    IpAddress stranger = ip("192.0.2.1");
    IpAddress proxy = ip("10.0.0.1");
    for (int i = 0; i < 3; i++) {
        assert_true(visitor_connect(limits, proxy));
        assert_int_equal(visitor_connect(limits, stranger), i < 2);
    }
    visitor_disconnect(limits, stranger);
    visitor_disconnect(limits, stranger);
    assert_true(visitor_connect(limits, stranger));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forwarded_address_is_believed_only_as_far_as_the_proxies_are),
        cmocka_unit_test(requests_are_rationed_and_come_back_with_time),
        cmocka_unit_test(an_ipv6_network_is_one_visitor),
        cmocka_unit_test(a_costly_answer_counts_as_several),
        cmocka_unit_test(loopback_is_limited_only_when_asked),
        cmocka_unit_test(only_a_proxy_may_hold_any_number_of_connections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
