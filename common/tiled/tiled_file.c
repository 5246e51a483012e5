#include "tiled/tiled_file.h"

#include "base/macros.h"
#include "base/terms.h"
#include "os/file.h"
#include "tiled/json_prune.h"
#include "tiled/level_map.h"

#include <string.h>

typedef struct {
    const char *start;
    size_t size;
} FileText;

static FileText without_bom(const char *start, size_t size) {
    size_t skipped = size >= 3 ? terms_bom_size(start) : 0;
    return (FileText){skipped ? start + skipped : start, size - skipped};
}

/* '\0' if it is all blank. */
static char first_non_blank(FileText text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.start[i] && !g_ascii_isspace(text.start[i])) {
            return text.start[i];
        }
    }
    return '\0';
}

static bool check_is_json(FileText text, Error **error) {
    if (text.size > LEVEL_MAP_MAX_FILE_SIZE) {
        return error_set(error, ERROR_TOO_LARGE,
                         "the map is larger than %d MiB; in Map Properties, set Tile Layer Format "
                         "to a compressed one",
                         LEVEL_MAP_MAX_FILE_SIZE >> 20);
    }
    if (first_non_blank(text) == '\0') {
        return error_set(error, ERROR_EMPTY, "the map is empty");
    }
    if (first_non_blank(text) == '<') {
        return error_set(error, ERROR_MALFORMED,
                         "this is XML, as in a .tmx file; in Tiled, choose File > Save As and the "
                         "type \"JSON map files\" (.tmj)");
    }
    if (text.size >= 2 &&
        (memcmp(text.start, "\xFF\xFE", 2) == 0 || memcmp(text.start, "\xFE\xFF", 2) == 0)) {
        return error_set(error, ERROR_MALFORMED, "the map is in UTF-16; save it as UTF-8");
    }
    return true;
}

/* Pruning moves no byte, but takes out line breaks, so lines are counted in the original. */
static void explain_syntax(FileText text, const json_error_t *fault, Error **error) {
    int line = 1;
    int column = 0;
    for (int i = 0; i < fault->position; i++) {
        bool starts_character = ((uint8_t)text.start[i] & 0xC0) != 0x80;
        line += text.start[i] == '\n';
        column = text.start[i] == '\n' ? 0 : column + starts_character;
    }
    AUTO_FREE char *reason = text_printable(fault->text);
    bool cut = json_error_code(fault) == json_error_premature_end_of_input;
    error_put(error, cut ? ERROR_TRUNCATED : ERROR_MALFORMED,
              "the map is not valid JSON at line %d, column %d: %s", line, column, reason);
}

static json_t *parse_json(FileText text, Error **error) {
    AUTO_FREE char *pruned = g_strndup(text.size > 0 ? text.start : "", text.size);
    if (!json_prune(pruned, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loads(pruned, 0, &fault);
    if (!root) {
        explain_syntax(text, &fault, error);
    }
    return root;
}

json_t *tiled_file_parse_map(const void *text, size_t size, Error **error) {
    FileText content = without_bom(text, size);
    AUTO(json_t) map = check_is_json(content, error) ? parse_json(content, error) : NULL;
    if (map && !json_is_array(json_object_get(map, "layers"))) {
        return error_null(error, ERROR_MALFORMED,
                          "this JSON has no layers, so it is no Tiled map; give the map, not its "
                          "tileset, template or project");
    }
    return TAKE(map);
}

/* ---- .tsx, which is what Tiled makes of a new tileset unless told otherwise ---- */

static json_t *attributes_of(const char **names, const char **values) {
    json_t *object = json_object();
    for (; *names; names++, values++) {
        char *end = NULL;
        double number = g_ascii_strtod(*values, &end);
        bool numeric = end != *values && *end == '\0';
        json_object_set_new(object, *names, numeric ? json_real(number) : json_string(*values));
    }
    return object;
}

static json_t *last_of(const json_t *array) {
    return json_array_get(array, json_array_size(array) - 1);
}

/* An element that is out of place has a NULL parent here, and jansson then drops it. */
static void on_element(GMarkupParseContext *context, const char *name, const char **names,
                       const char **values, void *root, G_GNUC_UNUSED GError **error) {
    const GSList *outer = g_markup_parse_context_get_element_stack(context)->next;
    const char *parent = outer ? outer->data : "";
    json_t *tiles = json_object_get(root, "tiles");
    json_t *shapes = json_object_get(json_object_get(last_of(tiles), "objectgroup"), "objects");
    AUTO(json_t) element = attributes_of(names, values);

    if (g_str_equal(name, "tileset")) {
        json_object_update(root, element);
        json_object_set_new(root, "tiles", json_array());
    } else if (g_str_equal(name, "tileoffset")) {
        json_object_set(root, name, element);
    } else if (g_str_equal(name, "tile")) {
        json_array_append(tiles, element);
    } else if (g_str_equal(name, "objectgroup")) {
        json_object_set_new(last_of(tiles), name, json_pack("{s[]}", "objects"));
    } else if (g_str_equal(name, "object")) {
        json_array_append(shapes, element);
    } else if (g_str_equal(parent, "object")) {
        json_object_set(last_of(shapes), name, element);
    }
}

static json_t *parse_tsx(FileText text) {
    static const GMarkupParser parser = {.start_element = on_element};
    AUTO(json_t) root = json_object();
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, root, NULL);
    bool parsed = g_markup_parse_context_parse(context, text.start, (gssize)text.size, NULL) &&
                  g_markup_parse_context_end_parse(context, NULL);
    return parsed ? TAKE(root) : NULL;
}

json_t *tiled_file_parse_tileset(const void *text, size_t size) {
    FileText content = without_bom(text, size);
    AUTO(json_t) tileset =
        first_non_blank(content) == '<' ? parse_tsx(content) : parse_json(content, NULL);
    return json_object_get(tileset, "tilewidth") ? TAKE(tileset) : NULL;
}

json_t *tiled_file_load_tileset(const char *path) {
    /* The map chose this path, and a pipe or a device could keep us waiting. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return NULL;
    }
    AUTO(Blob) bytes = file_read(path, LEVEL_MAP_MAX_TILESET_SIZE, NULL);
    return bytes ? tiled_file_parse_tileset(bytes->data, bytes->size) : NULL;
}

const char *tiled_shape_name(const json_t *object) {
    static const char *const shapes[] = {"point",    "ellipse", "capsule",
                                         "polyline", "polygon", "text"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const json_t *field = json_object_get(object, shapes[i]);
        if (field && !json_is_false(field)) {
            return shapes[i];
        }
    }
    return NULL;
}
