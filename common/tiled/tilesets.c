#include "tiled/tilesets.h"

#include "tiled/spelling.h"

/* Before Tiled 1.2, "tiles" and "tileproperties" were objects, with a tile's number as the key. */
static void list_old_tiles(GHashTable *listing, const json_t *tileset) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(tileset, "tiles"), key, value) {
        g_hash_table_insert(listing, GUINT_TO_POINTER(strtoul(key, NULL, 10)), json_incref(value));
    }
    json_object_foreach(json_object_get(tileset, "tileproperties"), key, value) {
        void *number = GUINT_TO_POINTER(strtoul(key, NULL, 10));
        if (!g_hash_table_contains(listing, number)) {
            g_hash_table_insert(listing, number, json_object());
        }
        json_object_set(g_hash_table_lookup(listing, number), "properties", value);
    }
}

/* Adds to `listings` a table of tile number -> json_t, unless it is there. */
static void list_tiles(Import *import, const Tileset *tileset) {
    if (g_hash_table_contains(import->listings, tileset->json)) {
        return;
    }
    GHashTable *listing = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    g_hash_table_insert(import->listings, (void *)tileset->json, listing);
    list_old_tiles(listing, tileset->json);
    size_t index = 0;
    json_t *tile = NULL;
    json_array_foreach(json_object_get(tileset->json, "tiles"), index, tile) {
        uint32_t number = import_id(import, tileset->label, tile, "id");
        g_hash_table_insert(listing, GUINT_TO_POINTER(number), json_incref(tile));
    }
}

Tileset tileset_open(Import *import, const json_t *reference, const char *folder) {
    const char *source = import_text(import, "a tileset", reference, "source");
    const char *name = *source ? source : import_text(import, "a tileset", reference, "name");
    Tileset tileset = {import_id(import, "a tileset", reference, "firstgid"),
                       import_label(import, "tileset \"%.80s\"", name),
                       *source ? import_linked_file(import, source, folder, NULL) : reference};
    if (*source && !json_object_get(tileset.json, "tilewidth")) {
        tileset.json = NULL;
        import_note(import, NOTE_UNREAD_TILESET, "%s", tileset.label);
    }
    list_tiles(import, &tileset);
    return tileset;
}

static MapPoint anchor_of(const char *alignment) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    int index = spelling_find((Terms)TERMS(names), alignment);
    if (index == SPELLING_NONE) {
        return (MapPoint){0, 1};
    }
    div_t place = div(index, 3);
    return (MapPoint){place.rem / 2.0, place.quot / 2.0};
}

/* Takes the size that two fields state, if they do. */
static void read_size(Import *import, Tile *tile, const json_t *json, const char *width,
                      const char *height) {
    MapPoint size = {import_number(import, tile->label, json, width),
                     import_number(import, tile->label, json, height)};
    tile->size = size.x >= 1 && size.y >= 1 ? size : tile->size;
}

Tile tileset_tile(Import *import, const Tileset *tileset, uint32_t id) {
    Tile tile = {id, "a tileset", .size = {import->tile_width, import->tile_height},
                 .anchor = {0, 1}};
    if (!tileset) {
        return tile;
    }
    const json_t *set = tileset->json;
    const json_t *offset = json_object_get(set, "tileoffset");
    tile.label = tileset->label;
    tile.is_unread = !set;
    tile.json = g_hash_table_lookup(g_hash_table_lookup(import->listings, set),
                                    GUINT_TO_POINTER((id & TILE_ID_MASK) - tileset->first_id));
    read_size(import, &tile, set, "tilewidth", "tileheight");
    read_size(import, &tile, tile.json, "imagewidth", "imageheight");
    read_size(import, &tile, tile.json, "width", "height"); /* a part of that image */
    tile.fits_grid = g_str_equal(import_text(import, tile.label, set, "tilerendersize"), "grid");
    tile.offset = (MapPoint){import_number(import, tile.label, offset, "x"),
                             import_number(import, tile.label, offset, "y")};
    tile.anchor = anchor_of(import_text(import, tile.label, set, "objectalignment"));
    return tile;
}

const json_t *tile_shapes(Import *import, const char *label, const json_t *tile) {
    return import_array(import, label, json_object_get(tile, "objectgroup"), "objects");
}

static int compare_first_ids(const void *a, const void *b) {
    uint32_t first = ((const Tileset *)a)->first_id;
    uint32_t second = ((const Tileset *)b)->first_id;
    return (first > second) - (first < second);
}

void tilesets_read(Import *import, const json_t *map) {
    const json_t *list = import_array(import, "the map", map, "tilesets");
    if (json_array_size(list) > LEVEL_MAP_MAX_TILESETS) {
        import_fail(import, ERROR_TOO_LARGE,
                    "the map has more than %d tilesets; remove unused ones",
                    LEVEL_MAP_MAX_TILESETS);
    }
    for (size_t i = 0; i < json_array_size(list) && import_goes_on(import); i++) {
        Tileset tileset = tileset_open(import, json_array_get(list, i), import->folder);
        g_array_append_val(import->tilesets, tileset);
    }
    g_array_sort(import->tilesets, compare_first_ids);
}

Tile tilesets_find(Import *import, uint32_t id) {
    for (guint i = import->tilesets->len; i-- > 0;) {
        const Tileset *tileset = &g_array_index(import->tilesets, Tileset, i);
        if (tileset->first_id <= (id & TILE_ID_MASK)) {
            return tileset_tile(import, tileset, id);
        }
    }
    return tileset_tile(import, NULL, id);
}
