#include "proto/device.h"
#include "support/check.h"

#include <string.h>

static void a_code_is_spelt_in_groups_of_four(void **state) {
    (void)state;
    char code[DEVICE_CODE_SIZE];
    device_code_make(code, (const uint8_t[]){0, 1, 10, 17, 18, 31, 32, 255}, JOIN_CODE_LETTERS);
    assert_string_equal(code, "01AH-JZ0Z");
}

static void case_spaces_dashes_and_look_alikes_are_forgiven(void **state) {
    (void)state;
    char code[DEVICE_CODE_SIZE];
    assert_int_equal(device_code_parse(code, " oIl u\u2013k3\tM9\n", NULL), JOIN_CODE_LETTERS);
    assert_string_equal(code, "011V-K3M9");
    assert_int_equal(device_code_parse(code, "abcdefgh23456789abcdefgh", NULL),
                     RECOVERY_CODE_LETTERS);
    assert_string_equal(code, "ABCD-EFGH-2345-6789-ABCD-EFGH");
}

static void another_length_is_an_error_that_does_not_quote_the_secret(void **state) {
    (void)state;
    const char *const wrong[] = {"", "ABCD-EFG", "ABCD-EFGH-2345-6789-ABCD-EFGH-2345"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        char code[DEVICE_CODE_SIZE];
        AUTO(Error) error = NULL;
        assert_int_equal(device_code_parse(code, wrong[i], &error), 0);
        assert_null(strstr(error->message, "ABCD"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_code_is_spelt_in_groups_of_four),
        cmocka_unit_test(case_spaces_dashes_and_look_alikes_are_forgiven),
        cmocka_unit_test(another_length_is_an_error_that_does_not_quote_the_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
