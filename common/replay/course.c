#include "replay/course.h"

#include "base/sha256.h"
#include "levels/builtin.h"
#include "replay/level_codec.h"
#include "replay/level_name.h"
#include "sim/names.h"

#include <assert.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A course, and the memory that it points into. */
typedef struct {
    Course course;
    atomic_int owners;
    Level level;
    LevelBox *boxes;
    void *grid;
    uint8_t *encoded; /* the rules id, then the level's bytes: what its hash is taken of */
} OwnedCourse;

Course *course_ref(Course *course) {
    ((OwnedCourse *)course)->owners++;
    return course;
}

void course_unref(Course *course) {
    OwnedCourse *owned = (OwnedCourse *)course;
    if (--owned->owners == 0) {
        free(owned->boxes);
        free(owned->grid);
        free(owned->encoded);
        free(owned);
    }
}

bool course_equal(const Course *a, const Course *b) {
    return a->sim.rules == b->sim.rules && a->sim.mode == b->sim.mode &&
           a->sim.seed == b->sim.seed && a->level_hash == b->level_hash;
}

const Rules *course_find_rules(uint32_t id, Error **error) {
    const Rules *rules = rules_find(id);
    if (!rules) {
        uint32_t newest = 1;
        while (rules_find(newest + 1)) {
            newest++;
        }
        error_put(
            error, id > newest ? ERROR_NEWER_VERSION : ERROR_MALFORMED,
            "it uses rules version %u, and this Ghostclimb knows 1 to %u; install a newer one", id,
            newest);
    }
    return rules;
}

static Course *new_climb(const Rules *rules, SimMode mode, uint64_t seed) {
    Course *course = course_ref(&memory_new(OwnedCourse, 1)->course);
    course->sim = (SimCourse){.rules = rules, .mode = mode, .seed = seed};
    course->record = (CourseRecord){.rules_id = rules->id, .mode = mode, .seed = seed};
    snprintf(course->id, sizeof course->id, "%s:%" PRIu64 "@%u", sim_mode_names[mode], seed,
             rules->id);
    memcpy(course->name, course->id, strcspn(course->id, rules == rules_of_mode(mode) ? "@" : ""));
    return course;
}

Course *course_new_climb(SimMode mode, uint64_t seed) {
    assert(mode != MODE_LEVEL);
    return new_climb(rules_of_mode(mode), mode, seed);
}

static bool check_level(LevelFault fault, Error **error) {
    switch (fault) {
    case LEVEL_OK:
        break;
    case LEVEL_NEEDS_OTHER_RULES:
        return error_set(error, ERROR_MALFORMED,
                         "the level uses a movement or a kind of box that its rules do not have");
    case LEVEL_BAD_SIZE:
        return error_set(error, ERROR_TOO_LARGE, "each side of a level must be from 1 to %d px",
                         LEVEL_MAX_SIDE_PX);
    case LEVEL_TOO_MANY_BOXES:
        return error_set(error, ERROR_TOO_LARGE, "the level has more than %d boxes",
                         LEVEL_MAX_BOXES);
    case LEVEL_TOO_MANY_PICKUPS:
        return error_set(error, ERROR_TOO_LARGE, "the level has more than %d coins and keys",
                         LEVEL_MAX_PICKUPS);
    case LEVEL_TOO_DENSE:
        return error_set(error, ERROR_TOO_LARGE,
                         "the level's boxes are too crowded: keep under %d within a body's reach, "
                         "and do not stack large ones",
                         LEVEL_MAX_NEAR);
    case LEVEL_BOX_OUTSIDE:
        return error_set(error, ERROR_MALFORMED,
                         "a box of the level has no size, or lies outside it");
    case LEVEL_NOT_CANONICAL:
        return error_set(error, ERROR_MALFORMED,
                         "the level's boxes are not stored as they should be");
    case LEVEL_NO_GOAL:
        return error_set(error, ERROR_MALFORMED, "the level has no goal: add one");
    case LEVEL_START_OUTSIDE:
        return error_set(error, ERROR_MALFORMED,
                         "at the start, the runner is outside the level: move it in");
    case LEVEL_START_BLOCKED:
        return error_set(
            error, ERROR_MALFORMED,
            "at the start, the runner is inside a solid or a door, or a hazard: move it clear");
    case LEVEL_BAD_MOTION:
        return error_set(error, ERROR_MALFORMED,
                         "a moving box needs a travel of 1 to %d px, and only wind may head up",
                         BOX_MAX_TRAVEL_PX);
    case LEVEL_CHECKPOINT_BLOCKED:
        return error_set(error, ERROR_MALFORMED,
                         "at the foot of a checkpoint, the runner is inside a solid, a door or a "
                         "hazard: move it clear");
    }
    return true;
}

static void encode_level(OwnedCourse *owned) {
    Course *course = &owned->course;
    ByteWriter counter = bytes_counter();
    level_codec_write(&counter, &owned->level.plan);
    size_t size = sizeof(uint32_t) + counter.size;
    owned->encoded = memory_alloc(size);
    ByteWriter writer = bytes_writer(owned->encoded, size);
    bytes_write_uint(&writer, course->record.rules_id, sizeof(uint32_t));
    level_codec_write(&writer, &owned->level.plan);
    course->record.level = owned->encoded + sizeof(uint32_t);
    course->record.level_size = counter.size;
    course->level_hash = sha256_short(owned->encoded, size);
}

static void name_level(Course *course, const char *name) {
    char *short_name = course->record.level_name;
    level_name_make(short_name, name);
    snprintf(course->id, sizeof course->id, "level:%s@%016" PRIx64, short_name, course->level_hash);
    text_store(course->name, sizeof course->name, course->id);
}

/* Takes over `boxes`, which the plan points to. The course is named with its hash. */
static Course *new_level(const char *name, const LevelPlan *plan, LevelBox *boxes,
                         const Rules *rules, Error **error) {
    OwnedCourse *owned = memory_new(OwnedCourse, 1);
    AUTO(Course) course = course_ref(&owned->course);
    owned->boxes = boxes;

    size_t grid_size = 0;
    if (!check_level(level_measure(plan, rules, &grid_size), error)) {
        return NULL;
    }
    owned->grid = memory_alloc(grid_size);
    if (!check_level(level_build(&owned->level, plan, rules, owned->grid), error)) {
        return NULL;
    }
    course->sim = (SimCourse){.rules = rules, .mode = MODE_LEVEL, .level = &owned->level};
    course->record = (CourseRecord){.rules_id = rules->id, .mode = MODE_LEVEL};
    encode_level(owned);
    name_level(course, name);
    return TAKE(course);
}

static Course *new_sorted_level(const char *name, const LevelPlan *plan, const Rules *rules,
                                Error **error) {
    LevelBox *boxes = memory_copy(plan->boxes, plan->box_count * sizeof *boxes);
    LevelPlan sorted = *plan;
    sorted.boxes = boxes;
    sorted.box_count = 0;
    qsort(boxes, plan->box_count, sizeof *boxes, level_compare_boxes);
    for (uint32_t i = 0; i < plan->box_count; i++) {
        if (i == 0 || level_compare_boxes(&boxes[i], &boxes[sorted.box_count - 1]) != 0) {
            boxes[sorted.box_count++] = boxes[i];
        }
    }
    return new_level(name, &sorted, boxes, rules, error);
}

/* The built-in level of that name, or NULL. Each is built once, and kept. */
static Course *builtin_course(const char *name) {
    enum {
        MAX_BUILTINS = 64
    };
    static Course *_Atomic courses[MAX_BUILTINS];
    for (size_t i = 0; level_builtin_at(i); i++) {
        if (strcmp(level_builtin_at(i)->name, name) != 0) {
            continue;
        }
        assert(i < MAX_BUILTINS);
        if (!courses[i]) {
            const LevelPlan *plan = level_builtin_at(i)->plan;
            Course *course =
                new_sorted_level(name, plan, rules_first_allowing(level_kinds(plan)), NULL);
            assert(course);
            *strchr(course->name, '@') = '\0';
            course->hints = level_builtin_at(i)->hints;
            Course *none = NULL;
            if (!atomic_compare_exchange_strong(&courses[i], &none, course)) {
                course_unref(course); /* another thread was first */
            }
        }
        return courses[i];
    }
    return NULL;
}

/* Swaps a level for the built-in one, if it is that, and so gives it the bare name. */
static Course *prefer_builtin(Course *course) {
    Course *builtin = course ? builtin_course(course->record.level_name) : NULL;
    if (builtin && course_equal(builtin, course)) {
        course_unref(course);
        return course_ref(builtin);
    }
    return course;
}

Course *course_new_level(const char *name, const LevelPlan *plan, uint32_t rules_id,
                         Error **error) {
    const Rules *rules = rules_id == RULES_FIRST_FIT ? rules_first_allowing(level_kinds(plan))
                                                     : course_find_rules(rules_id, error);
    return rules ? prefer_builtin(new_sorted_level(name, plan, rules, error)) : NULL;
}

bool course_has_record(const Course *course, const CourseRecord *record) {
    const CourseRecord *own = &course->record;
    return own->rules_id == record->rules_id && own->mode == record->mode &&
           own->seed == record->seed && own->level_size == record->level_size &&
           (own->level_size == 0 || memcmp(own->level, record->level, own->level_size) == 0);
}

Course *course_new_from_record(const CourseRecord *record, Error **error) {
    const Rules *rules = course_find_rules(record->rules_id, error);
    if (!rules) {
        return NULL;
    }
    if (!rules_allow(rules, (Kinds){.modes = 1U << record->mode})) {
        return error_null(error, ERROR_MALFORMED, "rules version %u has no %s mode", rules->id,
                          sim_mode_names[record->mode]);
    }
    if (record->mode != MODE_LEVEL) {
        return new_climb(rules, record->mode, record->seed);
    }
    Course *builtin = builtin_course(record->level_name);
    if (builtin && course_has_record(builtin, record)) {
        return course_ref(builtin);
    }
    char name[LEVEL_NAME_SIZE];
    level_name_make(name, record->level_name);
    if (strcmp(name, record->level_name) != 0) {
        return error_null(error, ERROR_MALFORMED, "the level's name is not printable text");
    }
    ByteReader reader = bytes_reader(record->level, record->level_size);
    LevelPlan plan = level_codec_read_head(&reader);
    AUTO_FREE LevelBox *boxes = memory_new(LevelBox, plan.box_count);
    level_codec_read_boxes(&reader, &plan, boxes);
    if (!check_level(bytes_finished(&reader) ? LEVEL_OK : LEVEL_NOT_CANONICAL, error)) {
        return NULL;
    }
    return new_level(record->level_name, &plan, TAKE(boxes), rules, error);
}

Course *course_new_builtin(const char *name) {
    Course *course = builtin_course(name);
    return course ? course_ref(course) : NULL;
}
