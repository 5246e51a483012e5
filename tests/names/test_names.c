/* Which names can be had, and which are one name. */

#include "base/macros.h"
#include "names/names.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

static bool are_one_name(const char *a, const char *b) {
    AUTO_CLEAR(NameForms) first = names_forms(a);
    AUTO_CLEAR(NameForms) second = names_forms(b);
    const char *forms[] = {second.folded, second.drawn, NULL};
    return g_strv_contains(forms, first.folded) || g_strv_contains(forms, first.drawn);
}

static void any_script_is_welcome(void **unused G_GNUC_UNUSED) {
    const char *const names[] = {"Ada",      "Zoë O'Neil", "Владимир", "Νίκος",  "山田太郎",
                                 "김민준",   "محمد",       "שָׂרָה",      "श्रीकृष्ण", "น้ำใจ",
                                 "Nguyễn Ỷ", "🐸",          "<b>&\"x",  "7"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char name[NAME_SIZE];
        AUTO(Error) error = NULL;
        names_check(names[i], name, &error);
        assert_no_error(error);
        assert_true(are_one_name(name, names[i]));
    }
}

static void a_name_is_stored_composed_and_trimmed(void **unused G_GNUC_UNUSED) {
    char name[NAME_SIZE];
    assert_true(names_check("  Rene\u0301e \u00a0\u3000K ", name, NULL));
    assert_string_equal(name, "Ren\u00e9e K");
}

static void unseen_characters_are_refused(void **unused G_GNUC_UNUSED) {
    const gunichar unseen[] = {'\t',   '\n',   0x1B,   0x7F,   0x85,   0xAD,   0x034F, 0x061C,
                               0x115F, 0x200B, 0x200D, 0x200E, 0x2028, 0x202E, 0x2066, 0x2800,
                               0x3164, 0xE000, 0xFE0F, 0xFEFF, 0xFFFE, 0xE0041};
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        g_autoptr(GString) text = g_string_insert_unichar(g_string_new("ab"), 1, unseen[i]);
        AUTO_FREE char *code = g_strdup_printf("U+%04X", unseen[i]);
        Error *error = NULL;
        assert_false(names_check(text->str, (char[NAME_SIZE]){0}, &error));
        assert_error(&error, ERROR_REFUSED, code);
    }
}

static void an_unreadable_name_is_refused_with_its_reason(void **unused G_GNUC_UNUSED) {
    const char *const cases[][2] = {
        {"", "needs a letter"},
        {"   ", "needs a letter"},
        {"..", "needs a letter"},
        {"caf\xe9", "UTF-8"},
        {"\u0301a", "accents"},
        {"x\u0301\u0301", "accents"},
        {"x\u0300\u0301\u0302\u0303\u0304", "accents"},
        {"abcdefghijklmnopqrstuvwxy", "at most 24"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error *error = NULL;
        assert_false(names_check(cases[i][0], (char[NAME_SIZE]){0}, &error));
        assert_error(&error, ERROR_REFUSED, cases[i][1]);
    }
}

static void the_longest_name_fits(void **unused G_GNUC_UNUSED) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < NAME_MAX_CHARACTERS; i++) {
        g_string_append(text, "🐸");
    }
    char name[NAME_SIZE];
    assert_true(names_check(text->str, name, NULL));
    assert_string_equal(name, text->str);
}

static void case_and_look_alikes_make_no_new_name(void **unused G_GNUC_UNUSED) {
    const char *const pairs[][2] = {
        {"Alice", "aLICE"},    {"Alice", "AIice"},  {"Bill", "B1LL"},
        {"Bob", "B0B"},        {"Mom", "rnorn"},    {"Straße", "STRASSE"},
        {"Вова", "вОВА"},      {"Νίκος", "ΝΊΚΟΣ"},  {"ace", "\u0430\u0441\u0435"},
        {"nick", "\u039dICK"}, {"eve", "e\u03bde"}, {"bob", "\u0412\u041e\u0412"},
        {"Ada", "Ａｄａ"},     {"Ada", "𝐀𝐝𝐚"},      {"Zo\u00eb", "Zoe\u0308"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!are_one_name(pairs[i][0], pairs[i][1])) {
            fail_msg("%s and %s count as two names", pairs[i][0], pairs[i][1]);
        }
    }
}

static void different_names_stay_different(void **unused G_GNUC_UNUSED) {
    const char *const names[] = {"Nan",   "Van",  "Zoe",  "Zoë", "Ada",
                                 "Ada 2", "山田", "山本", "Иван"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_false(are_one_name(names[i], names[j]));
        }
    }
}

static void made_names_are_valid_and_differ(void **unused G_GNUC_UNUSED) {
    const uint8_t key[8] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    char first[NAME_SIZE];
    char second[NAME_SIZE];
    names_make(key, 0, first);
    names_make(key, 1, second);
    assert_true(names_check(first, (char[NAME_SIZE]){0}, NULL));
    assert_false(are_one_name(first, second));
}

static void made_names_are_short_until_many_are_taken(void **unused G_GNUC_UNUSED) {
    for (unsigned i = 0; i < 48 * 48; i++) {
        const uint8_t key[8] = {(uint8_t)i, (uint8_t)(i >> 8), 0, 0xFF};
        char name[NAME_SIZE];
        names_make(key, 0, name);
        assert_in_range(strlen(name), 8, 14);
        names_make(key, 1000, name);
        assert_in_range(strlen(name), 15, NAME_MAX_CHARACTERS);
        assert_true(names_check(name, (char[NAME_SIZE]){0}, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_is_welcome),
        cmocka_unit_test(a_name_is_stored_composed_and_trimmed),
        cmocka_unit_test(unseen_characters_are_refused),
        cmocka_unit_test(an_unreadable_name_is_refused_with_its_reason),
        cmocka_unit_test(the_longest_name_fits),
        cmocka_unit_test(case_and_look_alikes_make_no_new_name),
        cmocka_unit_test(different_names_stay_different),
        cmocka_unit_test(made_names_are_valid_and_differ),
        cmocka_unit_test(made_names_are_short_until_many_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
