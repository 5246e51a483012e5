#include "replay/course.h"

#include "level/level_map.h"
#include "replay/course_ref.h"
#include "replay/level_codec.h"
#include "sim/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A course, and the memory that it points into. */
typedef struct {
    Course course;
    Level level;
    LevelBox *boxes;
    void *grid;
    uint8_t *encoded; /* the rules id, then the level's bytes: what its hash is taken of */
} OwnedCourse;

static void clear_course(void *data) {
    OwnedCourse *owned = data;
    g_free(owned->boxes);
    g_free(owned->grid);
    g_free(owned->encoded);
}

Course *course_ref(Course *course) {
    return g_atomic_rc_box_acquire(course);
}

void course_unref(Course *course) {
    g_atomic_rc_box_release_full(course, clear_course);
}

bool course_equal(const Course *a, const Course *b) {
    return a->sim.rules == b->sim.rules && a->sim.mode == b->sim.mode &&
           a->sim.seed == b->sim.seed && a->level_hash == b->level_hash;
}

const Rules *course_find_rules(uint32_t id, GError **error) {
    const Rules *rules = rules_find(id);
    if (!rules) {
        g_set_error(
            error, GHOSTCLIMB_ERROR, id > RULES_CURRENT_ID ? ERROR_NEWER_VERSION : ERROR_MALFORMED,
            "it uses rules version %u, and this Ghostclimb knows 1 to %d; install a newer one", id,
            RULES_CURRENT_ID);
    }
    return rules;
}

static Course *new_climb(const Rules *rules, SimMode mode, uint64_t seed) {
    Course *course = &g_atomic_rc_box_new0(OwnedCourse)->course;
    course->sim = (SimCourse){.rules = rules, .mode = mode, .seed = seed};
    course->record = (CourseRecord){.rules_id = rules->id, .mode = mode, .seed = seed};
    g_snprintf(course->id, sizeof course->id, "%s:%" PRIu64 "@%u", sim_mode_names[mode], seed,
               rules->id);
    memcpy(course->name, course->id, strcspn(course->id, rules->id == RULES_CURRENT_ID ? "@" : ""));
    return course;
}

Course *course_new_climb(SimMode mode, uint64_t seed) {
    g_assert(mode != MODE_LEVEL);
    return new_climb(rules_find(RULES_CURRENT_ID), mode, seed);
}

static bool check_level(LevelFault fault, GError **error) {
    switch (fault) {
    case LEVEL_OK:
        break;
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
        return error_set(error, ERROR_MALFORMED,
                         "at the start, the runner is inside a solid or a door: move it clear");
    }
    return true;
}

static void encode_level(OwnedCourse *owned) {
    Course *course = &owned->course;
    ByteWriter counter = bytes_counter();
    level_codec_write(&counter, &owned->level.plan);
    size_t size = sizeof(uint32_t) + counter.size;
    owned->encoded = g_malloc(size);
    ByteWriter writer = bytes_writer(owned->encoded, size);
    bytes_write_uint(&writer, course->record.rules_id, sizeof(uint32_t));
    level_codec_write(&writer, &owned->level.plan);
    course->record.level = owned->encoded + sizeof(uint32_t);
    course->record.level_size = counter.size;
    course->level_hash = course_digest(owned->encoded, size);
}

static void name_level(Course *course, const char *name) {
    char *short_name = course->record.level_name;
    size_t length = 0;
    for (; *name && length < LEVEL_NAME_SIZE - 1; name++) {
        char letter = *name == ' ' ? '-' : g_ascii_tolower(*name);
        if (content_is_name_letter(letter)) {
            short_name[length++] = letter;
        }
    }
    if (length == 0) {
        g_strlcpy(short_name, "custom", LEVEL_NAME_SIZE);
    }
    g_snprintf(course->id, sizeof course->id, "level:%s@%016" PRIx64, short_name,
               course->level_hash);
    g_strlcpy(course->name, course->id, sizeof course->name);
}

/* Takes over `boxes`, which the plan points to. The course is named with its hash. */
static Course *new_level(const char *name, const LevelPlan *plan, LevelBox *boxes,
                         const Rules *rules, GError **error) {
    OwnedCourse *owned = g_atomic_rc_box_new0(OwnedCourse);
    g_autoptr(Course) course = &owned->course;
    owned->boxes = boxes;

    size_t grid_size = 0;
    if (!check_level(level_measure(plan, rules, &grid_size), error)) {
        return NULL;
    }
    owned->grid = g_malloc(grid_size);
    if (!check_level(level_build(&owned->level, plan, rules, owned->grid), error)) {
        return NULL;
    }
    course->sim = (SimCourse){.rules = rules, .mode = MODE_LEVEL, .level = &owned->level};
    course->record = (CourseRecord){.rules_id = rules->id, .mode = MODE_LEVEL};
    encode_level(owned);
    name_level(course, name);
    return g_steal_pointer(&course);
}

static Course *new_sorted_level(const char *name, const LevelPlan *plan, const Rules *rules,
                                GError **error) {
    LevelBox *boxes = g_memdup2(plan->boxes, plan->box_count * sizeof *boxes);
    LevelPlan sorted = *plan;
    sorted.boxes = boxes;
    sorted.box_count = 0;
    if (boxes) {
        qsort(boxes, plan->box_count, sizeof *boxes, level_compare_boxes);
        for (uint32_t i = 0; i < plan->box_count; i++) {
            if (i == 0 || level_compare_boxes(&boxes[i], &boxes[sorted.box_count - 1]) != 0) {
                boxes[sorted.box_count++] = boxes[i];
            }
        }
    }
    return new_level(name, &sorted, boxes, rules, error);
}

/* The built-in level of that name, or NULL. Each is imported once, and kept. */
static Course *builtin_course(const char *name) {
    enum {
        MAX_BUILTINS = 64
    };
    static Course *courses[MAX_BUILTINS];
    for (size_t i = 0; level_builtin_at(i); i++) {
        if (strcmp(level_builtin_at(i)->name, name) != 0) {
            continue;
        }
        g_assert(i < MAX_BUILTINS);
        if (g_once_init_enter(&courses[i])) {
            g_autoptr(LevelMap) map = level_builtin_load(name);
            Course *course = new_sorted_level(name, &map->plan, rules_find(RULES_CURRENT_ID), NULL);
            g_assert(course);
            *strchr(course->name, '@') = '\0';
            g_once_init_leave(&courses[i], course);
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
                         GError **error) {
    const Rules *rules = course_find_rules(rules_id, error);
    return rules ? prefer_builtin(new_sorted_level(name, plan, rules, error)) : NULL;
}

bool course_has_record(const Course *course, const CourseRecord *record) {
    const CourseRecord *own = &course->record;
    return own->rules_id == record->rules_id && own->mode == record->mode &&
           own->seed == record->seed && own->level_size == record->level_size &&
           (own->level_size == 0 || memcmp(own->level, record->level, own->level_size) == 0);
}

Course *course_new_from_record(const CourseRecord *record, GError **error) {
    const Rules *rules = course_find_rules(record->rules_id, error);
    if (!rules) {
        return NULL;
    }
    if (record->mode != MODE_LEVEL) {
        return new_climb(rules, record->mode, record->seed);
    }
    Course *builtin = builtin_course(record->level_name);
    if (builtin && course_has_record(builtin, record)) {
        return course_ref(builtin);
    }
    ByteReader reader = bytes_reader(record->level, record->level_size);
    LevelPlan plan = level_codec_read_head(&reader);
    g_autofree LevelBox *boxes = g_new(LevelBox, plan.box_count);
    level_codec_read_boxes(&reader, &plan, boxes);
    if (!check_level(bytes_finished(&reader) ? LEVEL_OK : LEVEL_NOT_CANONICAL, error)) {
        return NULL;
    }
    return new_level(record->level_name, &plan, g_steal_pointer(&boxes), rules, error);
}

Course *course_new_builtin(const char *name) {
    Course *course = builtin_course(name);
    return course ? course_ref(course) : NULL;
}
