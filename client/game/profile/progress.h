/* What a player has to show: the days on which they played the daily, and each course's medals.
 *
 * Each streak and each course is a record of its own, so two windows keep each other's. */
#pragma once

#include "game/platform.h"
#include "proto/day_set.h"

typedef struct {
    unsigned earned;      /* from bronze up */
    uint64_t judged_hash; /* of the best that was last compared with the bots */
} CourseAward;

/* Starts with only `storage` set. */
typedef struct {
    const PlatformStorage *storage;
    DaySet days;
    struct {
        char *key; /* Course.id */
        CourseAward value;
    } * awards; /* a map */
} ProfileProgress;

/* Takes a blob of BLOBS_PROGRESS. One that cannot be read is passed over. */
void progress_load(ProfileProgress *progress, const char *name, const Blob *record);
void progress_unload(ProfileProgress *progress);

/* True if any were new. */
bool progress_add_days(ProfileProgress *progress, const DaySet *days);

/* Zeroed for a course that has none. */
CourseAward progress_award(ProfileProgress *progress, const Course *course);
/* Medals are never taken back. */
void progress_set_award(ProfileProgress *progress, const Course *course, CourseAward award);
/* On how many courses so many medals, or more, are earned. */
unsigned progress_count_courses(const ProfileProgress *progress, unsigned earned);
/* Of all courses. Gold brings silver and bronze with it, so it counts as three. */
unsigned progress_count_medals(const ProfileProgress *progress);
