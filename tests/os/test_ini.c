#include "base/macros.h"
#include "os/ini.h"
#include "support/check.h"

#include <string.h>

static bool note(void *notes, const char *section, const char *key, const char *value,
                 Error **error) {
    text_append(notes, "%s/%s<%s>", section, key, value);
    return strcmp(key, "bad") != 0 || error_set(error, ERROR_USAGE, "not taken");
}

/* `expected` is each setting as SECTION/KEY<VALUE>, and then each problem. */
static void assert_reads(const char *text, const char *expected) {
    AUTO_FREE char *notes = text_copy("");
    AUTO_CLEAR(TextList) problems = {0};
    ini_read(&(IniReader){"f", "\"'", &notes, note}, text, strlen(text), &problems);
    for (size_t i = 0; i < problems.count; i++) {
        text_append(&notes, " %s", problems.items[i]);
    }
    assert_string_equal(notes, expected);
}

static void a_comment_starts_a_line_or_follows_a_space(void **state) {
    (void)state;
    assert_reads("name = Club #ours", "/name<Club>");
    assert_reads("name = Club\t;ours", "/name<Club>");
    assert_reads("name = Club\u00a0# ours", "/name<Club>");
    assert_reads("name = # none", "/name<>");
    assert_reads("name=#1", "/name<#1>");
    assert_reads("server = a:1#ab;c # pinned", "/server<a:1#ab;c>");
    assert_reads("# a = 1\n  ; b = 2\n[s] # c = 3\nd = 4", "s/d<4>");
}

static void quotes_keep_all_that_they_enclose(void **state) {
    (void)state;
    assert_reads("name = \"Up ; away\"", "/name<Up ; away>");
    assert_reads("name = ' a # b '; \"why\"", "/name< a # b >");
    assert_reads("name = \"say \"\"hi\"\"\" # why", "/name<say \"hi\">");
    assert_reads("name = \"\"", "/name<>");
    assert_reads("path = \"C:\\maps\\\"", "/path<C:\\maps\\>");
}

static void quotes_around_a_part_are_text(void **state) {
    (void)state;
    assert_reads("name = \"Up ; away\" club ; why", "/name<\"Up ; away\" club>");
    assert_reads("name = 'Tis the season # why", "/name<'Tis the season>");
    assert_reads("name = 12\" club", "/name<12\" club>");
}

static void problems_name_their_lines_and_the_rest_is_read(void **state) {
    (void)state;
    assert_reads("\uFEFFa: 1\r\n\r\nbad = 2\rb = 3\n", "/a<1>/bad<2>/b<3> f:3: not taken");
    assert_reads("[s] a = 1\nb = 2", "/b<2> f:1: expected `[section]` or `name = value`");
    assert_reads("a = \"1\nb = 2", "/b<2> f:1: the value's quote is never closed; end it with \"");
}

static void a_value_that_is_written_reads_back(void **state) {
    (void)state;
    const char *const values[] = {"", "plain", " edge\u00a0", "#1", "a ; b", "\"", "\"a\" b"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        g_autoptr(GString) text = g_string_new("a = ");
        ini_append_value(text, values[i]);
        AUTO_FREE char *expected = text_format("/a<%s>", values[i]);
        assert_reads(text->str, expected);
    }
    g_autoptr(GString) text = g_string_new("a = ");
    ini_append_value(text, "x\nb = 1");
    assert_reads(text->str, "/a<x b = 1>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_starts_a_line_or_follows_a_space),
        cmocka_unit_test(quotes_keep_all_that_they_enclose),
        cmocka_unit_test(quotes_around_a_part_are_text),
        cmocka_unit_test(problems_name_their_lines_and_the_rest_is_read),
        cmocka_unit_test(a_value_that_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
