/* Tile layers: which of them collide, their data in each encoding, and their cells as few boxes. */
#include "tiled/import.h"

#include "os/inflate.h"
#include "sim/names.h"
#include "tiled/tilesets.h"

#include <string.h>
#include <zstd.h>

typedef struct {
    const json_t *json;
    const char *label;
    BoxKind kind;
    MapOffset offset;
    uint32_t checked_id; /* neighbours are mostly alike, so this saves most look-ups */
} TileLayer;

static bool read_base64(uint32_t *ids, size_t count, const char *text, const char *compression) {
    size_t size = 0;
    size_t wanted = count * sizeof *ids;
    AUTO_FREE uint8_t *packed = g_base64_decode(text, &size);
    bool exact = g_str_equal(compression, "zstd")
                     ? ZSTD_decompress(ids, wanted, packed, size) == wanted
                 : *compression ? inflate_exactly(ids, wanted, packed, size, true)
                                : size == wanted && memcpy(ids, packed, size);
    if (!exact) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = GUINT32_FROM_LE(ids[i]);
    }
    return true;
}

static bool read_csv(uint32_t *ids, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        double id = g_ascii_strtod(text, &end);
        char *next = end + strspn(end, " ");
        if (end == text || !(id >= 0 && id <= UINT32_MAX) || id != (uint32_t)id ||
            *next != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        ids[i] = (uint32_t)id;
        text = next + 1;
    }
    return true;
}

/* Returns exactly `count` tile ids, for free(), or fails. Compressed data never expands beyond
 * that. */
static uint32_t *decode_ids(Import *import, const char *label, const json_t *layer,
                            const json_t *block, size_t count) {
    const char *compression = import_text(import, label, layer, "compression");
    if (!g_strv_contains((const char *[]){"", "zlib", "gzip", "zstd", NULL}, compression)) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown compression \"%.40s\"; in Map Properties, set Tile Layer "
                    "Format to CSV",
                    label, compression);
        return NULL;
    }
    uint32_t *ids = g_new(uint32_t, count);
    const char *csv = json_string_value(json_object_get(block, "csv")); /* see json_prune.h */
    const char *base64 = json_string_value(json_object_get(block, "data"));
    if (csv ? read_csv(ids, count, csv) : base64 && read_base64(ids, count, base64, compression)) {
        return ids;
    }
    free(ids);
    import_fail(import, ERROR_DAMAGED,
                "%s is damaged: its data is not the %zu tile ids that its size calls for; save the "
                "map again in Tiled",
                label, count);
    return NULL;
}

/* BOX_KIND_COUNT for a layer that does not collide. */
static BoxKind kind_of(Import *import, const char *label, const char *name, const char *class) {
    const BoxKind kinds[] = {BOX_SOLID, BOX_ONEWAY};
    const char *const words[] = {sim_box_names[BOX_SOLID], sim_box_names[BOX_ONEWAY]};
    const Terms terms = TERMS(words);
    int by_class = spelling_find(terms, class);
    int found = by_class != SPELLING_NONE ? by_class : spelling_find(terms, name);
    if (found != SPELLING_NONE) {
        return kinds[found];
    }
    int meant = MAX(spelling_find_typo(terms, class), spelling_find_typo(terms, name));
    if (meant != SPELLING_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "%s looks like a misspelt \"%s\"; correct its name or class, or call it "
                    "something else if it is scenery",
                    label, words[meant]);
    }
    return BOX_KIND_COUNT;
}

static MapEdges cell_edges(Import *import, const TileLayer *layer, double column, double row,
                           double columns) {
    double left = layer->offset.x + column * import->tile_width;
    int32_t top = import_pixel(import, layer->label, layer->offset.y + row * import->tile_height);
    return (MapEdges){import_pixel(import, layer->label, left), top,
                      import_pixel(import, layer->label, left + columns * import->tile_width),
                      top + import->tile_height};
}

static void add_strip(Import *import, const TileLayer *layer, MapEdges edges) {
    if (import->strips->len == LEVEL_MAP_MAX_STRIPS) {
        import_fail(import, ERROR_TOO_LARGE,
                    "%s brings the map to more than %d separate rows of tiles; simplify it",
                    layer->label, LEVEL_MAP_MAX_STRIPS);
        return;
    }
    MapBox strip = {layer->kind, edges, layer->label};
    g_array_append_val(import->strips, strip);
}

/* Returns how many of the cells, from the first, hold a tile. */
static int32_t count_filled(Import *import, TileLayer *layer, const uint32_t *ids, int32_t count) {
    int32_t filled = 0;
    for (; filled < count && (ids[filled] & TILE_ID_MASK); filled++) {
        if (ids[filled] != layer->checked_id) {
            layer->checked_id = ids[filled];
            tilesets_require_whole(import, layer->label, tilesets_find(import, ids[filled]));
        }
    }
    return filled;
}

/* A block is a chunk of an infinite map's layer, or the whole of another's. */
static void read_block(Import *import, TileLayer *layer, const json_t *block) {
    double x = import_number(import, layer->label, block, "x");
    double y = import_number(import, layer->label, block, "y");
    int32_t columns = import_size(import, layer->label, block, "width");
    int32_t rows = import_size(import, layer->label, block, "height");
    if ((uint64_t)columns * (uint64_t)rows > LEVEL_MAP_MAX_CELLS - import->cell_count) {
        import_fail(import, ERROR_TOO_LARGE,
                    "%s brings the colliding layers to more than %d cells; use fewer layers, "
                    "larger tiles or a smaller map",
                    layer->label, LEVEL_MAP_MAX_CELLS);
        return;
    }
    size_t count = (size_t)columns * (size_t)rows;
    import->cell_count += count;
    AUTO_FREE uint32_t *ids = decode_ids(import, layer->label, layer->json, block, count);
    for (int32_t row = 0; ids && row < rows && import_ok(import); row++) {
        const uint32_t *line = ids + (size_t)row * (size_t)columns;
        for (int32_t column = 0; column < columns; column++) {
            int32_t filled = count_filled(import, layer, line + column, columns - column);
            if (filled > 0) {
                add_strip(import, layer, cell_edges(import, layer, x + column, y + row, filled));
                column += filled;
            }
        }
    }
}

void import_tile_layer(Import *import, const json_t *layer, const char *name, MapOffset offset) {
    const char *label = import_label(import, "tile layer \"%.80s\"", name);
    BoxKind kind = kind_of(import, label, name, import_text(import, label, layer, "class"));
    if (kind == BOX_KIND_COUNT) {
        import_note(import, "%s is left out: neither its name nor its class is solid or oneway",
                    label);
        return;
    }
    TileLayer tiles = {.json = layer, .label = label, .kind = kind, .offset = offset};
    const json_t *chunks = import_array(import, label, layer, "chunks");
    if (!chunks) {
        read_block(import, &tiles, layer);
    }
    for (size_t i = 0; i < json_array_size(chunks) && import_ok(import); i++) {
        read_block(import, &tiles, json_array_get(chunks, i));
    }
}

static int compare_by_row(const void *first, const void *second) {
    const MapBox *a = first;
    const MapBox *b = second;
    return a->kind != b->kind             ? (int)a->kind - (int)b->kind
           : a->edges.top != b->edges.top ? a->edges.top - b->edges.top
                                          : a->edges.left - b->edges.left;
}

static int compare_by_column(const void *first, const void *second) {
    const MapBox *a = first;
    const MapBox *b = second;
    return a->kind != b->kind                 ? (int)a->kind - (int)b->kind
           : a->edges.left != b->edges.left   ? a->edges.left - b->edges.left
           : a->edges.right != b->edges.right ? a->edges.right - b->edges.right
                                              : a->edges.top - b->edges.top;
}

static bool extends_row(const MapBox *row, const MapBox *next) {
    return next->edges.top == row->edges.top && next->edges.left <= row->edges.right;
}

/* One-way tiles are never stacked into one box, as the top of each is a floor. */
static bool extends_column(const MapBox *column, const MapBox *next) {
    return next->kind == BOX_SOLID && next->edges.left == column->edges.left &&
           next->edges.right == column->edges.right && next->edges.top <= column->edges.bottom;
}

static void join(GArray *boxes, GCompareFunc order,
                 bool (*extends)(const MapBox *, const MapBox *)) {
    g_array_sort(boxes, order);
    MapBox *last = NULL;
    guint kept = 0;
    for (guint i = 0; i < boxes->len; i++) {
        MapBox next = g_array_index(boxes, MapBox, i);
        if (last && last->kind == next.kind && extends(last, &next)) {
            last->edges.right = MAX(last->edges.right, next.edges.right);
            last->edges.bottom = MAX(last->edges.bottom, next.edges.bottom);
        } else {
            last = &g_array_index(boxes, MapBox, kept++);
            *last = next;
        }
    }
    g_array_set_size(boxes, kept);
}

void import_merge_strips(Import *import) {
    join(import->strips, compare_by_row, extends_row);
    join(import->strips, compare_by_column, extends_column);
    g_array_append_vals(import->boxes, import->strips->data, import->strips->len);
}
