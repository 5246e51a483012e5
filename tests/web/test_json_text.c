#include "support/check.h"
#include "web/json_text.h"

static void assert_written_as_by_jansson(const json_t *value) {
    assert_non_null(value);
    AUTO_FREE char *dumped = json_dumps(value, JSON_COMPACT);
    AUTO_FREE char *expected = g_strconcat(dumped, "\n", NULL);
    g_autoptr(GString) text = json_to_text(value);
    assert_string_equal(text->str, expected);
}

static void each_kind_of_value_is_written_in_its_order(void **state G_GNUC_UNUSED) {
    AUTO(json_t) value = json_loads(
        "{\"z\": [], \"a\": {}, \"\": [[true, false], null, {\"x\": \"\"}], \"é\": \"猫/🐈\","
        "\"n\": [0, -1, 9223372036854775807, -9223372036854775808]}",
        0, NULL);
    assert_written_as_by_jansson(value);
}

static void any_character_is_escaped_in_a_key_and_in_a_long_text(void **state G_GNUC_UNUSED) {
    char ascii[128];
    for (size_t i = 0; i < sizeof ascii; i++) {
        ascii[i] = (char)i;
    }
    AUTO(json_t) list = json_array();
    for (int i = 0; i < 200; i++) {
        json_t *object = json_object();
        json_object_setn_new(object, ascii + 1, sizeof ascii - 1,
                             json_stringn(ascii, sizeof ascii));
        json_array_append_new(list, object);
    }
    assert_written_as_by_jansson(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_written_in_its_order),
        cmocka_unit_test(any_character_is_escaped_in_a_key_and_in_a_long_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
