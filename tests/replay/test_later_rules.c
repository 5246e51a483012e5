/* What the second row of rules leaves alone, and what it adds. */

#include "files/course_open.h"
#include "support/check.h"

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
}

static void new_courses_take_the_second_rules_under_their_bare_names(void **state) {
    (void)state;
    AUTO(Course) tower = course_open("Ascent:42", NULL, NULL, NULL);
    assert_string_equal(tower->name, "ascent:42");
    assert_string_equal(tower->id, "ascent:42@2");

    AUTO(Course) keep = course_new_builtin("keep");
    LevelPlan plan = keep->sim.level->plan;
    plan.movement = MOVEMENT_ACROBAT;
    AUTO(Course) level = course_new_level("keep", &plan, RULES_FIRST_FIT, NULL);
    assert_int_equal(level->record.rules_id, 2);
}

static void rules_refuse_kinds_that_they_lack(void **state) {
    (void)state;
    Error *error = NULL;
    assert_null(course_open("classic:7@2", NULL, NULL, &error));
    assert_error(&error, ERROR_MALFORMED, "rules version 2 has no classic mode");
    assert_null(course_open("ascent:7@1", NULL, NULL, &error));
    assert_error(&error, ERROR_MALFORMED, "rules version 1 has no ascent mode");
    AUTO(Course) keep = course_new_builtin("keep");
    LevelPlan plan = keep->sim.level->plan;
    plan.movement = MOVEMENT_ACROBAT;
    assert_null(course_new_level("keep", &plan, 1, &error));
    assert_error(&error, ERROR_MALFORMED, "a kind of box that its rules do not have");
    assert_null(course_open("rush:7@3", NULL, NULL, &error));
    assert_error(&error, ERROR_NEWER_VERSION, "knows 1 to 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(existing_courses_keep_their_rules_and_bare_names),
        cmocka_unit_test(new_courses_take_the_second_rules_under_their_bare_names),
        cmocka_unit_test(rules_refuse_kinds_that_they_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
