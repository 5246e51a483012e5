#include "tiled/import.h"

#include "tiled/tilesets.h"

#include <math.h>
#include <string.h>

/* Far beyond any level, and small enough that sums of a few coordinates fit in 32 bits. */
static const double MAX_COORDINATE = 1e8;

static void release_json(void *json) {
    json_decref(json);
}

Import import_new(const char *folder) {
    return (Import){
        .scale = 1,
        .title = "",
        .author = "",
        .folder = folder,
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_json),
        .budget = TILED_BUDGET,
        .tilesets = g_array_new(false, false, sizeof(Tileset)),
        .listings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .strips = g_array_new(false, false, sizeof(MapBox)),
        .boxes = g_array_new(false, false, sizeof(MapBox)),
        .labels = g_string_chunk_new(4096),
    };
}

void import_clear(Import *import) {
    g_hash_table_unref(import->files);
    g_array_unref(import->tilesets);
    g_hash_table_unref(import->listings);
    g_array_unref(import->strips);
    g_array_unref(import->boxes);
    g_string_chunk_free(import->labels);
    report_clear(&import->report);
}

bool import_spend(Import *import, const char *label, size_t steps) {
    import->work += steps;
    if (import->work > LEVEL_MAP_MAX_WORK) {
        import_fail(import, ERROR_TOO_LARGE,
                    "%s makes the map too intricate to read; use fewer or simpler shapes", label);
    }
    return import_goes_on(import);
}

const char *import_label(Import *import, const char *format, ...) {
    AUTO_FREE char *label = TEXT_FORMAT_ARGUMENTS(format);
    return g_string_chunk_insert_const(import->labels, label);
}

static const json_t *load_once(Import *import, const char *path) {
    void *json = NULL;
    if (g_hash_table_lookup_extended(import->files, path, NULL, &json)) {
        return json;
    }
    AUTO(Error) error = NULL;
    if (g_hash_table_size(import->files) == LEVEL_MAP_MAX_LINKED_FILES) {
        error_put(&error, ERROR_TOO_LARGE, "the map names more than %d files; remove unused ones",
                  LEVEL_MAP_MAX_LINKED_FILES);
    } else {
        json = tiled_file_load_linked(path, &import->budget, &error);
        g_hash_table_insert(import->files, g_string_chunk_insert(import->labels, path), json);
    }
    if (error && error->code == ERROR_TOO_LARGE) {
        import_fail(import, error->code, "%s", error->message);
    }
    return json;
}

const json_t *import_linked_file(Import *import, const char *source, const char *folder,
                                 const char **own_folder) {
    if (!folder || !import_spend(import, "a file's name", strlen(source))) {
        return NULL;
    }
    /* Whoever moves a map to a server tends to put its files beside it. */
    AUTO_FREE char *name = g_path_get_basename(source);
    AUTO_FREE char *stated = g_canonicalize_filename(source, folder);
    AUTO_FREE char *beside = g_canonicalize_filename(name, import->folder);
    const json_t *json = load_once(import, stated);
    if (own_folder) {
        AUTO_FREE char *found = g_path_get_dirname(json ? stated : beside);
        *own_folder = import_label(import, "%s", found);
    }
    return json ? json : load_once(import, beside);
}

static void fail_field(Import *import, const char *label, const char *key, const char *wanted) {
    import_fail(import, ERROR_MALFORMED, "%s: \"%s\" must be %s; save the map again in Tiled",
                label, key, wanted);
}

double import_number(Import *import, const char *label, const json_t *object, const char *key) {
    const json_t *field = json_object_get(object, key);
    if (field && (!json_is_number(field) || fabs(json_number_value(field)) > UINT32_MAX)) {
        fail_field(import, label, key, "a number within 32 bits");
        return 0;
    }
    return json_number_value(field);
}

const char *import_text(Import *import, const char *label, const json_t *object, const char *key) {
    const json_t *field = json_object_get(object, key);
    if (field && !json_is_string(field)) {
        fail_field(import, label, key, "a string");
    }
    return json_is_string(field) ? json_string_value(field) : "";
}

json_t *import_array(Import *import, const char *label, const json_t *object, const char *key) {
    json_t *field = json_object_get(object, key);
    if (field && !json_is_array(field)) {
        fail_field(import, label, key, "an array");
        return NULL;
    }
    return field;
}

uint32_t import_id(Import *import, const char *label, const json_t *object, const char *key) {
    return (uint32_t)(int64_t)import_number(import, label, object, key);
}

int32_t import_size(Import *import, const char *label, const json_t *object, const char *key) {
    double size = json_number_value(json_object_get(object, key));
    if (size < 1 || size > MAX_COORDINATE || size != floor(size)) {
        fail_field(import, label, key, "a whole number from 1 to 100000000");
        return 1;
    }
    return (int32_t)size;
}

const char *import_class(Import *import, const char *label, const json_t *object) {
    const char *class = import_text(import, label, object, "class");
    return *class ? class : import_text(import, label, object, "type");
}

int32_t import_pixel(const Import *import, double coordinate) {
    return (int32_t)floor(fmin(fmax(coordinate * import->scale, -MAX_COORDINATE), MAX_COORDINATE) +
                          0.5);
}

void import_add_box(Import *import, GArray *list, MapBox box) {
    if (list->len < LEVEL_MAP_MAX_STRIPS) {
        g_array_append_val(list, box);
    } else {
        import_fail(
            import, ERROR_TOO_LARGE,
            "%s brings the map to more than %d separate rows of tiles or steps; simplify it",
            box.label, LEVEL_MAP_MAX_STRIPS);
    }
}

void import_set_start(Import *import, const char *label, MapPoint feet) {
    if (import->start_label) {
        import_fail(import, ERROR_MALFORMED, "%s is a second start, after %s; delete one", label,
                    import->start_label);
        return;
    }
    import->start_label = label;
    import->start_x = import_pixel(import, feet.x);
    import->start_y = import_pixel(import, feet.y);
}
