#include "tiled/tilesets.h"

#include "tiled/tiled_file.h"

static void clear_tileset(void *item) {
    Tileset *tileset = item;
    g_hash_table_unref(tileset->classes);
    g_hash_table_unref(tileset->shaped);
}

GArray *tilesets_new(void) {
    GArray *tilesets = g_array_new(false, false, sizeof(Tileset));
    g_array_set_clear_func(tilesets, clear_tileset);
    return tilesets;
}

static MapOffset anchor_of(const char *alignment) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    int index = spelling_find((Terms)TERMS(names), alignment);
    if (index == SPELLING_NONE) {
        return (MapOffset){0, 1};
    }
    div_t place = div(index, 3);
    return (MapOffset){place.rem / 2.0, place.quot / 2.0};
}

static bool has_own_shapes(Import *import, const char *label, const json_t *tile,
                           const json_t *tileset) {
    json_t *shapes = import_array(import, label, json_object_get(tile, "objectgroup"), "objects");
    if (json_array_size(shapes) != 1) {
        return json_array_size(shapes) > 1;
    }
    const json_t *shape = json_array_get(shapes, 0);
    return tiled_shape_name(shape) || import_number(import, label, shape, "rotation") != 0 ||
           import_number(import, label, shape, "x") != 0 ||
           import_number(import, label, shape, "y") != 0 ||
           import_number(import, label, shape, "width") !=
               import_number(import, label, tileset, "tilewidth") ||
           import_number(import, label, shape, "height") !=
               import_number(import, label, tileset, "tileheight");
}

static void read_tiles(Import *import, Tileset *tileset, const json_t *json) {
    const char *label = tileset->label;
    const json_t *offset = json_object_get(json, "tileoffset");
    tileset->shifts_tiles = import_number(import, label, offset, "x") != 0 ||
                            import_number(import, label, offset, "y") != 0;
    tileset->anchor = anchor_of(import_text(import, label, json, "objectalignment"));

    const json_t *tiles = import_array(import, label, json, "tiles");
    import->listed_tile_count += json_array_size(tiles);
    if (import->listed_tile_count > LEVEL_MAP_MAX_LISTED_TILES) {
        import_fail(import, ERROR_TOO_LARGE,
                    "%s brings the tilesets to more than %d listed tiles; remove unused ones",
                    label, LEVEL_MAP_MAX_LISTED_TILES);
    }
    for (size_t i = 0; i < json_array_size(tiles) && import_ok(import); i++) {
        const json_t *tile = json_array_get(tiles, i);
        void *number = GUINT_TO_POINTER(import_id(import, label, tile, "id"));
        g_hash_table_insert(tileset->classes, number, text_copy(import_class(import, label, tile)));
        if (has_own_shapes(import, label, tile, json)) {
            g_hash_table_add(tileset->shaped, number);
        }
    }
}

/* A file that a map names many times is read, and kept, once. */
static bool share_earlier(const Import *import, Tileset *tileset) {
    for (guint i = 0; i < import->tilesets->len; i++) {
        Tileset same = g_array_index(import->tilesets, Tileset, i);
        if (same.path && g_str_equal(same.path, tileset->path)) {
            clear_tileset(tileset);
            same.first_id = tileset->first_id;
            g_hash_table_ref(same.classes);
            g_hash_table_ref(same.shaped);
            *tileset = same;
            return true;
        }
    }
    return false;
}

static void read_file(Import *import, Tileset *tileset, const char *source, const char *folder) {
    AUTO_FREE char *path = folder ? g_canonicalize_filename(source, folder) : NULL;
    tileset->path = path ? import_label(import, "%s", path) : NULL;
    if (path && share_earlier(import, tileset)) {
        return;
    }
    AUTO(json_t) json = path ? tiled_file_load_tileset(path) : NULL;
    if (json) {
        read_tiles(import, tileset, json);
    } else {
        tileset->unread = true;
        import_note(import, "%s cannot be read, so any collision shapes of its tiles go unseen",
                    tileset->label);
    }
}

static int compare_first_ids(const void *a, const void *b) {
    uint32_t first = ((const Tileset *)a)->first_id;
    uint32_t second = ((const Tileset *)b)->first_id;
    return (first > second) - (first < second);
}

void tilesets_read(Import *import, const json_t *map, const char *folder) {
    const json_t *list = import_array(import, "the map", map, "tilesets");
    if (json_array_size(list) > LEVEL_MAP_MAX_TILESETS) {
        import_fail(import, ERROR_TOO_LARGE,
                    "the map has more than %d tilesets; remove unused ones",
                    LEVEL_MAP_MAX_TILESETS);
    }
    for (size_t i = 0; i < json_array_size(list) && import_ok(import); i++) {
        const json_t *json = json_array_get(list, i);
        const char *source = import_text(import, "a tileset", json, "source");
        const char *name = *source ? source : import_text(import, "a tileset", json, "name");
        Tileset tileset = {
            .first_id = import_id(import, "a tileset", json, "firstgid"),
            .label = import_label(import, "tileset \"%.80s\"", name),
            .classes = g_hash_table_new_full(NULL, NULL, NULL, free),
            .shaped = g_hash_table_new(NULL, NULL),
        };
        if (*source) {
            read_file(import, &tileset, source, folder);
        } else {
            read_tiles(import, &tileset, json);
        }
        g_array_append_val(import->tilesets, tileset);
    }
    g_array_sort(import->tilesets, compare_first_ids);
}

Tile tilesets_find(const Import *import, uint32_t id) {
    id &= TILE_ID_MASK;
    for (guint i = import->tilesets->len; i-- > 0;) {
        const Tileset *tileset = &g_array_index(import->tilesets, Tileset, i);
        if (tileset->first_id <= id) {
            uint32_t number = id - tileset->first_id;
            const char *class = g_hash_table_lookup(tileset->classes, GUINT_TO_POINTER(number));
            return (Tile){tileset, number, class ? class : ""};
        }
    }
    return (Tile){.class = ""};
}

void tilesets_require_whole(Import *import, const char *label, Tile tile) {
    if (tile.tileset &&
        g_hash_table_contains(tile.tileset->shaped, GUINT_TO_POINTER(tile.number))) {
        import_fail(import, ERROR_MALFORMED,
                    "%s uses tile %u of %s, which has its own collision shapes, but only whole "
                    "tiles collide; delete the shapes in the Tile Collision Editor, or draw a "
                    "rectangle object instead",
                    label, tile.number, tile.tileset->label);
    }
}
