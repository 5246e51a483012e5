/* What a second row of rules must leave alone. The linker sends each look-up through this file. */

#include "files/course_open.h"
#include "support/check.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
const Rules *__real_rules_find(uint32_t id);
const Rules *__wrap_rules_find(uint32_t id);

/* The second row has no classic mode and no doors. */
const Rules *__wrap_rules_find(uint32_t id) {
    static Rules second;
    second = *__real_rules_find(1);
    second.id = 2;
    second.allowed.modes &= ~(1U << MODE_CLASSIC);
    second.allowed.boxes &= ~(1U << BOX_DOOR);
    return id == 2 ? &second : __real_rules_find(id);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void existing_courses_keep_their_rules_and_bare_names(void **state) {
    (void)state;
    const char *const names[][2] = {
        {"rush:42", "rush:42"},
        {"classic:7@1", "classic:7"},
        {"level:cave", "level:cave"},
        {"level:../common/levels/maps/cave.tmj", "level:cave"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        AUTO(Course) course = course_open(names[i][0], TESTS_DIR, NULL, NULL);
        assert_int_equal(course->record.rules_id, 1);
        assert_string_equal(course->name, names[i][1]);
    }
    AUTO(Course) later = course_open("rush:42@2", NULL, NULL, NULL);
    assert_string_equal(later->name, "rush:42@2");
}

static void rules_refuse_kinds_that_they_lack(void **state) {
    (void)state;
    Error *error = NULL;
    assert_null(course_open("classic:7@2", NULL, NULL, &error));
    assert_error(&error, ERROR_MALFORMED, "rules version 2 has no classic mode");
    AUTO(Course) keep = course_new_builtin("keep");
    assert_null(course_new_level("keep", &keep->sim.level->plan, 2, &error));
    assert_error(&error, ERROR_MALFORMED, "a kind of box that its rules do not have");
    assert_null(course_open("rush:7@3", NULL, NULL, &error));
    assert_error(&error, ERROR_NEWER_VERSION, "knows 1 to 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(existing_courses_keep_their_rules_and_bare_names),
        cmocka_unit_test(rules_refuse_kinds_that_they_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
