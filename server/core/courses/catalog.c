#include "core/courses/catalog.h"

#include "base/array.h"
#include "files/course_open.h"
#include "files/map_file.h"
#include "levels/builtin.h"
#include "os/file.h"
#include "os/unicode.h"
#include "replay/level_download.h"
#include "replay/level_name.h"
#include "tiled/level_map.h"

#include <glib.h>
#include <string.h>

struct Catalog {
    CatalogLevel *levels; /* an array */
    TextList problems;
    char **secrets;
};

static const CatalogLevel *find_by_name(const Catalog *catalog, const char *name) {
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        if (strcmp(catalog->levels[i].course->record.level_name, name) == 0) {
            return &catalog->levels[i];
        }
    }
    return NULL;
}

/* Takes over the course. */
static void add(Catalog *catalog, Course *course, bool built_in) {
    CatalogLevel level = {course, built_in, .download = level_download_write(course)};
    arrput(catalog->levels, level);
}

static void add_map(Catalog *catalog, const char *path) {
    char name[LEVEL_NAME_SIZE];
    map_file_name(name, path);
    const CatalogLevel *namesake = find_by_name(catalog, name);
    if (namesake) {
        AUTO_FREE char *file = g_path_get_basename(path);
        level_name_distinguish(name, file);
    }
    AUTO_CLEAR(TextList) notes = {0};
    AUTO(Error) error = NULL;
    AUTO(Course) course = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) { /* a pipe would keep us waiting */
        error_put(&error, ERROR_IO, "%s is not a file", path);
    } else if (find_by_name(catalog, name)) {
        error_put(&error, ERROR_USAGE, "%s: there is a level named %s already; rename it", path,
                  name);
    } else {
        course = map_file_open(path, name, &notes, &error);
    }
    if (!course) {
        if (!file_has_ending(path, ".json") || !level_map_is_other_file(path)) {
            g_warning("a map is left out: %s", error->message);
            text_list_add(&catalog->problems, "%s", error->message);
        }
        return;
    }
    if (namesake && course_equal(namesake->course, course)) {
        return; /* such as a map's export, beside it */
    }
    if (namesake) {
        g_warning("%s is level:%s, as there is a level named %s already", path, name,
                  namesake->course->record.level_name);
    }
    for (size_t i = 0; i < notes.count; i++) {
        g_message("%s: %s", path, notes.items[i]);
    }
    add(catalog, TAKE(course), false);
}

static bool is_named_exactly(const char *path) {
    char name[LEVEL_NAME_SIZE];
    map_file_name(name, path);
    AUTO_FREE char *stem = file_stem(path);
    return strcmp(name, stem) == 0;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const CatalogLevel *)a)->course->record.level_name,
                  ((const CatalogLevel *)b)->course->record.level_name);
}

static void sort_from(Catalog *catalog, size_t first) {
    if (arrlenu(catalog->levels) > first) {
        qsort(catalog->levels + first, arrlenu(catalog->levels) - first, sizeof(CatalogLevel),
              compare_names);
    }
}

static bool add_folder(Catalog *catalog, const char *folder, Error **error) {
    g_autoptr(GDir) dir = file_open_folder(folder, error);
    if (!dir) {
        error_prefix(error, "cannot read the levels folder: ");
        return false;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (name[0] != '.' && (file_has_ending(name, ".tmj") || file_has_ending(name, ".tmx") ||
                               file_has_ending(name, ".json"))) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    if (paths->len > CATALOG_MAX_LEVELS) {
        return error_set(error, ERROR_USAGE, "%s holds %u maps, and the limit is %d", folder,
                         paths->len, CATALOG_MAX_LEVELS);
    }
    g_ptr_array_sort(paths, compare_paths);
    size_t first = arrlenu(catalog->levels);
    /* Of "a+b.tmj" and "ab.tmj", the latter has the better claim to `level:ab`. */
    for (int exact = true; exact >= false; exact--) {
        for (guint i = 0; i < paths->len; i++) {
            if (is_named_exactly(paths->pdata[i]) == exact) {
                add_map(catalog, paths->pdata[i]);
            }
        }
    }
    sort_from(catalog, first);
    return true;
}

Catalog *catalog_load(const char *folder, Error **error) {
    AUTO(Catalog) catalog = g_new0(Catalog, 1);
    catalog->secrets = g_new0(char *, 1);
    for (size_t i = 0; level_builtin_at(i); i++) {
        add(catalog, course_new_builtin(level_builtin_at(i)->name), true);
    }
    return !folder || add_folder(catalog, folder, error) ? TAKE(catalog) : NULL;
}

Catalog *catalog_from_downloads(Blob *const *downloads, size_t count) {
    Catalog *catalog = catalog_load(NULL, NULL);
    size_t first = arrlenu(catalog->levels);
    for (size_t i = 0; i < count; i++) {
        AUTO(Error) error = NULL;
        AUTO(Course) course = level_download_read(downloads[i], &error);
        if (!course) {
            g_warning("a map of another server's is left out: %s", error->message);
        } else if (!find_by_name(catalog, course->record.level_name)) {
            add(catalog, TAKE(course), false);
        }
    }
    sort_from(catalog, first);
    return catalog;
}

bool catalog_equal(const Catalog *a, const Catalog *b) {
    bool is_equal = arrlenu(a->levels) == arrlenu(b->levels);
    for (size_t i = 0; is_equal && i < arrlenu(a->levels); i++) {
        is_equal = blob_equal(a->levels[i].download, b->levels[i].download);
    }
    return is_equal;
}

const TextList *catalog_problems(const Catalog *catalog) {
    return &catalog->problems;
}

const CatalogLevel *catalog_at(const Catalog *catalog, size_t index) {
    return index < arrlenu(catalog->levels) ? &catalog->levels[index] : NULL;
}

char **catalog_list_boards(const Catalog *catalog) {
    char **boards = g_new0(char *, arrlenu(catalog->levels) + 1);
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        boards[i] = g_strdup(catalog->levels[i].course->id);
    }
    return boards;
}

const CatalogLevel *catalog_find(const Catalog *catalog, const CourseSpec *spec) {
    const CatalogLevel *level =
        spec->kind == SPEC_LEVEL ? find_by_name(catalog, spec->level_name) : NULL;
    bool other_map = level && spec->has_level_hash && spec->level_hash != level->course->level_hash;
    return other_map ? NULL : level;
}

const CatalogLevel *catalog_find_text(const Catalog *catalog, const char *text) {
    CourseSpec spec;
    return course_spec_parse(&spec, text, unicode_fold, NULL) ? catalog_find(catalog, &spec) : NULL;
}

const CatalogLevel *catalog_match(const Catalog *catalog, const CourseRecord *record) {
    const CatalogLevel *level = find_by_name(catalog, record->level_name);
    for (size_t i = 0; !level || !course_has_record(level->course, record); i++) {
        if (!(level = catalog_at(catalog, i))) {
            return NULL;
        }
    }
    return level->is_secret ? NULL : level;
}

Course *catalog_open(const Catalog *catalog, const char *text, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return NULL;
    }
    if (spec.kind == SPEC_CLIMB) {
        return course_open(text, NULL, NULL, error);
    }
    const CatalogLevel *level = catalog_find(catalog, &spec);
    if (!level || level->is_secret) {
        return error_null(error, ERROR_NOT_FOUND, "this server does not have %s", text);
    }
    return course_ref(level->course);
}

void catalog_set_secrets(Catalog *catalog, char **ids) {
    g_strfreev(catalog->secrets);
    catalog->secrets = ids;
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        CatalogLevel *level = &catalog->levels[i];
        level->is_secret = !level->built_in &&
                           (!ids || g_strv_contains((const char *const *)ids, level->course->id));
    }
}

bool catalog_check_public(const Catalog *catalog, const char *text, Error **error) {
    const CatalogLevel *level = catalog_find_text(catalog, text);
    return !level || !level->is_secret ||
           error_set(error, ERROR_NOT_FOUND, "there is no board for level:%s",
                     level->course->record.level_name);
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        course_unref(catalog->levels[i].course);
        blob_unref(catalog->levels[i].download);
    }
    arrfree(catalog->levels);
    text_list_clear(&catalog->problems);
    g_strfreev(catalog->secrets);
    g_free(catalog);
}

void catalog_swap(Catalog *catalog, Catalog *other) {
    Catalog first = *catalog;
    *catalog = *other;
    *other = first;
    catalog_set_secrets(catalog, TAKE(other->secrets));
}
