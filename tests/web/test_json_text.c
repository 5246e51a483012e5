#include "support/check.h"
#include "web/templates/json_text.h"

static void a_page_is_whole_on_either_side_of_the_first_buffers_size(void **state G_GNUC_UNUSED) {
    const size_t lengths[] = {0, 16384 - 5, 16384 - 4, 16384 - 3, 100000};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        AUTO_FREE char *letters = g_strnfill(lengths[i], 'a');
        AUTO(json_t) page = json_pack("[s]", letters);
        AUTO_FREE char *expected = g_strdup_printf("[\"%s\"]\n", letters);
        g_autoptr(GString) text = json_to_text(page);
        assert_int_equal(text->len, strlen(expected));
        assert_string_equal(text->str, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_whole_on_either_side_of_the_first_buffers_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
