#include "game/profile/progress.h"

#include "base/array.h"
#include "base/date.h"
#include "base/hex.h"
#include "base/macros.h"
#include "base/number.h"
#include "base/sha256.h"

#include <inttypes.h>
#include <string.h>

/* "streak-2027-01-02" holds the streak's last day. "medals-3fa167ec51b0c2d4" holds how many, the
 * judged hash and the course's id, parted by spaces. */
#define STREAK_PREFIX "streak-"
#define MEDALS_PREFIX "medals-"

enum {
    NAME_HASH_BYTES = 8,
    MOST_MEDALS = 9 /* that a record may claim */
};

static void keep_award(ProfileProgress *progress, const char *id, CourseAward award) {
    if (!progress->awards) {
        sh_new_strdup(progress->awards);
    }
    shput(progress->awards, id, award);
}

static void load_award(ProfileProgress *progress, char *text) {
    char *hash = strchr(text, ' ');
    char *id = hash ? strchr(hash + 1, ' ') : NULL;
    if (!id) {
        return;
    }
    *hash++ = *id++ = '\0';
    uint64_t earned = 0;
    uint64_t judged = 0;
    if (number_parse(text, 0, MOST_MEDALS, &earned) && number_parse(hash, 0, UINT64_MAX, &judged)) {
        keep_award(progress, id, (CourseAward){(unsigned)earned, judged});
    }
}

void progress_load(ProfileProgress *progress, const char *name, const Blob *record) {
    AUTO_FREE char *text = text_format("%.*s", (int)record->size, (const char *)record->data);
    Streak streak;
    if (text_starts_with(name, MEDALS_PREFIX)) {
        load_award(progress, text_trim(text));
    } else if (text_starts_with(name, STREAK_PREFIX) &&
               date_parse(name + strlen(STREAK_PREFIX), &streak.first) &&
               date_parse(text_trim(text), &streak.last)) {
        day_set_add(&progress->days, streak);
    }
}

void progress_unload(ProfileProgress *progress) {
    shfree(progress->awards);
}

static void save(const ProfileProgress *progress, const char *prefix, const char *key,
                 const char *text) {
    AUTO_FREE char *name = text_format("%s%s", prefix, key);
    AUTO(Blob) record = blob_copy(text, strlen(text));
    progress->storage->put_blob(progress->storage->context, BLOBS_PROGRESS, name, record);
}

static bool has_streak(const DaySet *days, Streak streak) {
    return day_set_has(days, streak.last) &&
           day_set_streak(days, streak.last) > (unsigned)(streak.last - streak.first);
}

bool progress_add_days(ProfileProgress *progress, const DaySet *days) {
    DaySet before = progress->days;
    bool has_new = day_set_merge(&progress->days, days, DAY_SET_LAST_DAY);
    for (size_t i = 0; i < progress->days.count && has_new; i++) {
        Streak streak = progress->days.streaks[i];
        char first[DATE_TEXT_SIZE];
        char last[DATE_TEXT_SIZE];
        if (!has_streak(&before, streak)) {
            save(progress, STREAK_PREFIX, date_format(first, streak.first),
                 date_format(last, streak.last));
        }
    }
    return has_new;
}

CourseAward progress_award(ProfileProgress *progress, const Course *course) {
    return progress->awards ? shget(progress->awards, course->id) : (CourseAward){0};
}

void progress_set_award(ProfileProgress *progress, const Course *course, CourseAward award) {
    award.earned = MAX(award.earned, progress_award(progress, course).earned);
    keep_award(progress, course->id, award);
    uint8_t digest[SHA256_SIZE];
    char key[2 * NAME_HASH_BYTES + 1];
    sha256(digest, course->id, strlen(course->id));
    AUTO_FREE char *text =
        text_format("%u %" PRIu64 " %s", award.earned, award.judged_hash, course->id);
    save(progress, MEDALS_PREFIX, hex_format(key, digest, NAME_HASH_BYTES), text);
}

unsigned progress_count_courses(const ProfileProgress *progress, unsigned earned) {
    unsigned count = 0;
    for (size_t i = 0; i < shlenu(progress->awards); i++) {
        count += progress->awards[i].value.earned >= earned;
    }
    return count;
}

unsigned progress_count_medals(const ProfileProgress *progress) {
    unsigned count = 0;
    for (size_t i = 0; i < shlenu(progress->awards); i++) {
        count += progress->awards[i].value.earned;
    }
    return count;
}
