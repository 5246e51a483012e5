#include "tiled/level_map.h"

#include "os/file.h"
#include "sim/names.h"
#include "tiled/import.h"
#include "tiled/tiled_file.h"
#include "tiled/tilesets.h"

static void read_grid(Import *import, const json_t *map) {
    const char *orientation = import_text(import, "the map", map, "orientation");
    if (*orientation && !g_str_equal(orientation, "orthogonal")) {
        import_fail(import, ERROR_MALFORMED,
                    "the map's orientation is \"%.40s\"; in Map Properties, set it to Orthogonal",
                    orientation);
    }
    import->infinite = json_is_true(json_object_get(map, "infinite"));
    import->tile_width = import_size(import, "the map", map, "tilewidth");
    import->tile_height = import_size(import, "the map", map, "tileheight");
    /* An infinite map may state any size, or none. */
    double columns = import_number(import, "the map", map, "width");
    double rows = import_number(import, "the map", map, "height");
    if (!import->infinite) {
        columns = import_size(import, "the map", map, "width");
        rows = import_size(import, "the map", map, "height");
    }
    double width = MAX(columns, 0) * import->tile_width;
    double height = MAX(rows, 0) * import->tile_height;
    if (MAX(width, height) > LEVEL_MAX_SIDE_PX) {
        import_fail(import, ERROR_TOO_LARGE,
                    "the map is %.0f x %.0f px, and the limit is %d a side; use Map > Resize Map",
                    width, height, LEVEL_MAX_SIDE_PX);
        return;
    }
    import->bounds = (MapEdges){0, 0, (int32_t)width, (int32_t)height};
}

static int read_choice(Import *import, const json_t *property, const char *name, Terms choices) {
    const char *value = json_string_value(json_object_get(property, "value"));
    int choice = value ? spelling_find(choices, value) : SPELLING_NONE;
    if (choice == SPELLING_NONE) {
        AUTO_FREE char *list = terms_list(choices);
        AUTO_FREE char *quoted = value ? text_format("\"%.40s\"", value) : NULL;
        import_fail(import, ERROR_MALFORMED,
                    "the map property \"%s\" is %s; make it a string that says %s", name,
                    quoted ? quoted : "of another type", list);
    }
    return MAX(choice, 0);
}

static void read_property(Import *import, const json_t *property) {
    enum {
        MOVEMENT,
        PIT,
        COUNT
    };
    static const char *const names[COUNT] = {"movement", "pit"};
    const char *name = import_text(import, "a map property", property, "name");
    int known = spelling_find((Terms)TERMS(names), name);
    int meant = spelling_find_typo((Terms)TERMS(names), name);
    if (known == MOVEMENT) {
        import->movement = (MovementKind)read_choice(import, property, names[known],
                                                     (Terms)TERMS(sim_movement_names));
    } else if (known == PIT) {
        import->pit =
            (PitRule)read_choice(import, property, names[known], (Terms)TERMS(sim_pit_names));
    } else if (meant != SPELLING_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "the map property \"%.40s\" is unknown; did you mean \"%s\"?", name,
                    names[meant]);
    } else {
        import_note(import, "the map property \"%.40s\" is left out: only movement and pit count",
                    name);
    }
}

static void read_layers(Import *import, const json_t *layers, MapOffset outer, int depth);

static void read_layer(Import *import, const json_t *layer, MapOffset outer, int depth) {
    const char *name = import_text(import, "a layer", layer, "name");
    AUTO_FREE char *label = text_format("layer \"%.80s\"", name);
    const char *type = import_text(import, label, layer, "type");
    MapOffset offset = {outer.x + import_number(import, label, layer, "offsetx"),
                        outer.y + import_number(import, label, layer, "offsety")};
    if (g_str_equal(type, "tilelayer")) {
        import_tile_layer(import, layer, name, offset);
    } else if (g_str_equal(type, "objectgroup")) {
        import_object_layer(import, layer, name, offset);
    } else if (g_str_equal(type, "imagelayer")) {
        import_note(import, "image %s is left out: the game draws its own scenery", label);
    } else if (!g_str_equal(type, "group")) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown type \"%.40s\"; use tile, object and group layers", label,
                    type);
    } else if (depth == LEVEL_MAP_MAX_GROUP_DEPTH) {
        import_fail(import, ERROR_TOO_LARGE, "group %s lies within %d other groups; move it out",
                    label, depth);
    } else {
        read_layers(import, import_array(import, label, layer, "layers"), offset, depth + 1);
    }
}

static void read_layers(Import *import, const json_t *layers, MapOffset outer, int depth) {
    for (size_t i = 0; i < json_array_size(layers) && import_ok(import); i++) {
        read_layer(import, json_array_get(layers, i), outer, depth);
    }
}

static LevelMap *parse(const void *text, size_t size, const char *folder, Error **error) {
    AUTO(json_t) json = tiled_file_parse_map(text, size, error);
    if (!json) {
        return NULL;
    }
    AUTO_CLEAR(Import) import = import_new();
    read_grid(&import, json);
    const json_t *properties = import_array(&import, "the map", json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        read_property(&import, json_array_get(properties, i));
    }
    tilesets_read(&import, json, folder);
    read_layers(&import, json_object_get(json, "layers"), (MapOffset){0, 0}, 0);
    import_merge_strips(&import);
    LevelMap *map = import_build_plan(&import);
    error_pass(error, TAKE(import.error));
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

bool level_map_is_other_file(const char *path) {
    AUTO(json_t) json = tiled_file_load_tileset(path);
    return json && !json_object_get(json, "layers");
}

void level_map_free(LevelMap *map) {
    if (map) {
        free((void *)map->plan.boxes);
        g_ptr_array_unref(map->notes);
        free(map);
    }
}
