#include "files/course_open.h"

#include "files/map_file.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <glib.h>
#include <string.h>

static Course *open_map(const char *path, const char *folder, TextList *notes, Error **error) {
    bool as_given = g_path_is_absolute(path) || strcmp(folder, ".") == 0;
    AUTO_FREE char *full = as_given ? g_strdup(path) : g_build_filename(folder, path, NULL);
    return map_file_open(full, NULL, notes, error);
}

Course *course_open(const char *text, const char *folder, TextList *notes, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return NULL;
    }
    return spec.kind == SPEC_LEVEL_FILE && folder ? open_map(spec.path, folder, notes, error)
                                                  : course_spec_find(&spec, error);
}
