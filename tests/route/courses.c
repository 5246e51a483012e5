#include "courses.h"

Course *course_of(MovementKind movement, PitRule pit, const LevelBox *boxes, size_t count) {
    LevelPlan plan = {movement, pit, 800, 600, 100, 40, boxes, (uint32_t)count};
    Error *error = NULL;
    Course *course = course_new_level("test", &plan, RULES_FIRST_FIT, &error);
    assert_no_error(error);
    return course;
}

void assert_finishes(const Run *run) {
    Error *error = NULL;
    run_verify(run, &error);
    assert_no_error(error);
    assert_int_equal(run->content.claim.end, END_GOAL);
    assert_int_equal(run->content.origin, ORIGIN_BOT);
}
