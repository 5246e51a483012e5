#include "base/macros.h"
#include "net/proxied.h"
#include "support/check.h"

#include <string.h>

#define HEADER "PROXY TCP4 203.0.113.9 10.0.0.1 40000 24816\r\n"

static const NetAddress proxy = {.ip = 0x0a000001, .port = 50000};

static ProxiedClients *trusting_the_proxy(void) {
    ProxiedClients *clients = proxied_new();
    IpNetwork network;
    assert_true(ip_network_parse(&network, "10.0.0.0/30"));
    proxied_trust(clients, &network, 1);
    return clients;
}

static size_t take(ProxiedClients *clients, NetAddress sender, const char *datagram) {
    return proxied_take_header(clients, sender, (const uint8_t *)datagram, strlen(datagram));
}

static void assert_comes_from(const ProxiedClients *clients, NetAddress sender, const char *ip) {
    AUTO_FREE char *found = ip_address_format(proxied_find(clients, sender));
    assert_string_equal(found, ip);
}

static void a_header_names_the_client_of_one_port_of_one_proxy(void **state) {
    (void)state;
    AUTO(ProxiedClients) clients = trusting_the_proxy();
    assert_int_equal(take(clients, proxy, HEADER "a probe"), strlen(HEADER));
    assert_comes_from(clients, proxy, "203.0.113.9");
    assert_comes_from(clients, (NetAddress){.ip = proxy.ip, .port = 50001}, "10.0.0.1");
    assert_comes_from(clients, (NetAddress){.ip = proxy.ip + 1, .port = 49999}, "10.0.0.2");

    take(clients, proxy, "PROXY TCP6 2001:db8::7 2001:db8::1 40000 24816\r\n");
    assert_comes_from(clients, proxy, "2001:db8::7");
}

static void only_a_whole_header_from_a_trusted_proxy_is_believed(void **state) {
    (void)state;
    AUTO(ProxiedClients) clients = trusting_the_proxy();
    const NetAddress stranger = {.ip = 0x0a000009, .port = 50000};
    assert_int_equal(take(clients, stranger, HEADER), 0);
    assert_comes_from(clients, stranger, "10.0.0.9");

    const char *const faulty[] = {"",
                                  "PROXY",
                                  "PROXY UNKNOWN\r\n",
                                  "PROXY TCP4 203.0.113.9 10.0.0.1 40000 24816",
                                  "PROXY TCP4 example.org 10.0.0.1 40000 24816\r\n",
                                  "PROXY TCP4 127.0.0.1 10.0.0.1 40000 24816\r\n"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        assert_int_equal(take(clients, proxy, faulty[i]), 0);
        assert_comes_from(clients, proxy, "10.0.0.1");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_names_the_client_of_one_port_of_one_proxy),
        cmocka_unit_test(only_a_whole_header_from_a_trusted_proxy_is_believed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
