/* course_open(): from what a person typed to a course. */

#include "level/level_map.h"
#include "replay/course.h"
#include "replay/course_ref.h"

#include <string.h>

static Course *open_builtin(const CourseRef *ref, GError **error) {
    g_autoptr(Course) course = course_new_builtin(ref->level_name);
    if (!course) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (size_t i = 0; level_builtin_at(i); i++) {
            g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", level_builtin_at(i)->name);
        }
        g_set_error(error, GHOSTCLIMB_ERROR, ERROR_USAGE,
                    "there is no built-in level '%s': choose %s, or give the path of a .tmj map",
                    ref->level_name, names->str);
        return NULL;
    }
    if (ref->has_level_hash && ref->level_hash != course->level_hash) {
        g_set_error(error, GHOSTCLIMB_ERROR, ERROR_USAGE,
                    "this Ghostclimb has %s, not that version of it; a .ghost file of a run on "
                    "that version carries its map",
                    course->id);
        return NULL;
    }
    return g_steal_pointer(&course);
}

static Course *open_map(const char *path, const char *folder, GPtrArray *notes, GError **error) {
    if (!folder) {
        g_set_error(error, GHOSTCLIMB_ERROR, ERROR_USAGE, "a map file cannot be named here");
        return NULL;
    }
    bool as_given = g_path_is_absolute(path) || strcmp(folder, ".") == 0;
    g_autofree char *full = as_given ? g_strdup(path) : g_build_filename(folder, path, NULL);
    g_autoptr(LevelMap) map = level_map_load(full, error);
    if (!map) {
        return NULL;
    }
    for (guint i = 0; notes && i < map->notes->len; i++) {
        g_ptr_array_add(notes, g_strdup(map->notes->pdata[i]));
    }
    g_autofree char *name = g_path_get_basename(path);
    char *ending = strrchr(name, '.');
    if (ending) {
        *ending = '\0';
    }
    Course *course = course_new_level(name, &map->plan, RULES_CURRENT_ID, error);
    if (!course) {
        g_prefix_error(error, "%s: ", full);
    }
    return course;
}

Course *course_open(const char *text, const char *folder, GPtrArray *notes, GError **error) {
    CourseRef ref;
    if (!course_ref_parse(&ref, text, error)) {
        return NULL;
    }
    switch (ref.kind) {
    case REF_CLIMB:
        return course_new_from_record(
            &(CourseRecord){.rules_id = ref.rules_id, .mode = ref.mode, .seed = ref.seed}, error);
    case REF_LEVEL:
        return open_builtin(&ref, error);
    case REF_LEVEL_FILE:
        return open_map(ref.path, folder, notes, error);
    case REF_DAILY:
        break;
    }
    g_set_error(error, GHOSTCLIMB_ERROR, ERROR_USAGE,
                "only a server knows the daily's tower: use its seed, as rush:SEED");
    return NULL;
}
