/* Courses as people type them: `rush:42`, `classic:banana@1`, `level:cave`, `level:maps/a.tmj`,
 * `daily:2027-01-02`, `event:cup:1`. */
#pragma once

#include "replay/course.h"

typedef enum {
    SPEC_CLIMB,
    SPEC_LEVEL,
    SPEC_LEVEL_FILE,
    SPEC_DAILY,
    SPEC_EVENT
} CourseSpecKind;

enum {
    DAY_TODAY = -1,
    EVENT_NAME_SIZE = 33,
    EVENT_MAX_COURSES = 16
};

/* Of Quick play, the week's tower and new dailies. */
#define COURSE_FEATURED_MODE MODE_ASCENT

typedef struct {
    CourseSpecKind kind;
    SimMode mode;
    uint32_t rules_id; /* SPEC_CLIMB: that of its mode, unless a suffix says otherwise */
    uint64_t seed;     /* SPEC_CLIMB. A word stands for the number that it hashes to, in any case */
    char level_name[LEVEL_NAME_SIZE]; /* SPEC_LEVEL */
    bool has_level_hash;
    uint64_t level_hash;
    const char *path;                 /* SPEC_LEVEL_FILE: points into the text */
    int32_t day;                      /* SPEC_DAILY: UTC days since 1970-01-01, or DAY_TODAY */
    char event_name[EVENT_NAME_SIZE]; /* SPEC_EVENT, which "season:" also gives */
    uint32_t event_course;            /* from 1, or 0 for the whole event */
} CourseSpec;

/* Makes a word the same in any letter case, as os/unicode.h's unicode_fold() does. */
typedef char *(*WordFolder)(const char *word);

bool course_spec_parse(CourseSpec *spec, const char *text, WordFolder fold, Error **error);

/* A SPEC_LEVEL as text that fits a message, however long the name that was typed. */
void course_spec_format_level(char text[COURSE_NAME_SIZE], const CourseSpec *spec);

/* A climb or a built-in level. Files, dailies and events are not here to be found, and are errors.
 */
Course *course_spec_find(const CourseSpec *spec, Error **error);

/* The seed of the tower that is featured in a day's week, Monday to Sunday. */
uint64_t course_featured_seed(int32_t day);
/* A UTC day's tower for all who play without a shared server. Anyone can work it out in advance, so
 * a shared server draws its own. */
Course *course_new_public_daily(int32_t day);
