#include "core/courses/catalog.h"

#include "base/array.h"
#include "files/course_open.h"
#include "levels/builtin.h"
#include "os/file.h"
#include "os/unicode.h"

#include <glib.h>
#include <string.h>

struct Catalog {
    CatalogLevel *levels; /* an array */
};

static Blob *write_record(const CourseRecord *record) {
    ByteWriter counter = bytes_counter();
    content_write_course(&counter, record);
    ByteWriter writer = bytes_writer(g_malloc(counter.size), counter.size);
    content_write_course(&writer, record);
    return blob_take(writer.data, writer.size);
}

static const CatalogLevel *find_by_name(const Catalog *catalog, const char *name) {
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        if (strcmp(catalog->levels[i].course->record.level_name, name) == 0) {
            return &catalog->levels[i];
        }
    }
    return NULL;
}

static bool add(Catalog *catalog, const char *source, bool built_in, Error **error) {
    AUTO_FREE char *text = g_strconcat("level:", source, NULL);
    AUTO_CLEAR(TextList) notes = {0};
    AUTO(Course) course = course_open(text, ".", &notes, error);
    if (!course) {
        return false;
    }
    if (find_by_name(catalog, course->record.level_name)) {
        return error_set(error, ERROR_USAGE, "%s: there is a level named %s already; rename it",
                         source, course->record.level_name);
    }
    for (size_t i = 0; !built_in && i < notes.count; i++) {
        g_message("%s: %s", source, notes.items[i]);
    }
    CatalogLevel level = {course_ref(course), built_in, write_record(&course->record)};
    arrput(catalog->levels, level);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_folder(Catalog *catalog, const char *folder, Error **error) {
    g_autoptr(GDir) dir = file_open_folder(folder, error);
    if (!dir) {
        error_prefix(error, "cannot read the levels folder: ");
        return false;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        AUTO_FREE char *lower = g_ascii_strdown(name, -1);
        if (name[0] != '.' &&
            (g_str_has_suffix(lower, ".tmj") || g_str_has_suffix(lower, ".json"))) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        } else if (g_str_has_suffix(lower, ".tmx")) {
            g_warning("%s/%s is left out; in Tiled, save it as a JSON map (.tmj)", folder, name);
        }
    }
    if (paths->len > CATALOG_MAX_LEVELS) {
        return error_set(error, ERROR_USAGE, "%s holds %u maps, and the limit is %d", folder,
                         paths->len, CATALOG_MAX_LEVELS);
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++) {
        if (!add(catalog, paths->pdata[i], false, error)) {
            return false;
        }
    }
    return true;
}

Catalog *catalog_load(const char *folder, Error **error) {
    AUTO(Catalog) catalog = g_new0(Catalog, 1);
    for (size_t i = 0; level_builtin_at(i); i++) {
        if (!add(catalog, level_builtin_at(i)->name, true, error)) {
            return NULL;
        }
    }
    return !folder || add_folder(catalog, folder, error) ? TAKE(catalog) : NULL;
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
    return level;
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
    if (!level) {
        return error_null(error, ERROR_NOT_FOUND, "this server does not have %s", text);
    }
    return course_ref(level->course);
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < arrlenu(catalog->levels); i++) {
        course_unref(catalog->levels[i].course);
        blob_unref(catalog->levels[i].record);
    }
    arrfree(catalog->levels);
    g_free(catalog);
}
