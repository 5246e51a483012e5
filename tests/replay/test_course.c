/* Naming and finding courses. */

#include "base/macros.h"
#include "files/course_open.h"
#include "os/unicode.h"
#include "replay/course.h"
#include "replay/course_spec.h"
#include "support/check.h"

#include <glib.h>

static Course *open_course(const char *text) {
    AUTO(Error) error = NULL;
    Course *course = course_open(text, NULL, NULL, &error);
    assert_no_error(error);
    return course;
}

static void a_course_has_one_name_however_it_is_typed(void **unused G_GNUC_UNUSED) {
    const char *const cases[][3] = {
        {"CLASSIC:042", "classic:42", "classic:42@1"},
        {"rush:18446744073709551615@1", "rush:18446744073709551615", "rush:18446744073709551615@1"},
        /* `printf abc | sha256sum` starts ba7816bf8f01cfea, read here as little-endian. */
        {"rush:AbC", "rush:16919744041952114874", "rush:16919744041952114874@1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(Course) course = open_course(cases[i][0]);
        assert_string_equal(course->name, cases[i][1]);
        assert_string_equal(course->id, cases[i][2]);
    }
    AUTO(Course) composed = open_course("rush:Caf\u00e9");
    AUTO(Course) decomposed = open_course("rush:cafe\u0301");
    assert_true(course_equal(composed, decomposed));
}

static void a_wrong_course_is_explained(void **unused G_GNUC_UNUSED) {
    const char *const cases[][2] = {
        {"", "expected ascent:SEED"},
        {"rush", "expected ascent:SEED"},
        {"rush:", "is not a seed"},
        {"rush:-1", "is not a seed"},
        {"rush:1,000", "is not a seed"},
        {"rush:18446744073709551616", "too large"},
        {"rush:1@x", "not a rules id"},
        {"level:nowhere", "choose runup, "},
        {"level:cave@12", "16 hex digits"},
        {"level:cave@0123456789abcdef", "not that version"},
        {"level:/etc/passwd", "cannot be named here"},
        {"daily:2027-02-30", "not a date"},
        {"daily", "only a server knows"},
    };
    AUTO(Error) error = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(course_open(cases[i][0], NULL, NULL, &error));
        assert_error(&error, ERROR_USAGE, cases[i][1]);
    }
    assert_null(course_open("rush:1@99", NULL, NULL, &error));
    assert_error(&error, ERROR_NEWER_VERSION, "rules version 99");
}

static void a_level_is_identified_by_its_boxes_in_any_order(void **unused G_GNUC_UNUSED) {
    AUTO(Course) cave = open_course("Level:Cave");
    AUTO(Course) by_id = open_course(cave->id);
    assert_string_equal(by_id->name, "level:cave");

    LevelPlan plan = cave->sim.level->plan;
    AUTO_FREE LevelBox *boxes = g_new(LevelBox, plan.box_count + 1);
    for (uint32_t i = 0; i <= plan.box_count; i++) {
        boxes[plan.box_count - i] = plan.boxes[i % plan.box_count];
    }
    plan.boxes = boxes;
    plan.box_count++;
    AUTO(Course) copy = course_new_level("My Cavé!", &plan, RULES_FIRST_FIT, NULL);
    assert_true(course_equal(copy, cave));
    assert_true(g_str_has_prefix(copy->name, "level:my-cavé@"));

    plan.pit = plan.pit == PIT_LOSE ? PIT_RESPAWN : PIT_LOSE;
    AUTO(Course) edited = course_new_level("cave", &plan, RULES_FIRST_FIT, NULL);
    assert_false(course_equal(edited, cave));
    assert_string_equal(edited->name, edited->id);
}

static void the_featured_seed_changes_on_mondays(void **unused G_GNUC_UNUSED) {
    CourseSpec monday;
    assert_true(course_spec_parse(&monday, "daily:2027-01-04", unicode_fold, NULL));
    assert_int_equal(monday.day, 57 * 365 + 14 + 3);
    assert_int_equal(course_featured_seed(monday.day), course_featured_seed(monday.day + 6));
    assert_int_not_equal(course_featured_seed(monday.day), course_featured_seed(monday.day - 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_course_has_one_name_however_it_is_typed),
        cmocka_unit_test(a_wrong_course_is_explained),
        cmocka_unit_test(a_level_is_identified_by_its_boxes_in_any_order),
        cmocka_unit_test(the_featured_seed_changes_on_mondays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
