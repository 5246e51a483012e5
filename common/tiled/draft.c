#include "tiled/draft.h"

#include "base/text.h"
#include "tiled/tilesets.h"

#include <math.h>

/* Far beyond any level, and small enough that sums of a few coordinates fit in 32 bits. */
static const double MAX_COORDINATE = 1e8;

Draft draft_new(void) {
    return (Draft){
        .tilesets = tilesets_new(),
        .strips = g_array_new(false, false, sizeof(Piece)),
        .pieces = g_array_new(false, false, sizeof(Piece)),
        .labels = g_string_chunk_new(4096),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
}

void draft_clear(Draft *draft) {
    g_array_unref(draft->tilesets);
    g_array_unref(draft->strips);
    g_array_unref(draft->pieces);
    g_string_chunk_free(draft->labels);
    g_ptr_array_unref(draft->notes);
    error_clear(&draft->error);
}

PRINTF_LIKE(1, 0) static char *printable(const char *format, va_list arguments) {
    AUTO_FREE char *text = g_strdup_vprintf(format, arguments);
    return text_printable(text);
}

void draft_fail(Draft *draft, ErrorCode code, const char *format, ...) {
    if (!draft_ok(draft)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = printable(format, arguments);
    va_end(arguments);
    draft->error = error_new(code, "%s", message);
}

void draft_note(Draft *draft, const char *format, ...) {
    if (draft->notes->len < LEVEL_MAP_MAX_NOTES) {
        va_list arguments;
        va_start(arguments, format);
        g_ptr_array_add(draft->notes, printable(format, arguments));
        va_end(arguments);
    } else if (draft->notes->len == LEVEL_MAP_MAX_NOTES) {
        g_ptr_array_add(draft->notes, g_strdup("there are more notes than these"));
    }
}

const char *draft_label(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *label = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(draft->labels, label);
}

static void fail_field(Draft *draft, const char *label, const char *key, const char *wanted) {
    draft_fail(draft, ERROR_MALFORMED, "%s: \"%s\" must be %s; save the map again in Tiled", label,
               key, wanted);
}

double draft_number(Draft *draft, const char *label, const json_t *object, const char *key) {
    const json_t *field = json_object_get(object, key);
    if (field && (!json_is_number(field) || fabs(json_number_value(field)) > UINT32_MAX)) {
        fail_field(draft, label, key, "a number within 32 bits");
        return 0;
    }
    return json_number_value(field);
}

const char *draft_text(Draft *draft, const char *label, const json_t *object, const char *key) {
    const json_t *field = json_object_get(object, key);
    if (field && !json_is_string(field)) {
        fail_field(draft, label, key, "a string");
    }
    return json_is_string(field) ? json_string_value(field) : "";
}

json_t *draft_array(Draft *draft, const char *label, const json_t *object, const char *key) {
    json_t *field = json_object_get(object, key);
    if (field && !json_is_array(field)) {
        fail_field(draft, label, key, "an array");
        return NULL;
    }
    return field;
}

int32_t draft_size(Draft *draft, const char *label, const json_t *object, const char *key) {
    double size = draft_number(draft, label, object, key);
    if (size < 1 || size > MAX_COORDINATE || size != floor(size)) {
        fail_field(draft, label, key, "a whole number from 1 to 100000000");
        return 1;
    }
    return (int32_t)size;
}

const char *draft_class(Draft *draft, const char *label, const json_t *object) {
    const char *class = draft_text(draft, label, object, "class");
    return *class ? class : draft_text(draft, label, object, "type");
}

int32_t draft_pixel(Draft *draft, const char *label, double coordinate) {
    if (fabs(coordinate) > MAX_COORDINATE) {
        draft_fail(draft, ERROR_TOO_LARGE, "%s lies too far from the map's origin; move it closer",
                   label);
        return 0;
    }
    return (int32_t)floor(coordinate + 0.5);
}
