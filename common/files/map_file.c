#include "files/map_file.h"

#include "os/file.h"
#include "os/unicode.h"
#include "replay/level_name.h"
#include "tiled/level_map.h"

void map_file_name(char name[LEVEL_NAME_SIZE], const char *path) {
    AUTO_FREE char *stem = file_stem(path);
    AUTO_FREE char *folded = text_is_valid(stem) ? unicode_fold(stem) : NULL;
    level_name_make(name, folded ? folded : stem);
}

Course *map_file_open(const char *path, const char *name, TextList *notes, Error **error) {
    AUTO(LevelMap) map = level_map_load(path, error);
    if (!map) {
        return NULL;
    }
    for (size_t i = 0; notes && i < map->notes.count; i++) {
        text_list_add(notes, "%s", map->notes.items[i]);
    }
    char own_name[LEVEL_NAME_SIZE];
    map_file_name(own_name, path);
    Course *course = course_new_level(name ? name : own_name, &map->plan, RULES_FIRST_FIT, error);
    if (!course) {
        error_prefix(error, "%s: ", path);
        return NULL;
    }
    AUTO_FREE char *stem = file_stem(path);
    level_name_set_title(course, *map->title ? map->title : stem, map->author);
    return course;
}
