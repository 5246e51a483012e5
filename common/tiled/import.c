#include "tiled/import.h"

#include "tiled/tilesets.h"

#include <math.h>
#include <string.h>

/* Far beyond any level, and small enough that sums of a few coordinates fit in 32 bits. */
static const double MAX_COORDINATE = 1e8;

Import import_new(void) {
    return (Import){
        .tilesets = tilesets_new(),
        .strips = g_array_new(false, false, sizeof(MapBox)),
        .boxes = g_array_new(false, false, sizeof(MapBox)),
        .labels = g_string_chunk_new(4096),
        .notes = g_ptr_array_new_with_free_func(free),
    };
}

void import_clear(Import *import) {
    g_array_unref(import->tilesets);
    g_array_unref(import->strips);
    g_array_unref(import->boxes);
    g_string_chunk_free(import->labels);
    g_ptr_array_unref(import->notes);
    error_clear(&import->error);
}

void import_fail(Import *import, ErrorCode code, const char *format, ...) {
    if (import_ok(import)) {
        AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
        AUTO_FREE char *message = text_printable(text);
        import->error = error_new(code, "%s", message);
    }
}

void import_note(Import *import, const char *format, ...) {
    if (import->notes->len < LEVEL_MAP_MAX_NOTES) {
        AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
        g_ptr_array_add(import->notes, text_printable(text));
    } else if (import->notes->len == LEVEL_MAP_MAX_NOTES) {
        g_ptr_array_add(import->notes, text_copy("there are more notes than these"));
    }
}

const char *import_label(Import *import, const char *format, ...) {
    AUTO_FREE char *label = TEXT_FORMAT_ARGUMENTS(format);
    return g_string_chunk_insert(import->labels, label);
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
    double size = import_number(import, label, object, key);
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

int32_t import_pixel(Import *import, const char *label, double coordinate) {
    if (fabs(coordinate) > MAX_COORDINATE) {
        import_fail(import, ERROR_TOO_LARGE,
                    "%s lies too far from the map's origin; move it closer", label);
        return 0;
    }
    return (int32_t)floor(coordinate + 0.5);
}

static bool one_typo_apart(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= 1;
    }
    bool swapped = a[0] == b[1] && a[1] == b[0] && g_str_equal(a + 2, b + 2);
    return swapped || g_str_equal(a + 1, b) || g_str_equal(a, b + 1) || g_str_equal(a + 1, b + 1);
}

/* A layer's name is looked at for each of its objects, so a huge one must not be copied. */
static char *normalise(const char *text) {
    const size_t too_long = 256;
    return g_strstrip(g_ascii_strdown(strnlen(text, too_long) < too_long ? text : "", -1));
}

int spelling_find(Terms words, const char *text) {
    AUTO_FREE char *typed = normalise(text);
    return terms_find(words, typed);
}

int spelling_find_typo(Terms words, const char *text) {
    AUTO_FREE char *typed = normalise(text);
    for (int i = 0; i < words.count; i++) {
        if (one_typo_apart(typed, words.names[i])) {
            return i;
        }
    }
    return SPELLING_NONE;
}
