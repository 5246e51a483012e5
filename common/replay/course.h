/* A course ready to play, with its names. Immutable and counted, so threads may share one. */
#pragma once

#include "base/error.h"
#include "levels/builtin.h"
#include "replay/content.h"

enum {
    COURSE_NAME_SIZE = 64,
    COURSE_TITLE_SIZE = 64,
    COURSE_AUTHOR_SIZE = 32
};

typedef struct {
    SimCourse sim;
    CourseRecord record;
    /* As people type it: "rush:42". It has a suffix unless it is what the bare name means. */
    char name[COURSE_NAME_SIZE];
    /* Always with the suffix, so it means one course for good: "rush:42@1", "level:cave@1f...". */
    char id[COURSE_NAME_SIZE];
    uint64_t level_hash; /* covers the rules id and the plan, not the name */
    /* Printable. Both are "" unless it was opened from a map file: a replay has neither. */
    char title[COURSE_TITLE_SIZE], author[COURSE_AUTHOR_SIZE];
    const LevelHint *hints; /* of a built-in level, or NULL */
} Course;

Course *course_new_climb(SimMode mode, uint64_t seed);
/* Copies the plan, whose boxes may be in any order. Any name will do: see level_name.h.
 * `rules_id` may be RULES_FIRST_FIT. */
Course *course_new_level(const char *name, const LevelPlan *plan, uint32_t rules_id, Error **error);
/* Returns NULL if there is no built-in level of that name. */
Course *course_new_builtin(const char *name);
/* From a replay or a message. Copies what it needs. */
Course *course_new_from_record(const CourseRecord *record, Error **error);

/* As rules_find(), but says what to do about an id that it does not know. */
const Rules *course_find_rules(uint32_t id, Error **error);

/* True if runs on one can be raced on the other. */
bool course_equal(const Course *a, const Course *b);
/* The same for a record, without the work of building its level. */
bool course_has_record(const Course *course, const CourseRecord *record);

Course *course_ref(Course *course);
void course_unref(Course *course);
DEFINE_AUTO(Course, course_unref)
