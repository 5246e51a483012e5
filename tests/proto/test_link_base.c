#include "proto/link_base.h"

#include "base/macros.h"
#include "support/check.h"

#include <string.h>

static void a_link_starts_where_a_friend_can_reach(void **state) {
    (void)state;
    static const struct {
        SiteAddress site;
        const char *page, *address, *base;
    } cases[] = {
        {{.url = "https://a.example/climb"}, "http://b.example/", "", "https://a.example/climb/"},
        {{.url = "https://a.example/"}, NULL, "b.example:24816", "https://a.example/"},
        {{.port = 8080}, NULL, "b.example:24816", "http://b.example:8080/"},
        {{.port = 8080}, NULL, "127.example:24816", "http://127.example:8080/"},
        {{.host = "[2001:db8::1]", 80}, NULL, "b.example:1", "http://[2001:db8::1]:80/"},
        {{.host = "10.0.0.1", 24816}, NULL, "", "http://10.0.0.1:24816/"},
        {{.host = "10.0.0.1", 24816}, "http://localhost:24816/", "", "http://10.0.0.1:24816/"},
        {{.host = "10.0.0.1", 24816}, "https://proxy.example/a/", "", "https://proxy.example/a/"},
        {{.port = 0}, "http://[2001:db8::1]:81/", "", "http://[2001:db8::1]:81/"},

        {{.port = 0}, NULL, "b.example:24816", ""},
        {{.port = 8080}, NULL, "", ""},
        {{.port = 8080}, NULL, "localhost:24816", ""},
        {{.port = 0}, "http://127.0.0.1:24816/", "", ""},
        {{.port = 0}, "http://0.0.0.0:24816/", "", ""},
        {{.port = 0}, "http://game.localhost/", "", ""},
        {{.port = 0}, "http://[::1]:24816/", "", ""},
        {{.port = 0}, "file:///games/", "", ""},
        {{.url = "rm -r ~ #"}, NULL, "b.example:24816", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char base[PROTO_URL_SIZE];
        link_base_choose(base, &cases[i].site, cases[i].page, cases[i].address);
        assert_string_equal(base, cases[i].base);
    }
}

static void a_url_that_may_have_been_cut_gives_no_link(void **state) {
    (void)state;
    SiteAddress site = {.url = "https://a.example/"};
    memset(site.url + strlen(site.url), 'a', sizeof site.url - 1 - strlen(site.url));
    char base[PROTO_URL_SIZE];
    link_base_choose(base, &site, NULL, "");
    assert_string_equal(base, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_starts_where_a_friend_can_reach),
        cmocka_unit_test(a_url_that_may_have_been_cut_gives_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
