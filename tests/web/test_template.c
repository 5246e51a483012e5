#include "base/macros.h"
#include "support/check.h"
#include "web/templates/filters.h"

static void assert_renders(const char *body, const char *json, const char *expected) {
    AUTO_FREE char *text = g_strconcat("{{=page}}", body, "{{/page}}", NULL);
    AUTO(Error) error = NULL;
    AUTO(Template) template = template_parse(text, NULL, template_filters, &error);
    assert_no_error(error);
    AUTO(json_t) data = json_loads(json, 0, NULL);
    assert_non_null(data);
    g_autoptr(GString) html = g_string_new(NULL);
    template_render(template, "page", NULL, data, html);
    assert_string_equal(html->str, expected);
}

static void markup_in_a_value_stays_text(void **state) {
    (void)state;
    assert_renders("<b title='{{name}}'>", "{\"name\": \"<i>&\\\"'{{name}}\"}",
                   "<b title='&#60;i&#62;&#38;&#34;&#39;{{name}}'>");
}

static void a_section_repeats_with_the_outer_scope_in_reach(void **state) {
    (void)state;
    assert_renders("{{#rows}}{{n}}{{unit.sign}} {{/rows}}{{#words}}{{.}}{{/words}}",
                   "{\"unit\": {\"sign\": \"m\"}, \"n\": 9, \"rows\": [{\"n\": 1}, {}],"
                   " \"words\": [\"a\", \"b\"]}",
                   "1m 9m ab");
}

static void what_is_empty_or_missing_takes_the_other_branch(void **state) {
    (void)state;
    const char *empties[] = {"{}",        "{\"a\": null}", "{\"a\": false}",
                             "{\"a\":0}", "{\"a\": \"\"}", "{\"a\": []}"};
    for (size_t i = 0; i < COUNT_OF(empties); i++) {
        assert_renders("{{#a}}yes{{/a}}{{^a}}no{{/a}}", empties[i], "no");
    }
    assert_renders("{{#a=x}}1{{/a}}{{^a=y}}2{{/a}}{{#a=y}}3{{/a}}{{#n=7}}4{{/n}}{{#n=8}}5{{/n}}",
                   "{\"a\": \"x\", \"n\": 7}", "124");
}

static void a_page_fills_the_blocks_of_its_layout(void **state) {
    (void)state;
    AUTO(Template) layout =
        template_parse("notes {{=page}}[{{>a}}{{>b}}{{>c}}]{{/page}}{{=a}}1{{/a}}{{=b}}2{{/b}}",
                       NULL, template_filters, NULL);
    AUTO(Template) page = template_parse("{{=b}}own{{/b}}", layout, template_filters, NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    template_render(page, "page", NULL, NULL, html);
    assert_string_equal(html->str, "[1own]");
}

static void figures_read_as_people_write_them(void **state) {
    (void)state;
    assert_renders("{{a|count}} {{b|count}} {{a|metres}} {{c|time}} {{c|wait}} {{d|date}}",
                   "{\"a\": 1234567, \"b\": 999, \"c\": 3690, \"d\": 951782400}",
                   "1,234,567 999 12345.67 m 1:01.50 1 h 2 min 2000-02-29");
}

static void a_name_that_a_path_would_lose_goes_in_the_query(void **state) {
    (void)state;
    assert_renders("{{#names}}{{.|player}} {{/names}}",
                   "{\"names\": [\"A b?#\", \"a/b\", \"a\\\\b\", \"..\"]}",
                   "players/A%20b%3F%23 players?name=a%2Fb players?name=a%5Cb players?name=.. ");
}

static void a_broken_template_is_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {{"{{a", "not closed"},
                              {"{{#a}}", "a is not closed"},
                              {"{{#a}}{{/b}}", "closes nothing"},
                              {"{{a|raw}}", "no filter named raw"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error *error = NULL;
        assert_null(template_parse(cases[i][0], NULL, template_filters, &error));
        assert_error(&error, ERROR_MALFORMED, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_in_a_value_stays_text),
        cmocka_unit_test(a_section_repeats_with_the_outer_scope_in_reach),
        cmocka_unit_test(what_is_empty_or_missing_takes_the_other_branch),
        cmocka_unit_test(a_page_fills_the_blocks_of_its_layout),
        cmocka_unit_test(figures_read_as_people_write_them),
        cmocka_unit_test(a_name_that_a_path_would_lose_goes_in_the_query),
        cmocka_unit_test(a_broken_template_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
