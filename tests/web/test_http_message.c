#include "support/check.h"
#include "web/http/http_message.h"

static uint32_t checksum_of(const char *body) {
    AUTO_CLEAR(HttpResponse) response = http_response(MHD_HTTP_OK, TYPE_TEXT, g_string_new(body));
    return http_response_checksum(&response);
}

static void a_change_to_any_bit_of_a_body_changes_its_tag(void **state) {
    (void)state;
    for (size_t size = 1; size <= 100; size++) {
        AUTO_FREE char *body = g_strnfill(size, 'a');
        uint32_t before = checksum_of(body);
        for (size_t bit = 0; bit < 8 * size; bit++) {
            AUTO_FREE char *changed = g_strdup(body);
            changed[bit / 8] = (char)('a' ^ 1 << bit % 8);
            assert_int_not_equal(checksum_of(changed), before);
        }
    }
}

static void rows_that_swap_places_change_the_tag(void **state) {
    (void)state;
    static const char ada[] = "<tr><td>Ada</td><td>12</td></tr>";
    static const char bob[] = "<tr><td>Bob</td><td>12</td></tr>";
    AUTO_FREE char *before = g_strconcat(ada, bob, NULL);
    AUTO_FREE char *after = g_strconcat(bob, ada, NULL);
    assert_int_not_equal(checksum_of(before), checksum_of(after));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_to_any_bit_of_a_body_changes_its_tag),
        cmocka_unit_test(rows_that_swap_places_change_the_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
