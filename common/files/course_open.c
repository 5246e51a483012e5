#include "files/course_open.h"

#include "os/file.h"
#include "os/unicode.h"
#include "replay/course_spec.h"
#include "tiled/level_map.h"

#include <string.h>

static Course *open_map(const char *path, const char *folder, TextList *notes, Error **error) {
    bool as_given = g_path_is_absolute(path) || strcmp(folder, ".") == 0;
    AUTO_FREE char *full = as_given ? g_strdup(path) : g_build_filename(folder, path, NULL);
    AUTO(LevelMap) map = level_map_load(full, error);
    if (!map) {
        return NULL;
    }
    for (guint i = 0; notes && i < map->notes->len; i++) {
        text_list_add(notes, "%s", (const char *)map->notes->pdata[i]);
    }
    AUTO_FREE char *name = file_stem(path);
    Course *course = course_new_level(name, &map->plan, RULES_FIRST_FIT, error);
    if (!course) {
        error_prefix(error, "%s: ", full);
    }
    return course;
}

Course *course_open(const char *text, const char *folder, TextList *notes, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return NULL;
    }
    return spec.kind == SPEC_LEVEL_FILE && folder ? open_map(spec.path, folder, notes, error)
                                                  : course_spec_find(&spec, error);
}
