#include "tiled/level_map.h"

#include "os/file.h"
#include "sim/names.h"
#include "tiled/document.h"
#include "tiled/finish.h"
#include "tiled/object_layer.h"
#include "tiled/tile_layer.h"
#include "tiled/tilesets.h"
#include "tiled/words.h"

static void read_grid(Draft *draft, const json_t *map) {
    const char *orientation = draft_text(draft, "the map", map, "orientation");
    if (*orientation && !g_str_equal(orientation, "orthogonal")) {
        draft_fail(draft, ERROR_MALFORMED,
                   "the map's orientation is \"%.40s\"; in Map Properties, set it to Orthogonal",
                   orientation);
    }
    draft->infinite = json_is_true(json_object_get(map, "infinite"));
    draft->tile_width = draft_size(draft, "the map", map, "tilewidth");
    draft->tile_height = draft_size(draft, "the map", map, "tileheight");
    double columns = draft_number(draft, "the map", map, "width");
    double rows = draft_number(draft, "the map", map, "height");
    if (!draft->infinite) {
        columns = draft_size(draft, "the map", map, "width");
        rows = draft_size(draft, "the map", map, "height");
    }
    double width = MAX(columns, 0) * draft->tile_width;
    double height = MAX(rows, 0) * draft->tile_height;
    if (MAX(width, height) > LEVEL_MAX_SIDE_PX) {
        draft_fail(draft, ERROR_TOO_LARGE,
                   "the map is %.0f x %.0f px, and the limit is %d a side; use Map > Resize Map",
                   width, height, LEVEL_MAX_SIDE_PX);
        return;
    }
    draft->bounds = (Edges){0, 0, (int32_t)width, (int32_t)height};
}

static int read_choice(Draft *draft, const json_t *property, const char *name, Terms choices) {
    const char *value = json_string_value(json_object_get(property, "value"));
    int choice = value ? words_find(choices, value) : WORDS_NONE;
    if (choice == WORDS_NONE) {
        AUTO_FREE char *list = terms_list(choices);
        AUTO_FREE char *quoted = value ? g_strdup_printf("\"%.40s\"", value) : NULL;
        draft_fail(draft, ERROR_MALFORMED,
                   "the map property \"%s\" is %s; make it a string that says %s", name,
                   quoted ? quoted : "of another type", list);
    }
    return MAX(choice, 0);
}

static void read_property(Draft *draft, const json_t *property) {
    enum {
        MOVEMENT,
        PIT,
        COUNT
    };
    static const char *const names[COUNT] = {"movement", "pit"};
    const char *name = draft_text(draft, "a map property", property, "name");
    int known = words_find((Terms)TERMS(names), name);
    int meant = words_find_misspelt((Terms)TERMS(names), name);
    if (known == MOVEMENT) {
        draft->movement = (MovementKind)read_choice(draft, property, names[known],
                                                    (Terms)TERMS(sim_movement_names));
    } else if (known == PIT) {
        draft->pit =
            (PitRule)read_choice(draft, property, names[known], (Terms)TERMS(sim_pit_names));
    } else if (meant != WORDS_NONE) {
        draft_fail(draft, ERROR_MALFORMED,
                   "the map property \"%.40s\" is unknown; did you mean \"%s\"?", name,
                   names[meant]);
    } else {
        draft_note(draft, "the map property \"%.40s\" is left out: only movement and pit count",
                   name);
    }
}

static void read_layers(Draft *draft, const json_t *layers, Offset outer, int depth);

static void read_layer(Draft *draft, const json_t *layer, Offset outer, int depth) {
    const char *name = draft_text(draft, "a layer", layer, "name");
    AUTO_FREE char *label = g_strdup_printf("layer \"%.80s\"", name);
    const char *type = draft_text(draft, label, layer, "type");
    Offset offset = {outer.x + draft_number(draft, label, layer, "offsetx"),
                     outer.y + draft_number(draft, label, layer, "offsety")};
    if (g_str_equal(type, "tilelayer")) {
        tile_layer_read(draft, layer, name, offset);
    } else if (g_str_equal(type, "objectgroup")) {
        object_layer_read(draft, layer, name, offset);
    } else if (g_str_equal(type, "imagelayer")) {
        draft_note(draft, "image %s is left out: the game draws its own scenery", label);
    } else if (!g_str_equal(type, "group")) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has the unknown type \"%.40s\"; use tile, object and group layers", label,
                   type);
    } else if (depth == LEVEL_MAP_MAX_GROUP_DEPTH) {
        draft_fail(draft, ERROR_TOO_LARGE, "group %s lies within %d other groups; move it out",
                   label, depth);
    } else {
        read_layers(draft, draft_array(draft, label, layer, "layers"), offset, depth + 1);
    }
}

static void read_layers(Draft *draft, const json_t *layers, Offset outer, int depth) {
    for (size_t i = 0; i < json_array_size(layers) && draft_ok(draft); i++) {
        read_layer(draft, json_array_get(layers, i), outer, depth);
    }
}

static LevelMap *parse(const void *text, size_t size, const char *folder, Error **error) {
    AUTO(json_t) json = document_parse_map(text, size, error);
    if (!json) {
        return NULL;
    }
    AUTO_CLEAR(Draft) draft = draft_new();
    read_grid(&draft, json);
    const json_t *properties = draft_array(&draft, "the map", json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        read_property(&draft, json_array_get(properties, i));
    }
    tilesets_read(&draft, json, folder);
    read_layers(&draft, json_object_get(json, "layers"), (Offset){0, 0}, 0);
    tile_layer_merge(&draft);
    LevelMap *map = draft_finish(&draft);
    if (!map) {
        error_pass(error, TAKE(draft.error));
    }
    return map;
}

LevelMap *level_map_parse(const void *json, size_t size, Error **error) {
    return parse(json, size, NULL, error);
}

LevelMap *level_map_load(const char *path, Error **error) {
    AUTO(Blob) bytes = file_read(path, LEVEL_MAP_MAX_FILE_SIZE, error);
    if (!bytes) {
        return NULL;
    }
    AUTO_FREE char *absolute = g_canonicalize_filename(path, NULL);
    AUTO_FREE char *folder = g_path_get_dirname(absolute);
    LevelMap *map = parse(bytes->data, bytes->size, folder, error);
    if (!map) {
        error_prefix(error, "%s: ", path);
    }
    return map;
}

void level_map_free(LevelMap *map) {
    if (map) {
        g_free((void *)map->plan.boxes);
        g_ptr_array_unref(map->notes);
        g_free(map);
    }
}
