#include "base/macros.h"
#include "net/address.h"
#include "proto/bounds.h"
#include "support/check.h"

static void an_address_alone_means_the_usual_port(void **state) {
    (void)state;
    ServerName name;
    assert_true(server_name_parse(&name, " Example.ORG\n", NULL));
    assert_string_equal(name.host, "example.org");
    assert_int_equal(name.port, PROTO_DEFAULT_PORT);
    assert_false(name.has_fingerprint);
}

static void a_port_and_a_fingerprint_may_follow(void **state) {
    (void)state;
    ServerName name;
    NetAddress address;
    char text[NET_ADDRESS_TEXT_SIZE];
    assert_true(server_name_parse(&name, "127.1.2.3:65535#FF000000000000000000000000000001", NULL));
    assert_true(name.has_fingerprint && name.fingerprint.bytes[0] == 0xff);
    assert_true(server_name_resolve(&name, &address, NULL));
    assert_int_equal(address.ip, 0x7f010203);
    assert_string_equal(net_address_format(text, address), "127.1.2.3:65535");
}

static void a_name_in_any_script_becomes_what_dns_knows(void **state) {
    (void)state;
    ServerName name;
    assert_true(server_name_parse(&name, "bücher.example", NULL));
    assert_string_equal(name.host, "xn--bcher-kva.example");
}

static void each_mistake_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "expected HOST"},     {"two words", "expected HOST"},
        {"\xff", "expected HOST"}, {"a:65536", "the port"},
        {"a:", "the port"},        {"[::1]:80", "IPv6"},
        {"a#12", "32 hex digits"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(Error) error = NULL;
        assert_false(server_name_parse(&(ServerName){0}, cases[i][0], &error));
        assert_error(&error, ERROR_USAGE, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_alone_means_the_usual_port),
        cmocka_unit_test(a_port_and_a_fingerprint_may_follow),
        cmocka_unit_test(a_name_in_any_script_becomes_what_dns_knows),
        cmocka_unit_test(each_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
