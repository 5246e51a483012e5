#include "base/date.h"
#include "base/number.h"
#include "base/sha256.h"
#include "support/check.h"

#include <glib.h>

static void whole_numbers_are_digits_and_nothing_else(void **state) {
    (void)state;
    uint64_t value = 0;
    assert_true(number_parse("18446744073709551615", 0, UINT64_MAX, &value) && value == UINT64_MAX);
    assert_true(number_parse("007", 7, 7, &value) && value == 7);
    const char *const wrong[] = {"", " 1", "1 ", "+1", "-1", "0x1", "1.0", "0", "10"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_false(number_parse(wrong[i], 1, 9, &value));
        assert_int_equal(value, 7);
    }
    assert_false(number_parse("18446744073709551616", 0, UINT64_MAX, &value));
    assert_true(number_parse_hex("fF", &value) && value == 255);
    assert_false(number_parse_hex("0xff", &value));
}

static void only_real_dates_parse(void **state) {
    (void)state;
    int32_t day = 0;
    char text[DATE_TEXT_SIZE];
    assert_true(date_parse("2024-02-29", &day));
    assert_int_equal(day, 54 * 365 + 13 + 31 + 28);
    assert_string_equal(date_format(text, day + 1), "2024-03-01");
    assert_string_equal(date_format(text, -1), "1969-12-31");
    assert_string_equal(date_format(text, INT32_MAX), "");
    assert_true(date_parse("9999-12-31", &day));
    const char *const wrong[] = {"2023-02-29", "1969-12-31", "2024-1-01",  "2024-13-01",
                                 "2024/01/01", "2024-01-0x", "+024-01-01", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_false(date_parse(wrong[i], &day));
    }
}

static void sha256_agrees_with_glib_at_every_padding(void **state) {
    (void)state;
    uint8_t data[300];
    for (size_t size = 0; size < sizeof data; size++) {
        uint8_t ours[SHA256_SIZE];
        uint8_t theirs[SHA256_SIZE];
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
        data[size] = (uint8_t)(size * 151);
        g_checksum_update(checksum, data, (gssize)size);
        g_checksum_get_digest(checksum, theirs, &(gsize){SHA256_SIZE});
        sha256(ours, data, size);
        assert_memory_equal(ours, theirs, SHA256_SIZE);
    }
}

static void every_control_and_format_character_is_replaced(void **state) {
    (void)state;
    for (gunichar c = 1; c < TEXT_INVALID; c++) {
        GUnicodeType type = g_unichar_type(c);
        if (type == G_UNICODE_UNASSIGNED) {
            continue; /* in this GLib's version of Unicode */
        }
        bool joins = c == 0x200c || c == 0x200d;
        bool steers = type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
                      type == G_UNICODE_PARAGRAPH_SEPARATOR || (type == G_UNICODE_FORMAT && !joins);
        char text[8] = "";
        g_unichar_to_utf8(c, text);
        AUTO_FREE char *printable = text_printable(text);
        assert_string_equal(printable, type == G_UNICODE_SURROGATE ? "���" : steers ? "�" : text);
    }
}

static void broken_utf8_is_told_and_mended_as_glib_does(void **state) {
    (void)state;
    static const uint8_t edges[] = {'a',  0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbe, 0xc0,
                                    0xc1, 0xc3, 0xe0, 0xed, 0xf0, 0xf4, 0xf5, 0xff};
    for (unsigned picks = 0; picks < 1U << 16; picks++) {
        char text[5] = "";
        for (unsigned i = 0; i < 4; i++) {
            text[i] = (char)edges[picks >> 4 * i & 15];
        }
        assert_int_equal(text_is_valid(text), g_utf8_validate(text, -1, NULL));
        AUTO_FREE char *ours = text_printable(text);
        AUTO_FREE char *theirs = g_utf8_make_valid(text, -1);
        assert_string_equal(ours, theirs);
    }
}

static void stored_text_is_cut_between_characters(void **state) {
    (void)state;
    char buffer[5];
    text_store(buffer, sizeof buffer, "aб山");
    assert_string_equal(buffer, "aб");
    text_store(buffer, sizeof buffer, "a山b");
    assert_string_equal(buffer, "a山");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_digits_and_nothing_else),
        cmocka_unit_test(only_real_dates_parse),
        cmocka_unit_test(sha256_agrees_with_glib_at_every_padding),
        cmocka_unit_test(every_control_and_format_character_is_replaced),
        cmocka_unit_test(broken_utf8_is_told_and_mended_as_glib_does),
        cmocka_unit_test(stored_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
