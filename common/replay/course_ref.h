/* Courses as people type them: `rush:42`, `classic:banana@1`, `level:cave`, `level:maps/a.tmj`,
 * `daily:2027-01-02`. This is only the syntax; course.h finds the course. */
#pragma once

#include "base/error.h"
#include "replay/content.h"

typedef enum {
    REF_CLIMB,
    REF_LEVEL,
    REF_LEVEL_FILE,
    REF_DAILY
} CourseRefKind;

enum {
    COURSE_REF_TODAY = -1
};

typedef struct {
    CourseRefKind kind;
    SimMode mode;
    uint32_t rules_id; /* current unless a climb's suffix says otherwise */
    uint64_t seed;     /* REF_CLIMB. A word stands for the number that it hashes to, in any case */
    char level_name[LEVEL_NAME_SIZE]; /* REF_LEVEL */
    bool has_level_hash;
    uint64_t level_hash;
    const char *path; /* REF_LEVEL_FILE: points into the text */
    int32_t day;      /* REF_DAILY: UTC days since 1970-01-01, or COURSE_REF_TODAY */
} CourseRef;

bool course_ref_parse(CourseRef *ref, const char *text, GError **error);

/* The seed of the `rush` tower that is featured in a day's week, Monday to Sunday. */
uint64_t course_featured_seed(int32_t day);

/* The first 64 bits of SHA-256, from which a word's seed and a level's hash are made. */
uint64_t course_digest(const void *data, size_t size);
