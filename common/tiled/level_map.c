#include "tiled/level_map.h"

#include "os/file.h"
#include "sim/names.h"
#include "tiled/layer.h"
#include "tiled/properties.h"
#include "tiled/spelling.h"

enum {
    USUAL_TILE_PX = 32,
    MAX_SCALE = 64
};

static void read_scale(Import *import, const json_t *value) {
    double scale = property_number(value);
    if (scale >= 1.0 / MAX_SCALE && scale <= MAX_SCALE) {
        import->scale = scale;
    } else {
        import_fail(
            import, ERROR_MALFORMED,
            "the map property \"scale\" must be a number from 1/%d to %d, such as 2 or 0.25",
            MAX_SCALE, MAX_SCALE);
    }
}

static void read_property(Import *import, const char *name, const json_t *value) {
    enum {
        MOVEMENT,
        PIT,
        SCALE,
        TITLE,
        AUTHOR
    };
    static const char *const names[] = {"movement", "pit", "scale", "title", "author"};
    int known = spelling_find((Terms)TERMS(names), name);
    /* Only where a slip would change the level: "tile" is no slip for "title". */
    int meant = spelling_find_typo((Terms){names, TITLE}, name);
    if (known == MOVEMENT) {
        import->movement = (MovementKind)property_choice(import, "the map", names[known], value,
                                                         (Terms)TERMS(sim_movement_names));
    } else if (known == PIT) {
        import->pit = (PitRule)property_choice(import, "the map", names[known], value,
                                               (Terms)TERMS(sim_pit_names));
    } else if (known == SCALE) {
        read_scale(import, value);
    } else if (known != SPELLING_NONE) {
        *(known == TITLE ? &import->title : &import->author) = property_text(import, value);
    } else if (meant != SPELLING_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "the map property \"%.40s\" is unknown; did you mean \"%s\"?", name,
                    names[meant]);
    } else {
        import_note(import, NOTE_PROPERTY, "\"%.40s\"", name);
    }
}

static void read_grid(Import *import, const json_t *map) {
    const char *orientation = import_text(import, "the map", map, "orientation");
    if (*orientation && !g_str_equal(orientation, "orthogonal")) {
        import_fail(import, ERROR_MALFORMED,
                    "the map's orientation is \"%.40s\"; in Map Properties, set it to Orthogonal",
                    orientation);
    }
    import->infinite = property_is(json_object_get(map, "infinite"), true);
    import->tile_width = import_size(import, "the map", map, "tilewidth");
    import->tile_height = import_size(import, "the map", map, "tileheight");
    /* An infinite map may state any size, or none. */
    double columns = import->infinite ? import_number(import, "the map", map, "width")
                                      : import_size(import, "the map", map, "width");
    double rows = import->infinite ? import_number(import, "the map", map, "height")
                                   : import_size(import, "the map", map, "height");
    MapEdges bounds = {0, 0, import_pixel(import, MAX(columns, 0) * import->tile_width),
                       import_pixel(import, MAX(rows, 0) * import->tile_height)};
    import->bounds = bounds;
    if (MAX(bounds.right, bounds.bottom) > LEVEL_MAX_SIDE_PX) {
        import_fail(import, ERROR_TOO_LARGE,
                    "the map is %d x %d px, and the limit is %d a side; use Map > Resize Map",
                    bounds.right, bounds.bottom, LEVEL_MAX_SIDE_PX);
    }
}

static void suggest_scale(Import *import, const json_t *map) {
    double fit = (double)USUAL_TILE_PX / import->tile_height;
    if ((fit >= 1.5 || fit <= 1 / 1.5) && import->report.problems.count == 0 &&
        !property_find(import, map, "scale")) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        import_note(import, NOTE_SCALE, "for these of %d px, try a map property \"scale\" of %s",
                    import->tile_height, g_ascii_formatd(number, sizeof number, "%.3g", fit));
    }
}

/* Lists the layers that hold tiles or objects, out of their groups. */
static void find_layers(Import *import, const json_t *parent, const Layer *group, int depth,
                        GArray *found) {
    const json_t *list = import_array(import, group->label, parent, "layers");
    for (size_t i = 0; i < json_array_size(list) && import_goes_on(import); i++) {
        const json_t *json = json_array_get(list, i);
        Layer layer = layer_describe(import, json, group);
        if (layer.type == LAYER_IMAGE) {
            import_note(import, NOTE_SCENERY, "%s", layer.label);
        } else if (layer.type != LAYER_GROUP) {
            import->has_solid_layer |= layer.kind == BOX_SOLID;
            g_array_append_val(found, layer);
        } else if (depth == LEVEL_MAP_MAX_GROUP_DEPTH) {
            import_fail(import, ERROR_TOO_LARGE, "%s lies within %d other groups; move it out",
                        layer.label, depth);
        } else {
            find_layers(import, json, &layer, depth + 1, found);
        }
    }
}

static void read_map(Import *import, const json_t *map) {
    PropertyCursor property = properties_of(map);
    while (properties_next(&property)) {
        read_property(import, property.name, property.value);
    }
    read_grid(import, map);
    suggest_scale(import, map);
    tilesets_read(import, map);

    g_autoptr(GArray) layers = g_array_new(false, false, sizeof(Layer));
    find_layers(import, map, &(Layer){.label = "the map"}, 0, layers);
    bool tiles_may_count = tilesets_give_kinds(import);
    for (guint i = 0; i < layers->len && import_goes_on(import); i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (layer->type == LAYER_OBJECTS) {
            object_layer_read(import, layer);
        } else if (layer->kind != KIND_NONE || (tiles_may_count && !layer->is_scenery)) {
            tile_layer_read(import, layer);
        } else {
            import_note(import, NOTE_SCENERY, "%s", layer->label);
        }
    }
    tile_layers_merge(import);
}

static bool is_map(const json_t *json) {
    return json_is_array(json_object_get(json, "layers"));
}

/* `linked` may be NULL. */
static LevelMap *parse(const void *text, size_t size, const char *folder, TextList *linked,
                       Error **error) {
    AUTO_CLEAR(Import) import = import_new(folder);
    AUTO(json_t) json = tiled_file_parse(text, size, &import.budget, error);
    if (!is_map(json)) {
        return error_null(error, ERROR_MALFORMED,
                          "this file has no layers, so it is no Tiled map; give the map, not its "
                          "tileset, template or project");
    }
    read_map(&import, json);
    g_autoptr(GList) paths = g_hash_table_get_keys(import.files);
    for (const GList *path = paths; linked && path; path = path->next) {
        text_list_add(linked, "%s", (const char *)path->data);
    }
    AUTO(LevelMap) map = g_new0(LevelMap, 1);
    if (!import_build_plan(&import, &map->plan)) {
        error_pass(error, report_error(&import.report));
        return NULL;
    }
    map->title = text_trim(text_printable(import.title));
    map->author = text_trim(text_printable(import.author));
    report_list_notes(&import.report, &map->notes);
    return TAKE(map);
}

LevelMap *level_map_parse(const void *text, size_t size, Error **error) {
    return parse(text, size, NULL, NULL, error);
}

static LevelMap *load(const char *path, TextList *linked, Error **error) {
    AUTO(Blob) bytes = file_read(path, LEVEL_MAP_MAX_FILE_SIZE, error);
    if (!bytes) {
        return NULL;
    }
    AUTO_FREE char *absolute = g_canonicalize_filename(path, NULL);
    AUTO_FREE char *folder = g_path_get_dirname(absolute);
    LevelMap *map = parse(bytes->data, bytes->size, folder, linked, error);
    if (!map) {
        error_prefix(error, "%s: ", path);
    }
    return map;
}

LevelMap *level_map_load(const char *path, Error **error) {
    return load(path, NULL, error);
}

void level_map_list_linked(const char *path, TextList *paths) {
    level_map_free(load(path, paths, NULL));
}

bool level_map_is_other_file(const char *path) {
    TiledBudget budget = TILED_BUDGET;
    AUTO(json_t) json = tiled_file_load_linked(path, &budget, NULL);
    return json && !is_map(json);
}

void level_map_free(LevelMap *map) {
    if (map) {
        free((void *)map->plan.boxes);
        free(map->title);
        free(map->author);
        text_list_clear(&map->notes);
        free(map);
    }
}
