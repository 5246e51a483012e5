/* Tile layers: their cells as few boxes. */
#include "tiled/layer.h"
#include "tiled/shape.h"
#include "tiled/tile_data.h"

enum {
    WORK_PER_TILE = 64, /* that is met in a layer for the first time */
    WORK_PER_SHAPED_CELL = 16
};

/* What one id means in one layer. */
typedef struct {
    MapRole role;
    Tile tile;
    bool is_whole; /* it has no shapes of its own to follow */
} LayerTile;

typedef struct {
    const Layer *layer;
    GHashTable *tiles; /* id -> LayerTile */
} TileLayer;

static const LayerTile *find_tile(Import *import, const TileLayer *reading, uint32_t id) {
    LayerTile *found = g_hash_table_lookup(reading->tiles, GUINT_TO_POINTER(id));
    if (!found) {
        const Layer *layer = reading->layer;
        found = g_new(LayerTile, 1);
        found->tile = tilesets_find(import, id);
        const char *label =
            import_label(import, "a tile of %s in %s", found->tile.label, layer->label);
        found->role = layer_role_of(import, layer, (LayerItem){label, .tile = found->tile.json});
        found->is_whole = shape_fills_tile(import, &found->tile);
        g_hash_table_insert(reading->tiles, GUINT_TO_POINTER(id), found);
        import_spend(import, layer->label, WORK_PER_TILE);
    }
    return found;
}

/* A tile grows up and to the right from its cell's bottom left corner. A whole one of the cell's
 * size is that cell, wherever its picture is drawn. */
static ShapeFrame frame_in_cell(const Import *import, const Layer *layer, const LayerTile *found,
                                MapPoint cell) {
    const Tile *tile = &found->tile;
    MapPoint grid = {import->tile_width, import->tile_height};
    MapPoint size =
        tile->id & TILE_TRANSPOSED ? (MapPoint){tile->size.y, tile->size.x} : tile->size;
    bool is_cell = tile->fits_grid || (tile->size.x == grid.x && tile->size.y == grid.y);
    MapPoint offset = is_cell && found->is_whole ? (MapPoint){0, 0} : tile->offset;
    size = is_cell ? grid : size;
    return (ShapeFrame){{layer->offset.x + cell.x * grid.x + offset.x,
                         layer->offset.y + cell.y * grid.y + (grid.y - size.y) + offset.y},
                        {size.x, 0},
                        {0, size.y}};
}

static int compare_roles(const MapRole *a, const MapRole *b) {
    return a->kind != b->kind         ? a->kind - b->kind
           : a->heading != b->heading ? (int)a->heading - (int)b->heading
                                      : a->travel_px - b->travel_px;
}

static bool extends_row(const MapBox *row, const MapBox *next) {
    return !kind_is_pickup(next->role.kind) && compare_roles(&row->role, &next->role) == 0 &&
           next->edges.top == row->edges.top && next->edges.bottom == row->edges.bottom &&
           next->edges.left >= row->edges.left && next->edges.left <= row->edges.right;
}

/* Ledges are never stacked into one box, as the top of each is a floor. */
static bool extends_column(const MapBox *column, const MapBox *next) {
    int kind = next->role.kind;
    return !kind_is_pickup(kind) && !box_is_ledge((BoxKind)kind) &&
           compare_roles(&column->role, &next->role) == 0 &&
           next->edges.left == column->edges.left && next->edges.right == column->edges.right &&
           next->edges.top <= column->edges.bottom;
}

static void read_cell(Import *import, const Layer *layer, const LayerTile *found, MapPoint cell) {
    ShapeFrame frame = frame_in_cell(import, layer, found, cell);
    MapBox box = {found->role, .label = layer->label};
    GArray *strips = import->strips;
    if (found->role.kind == KIND_START) {
        import_set_start(import, layer->label, shape_frame_feet(frame));
        return;
    }
    if (!found->is_whole) {
        import_spend(import, layer->label, WORK_PER_SHAPED_CELL);
        shape_add_tile(import, &found->tile, frame, box, strips);
        return;
    }
    /* Most cells come this way, so they are joined at once, and take no room. */
    box.edges =
        (MapEdges){import_pixel(import, frame.corner.x), import_pixel(import, frame.corner.y),
                   import_pixel(import, frame.corner.x + frame.across.x),
                   import_pixel(import, frame.corner.y + frame.down.y)};
    MapBox *last = strips->len > 0 ? &g_array_index(strips, MapBox, strips->len - 1) : NULL;
    if (last && extends_row(last, &box)) {
        last->edges = edges_union(last->edges, box.edges);
    } else if (!edges_are_empty(box.edges)) {
        import_add_box(import, strips, box);
    }
}

/* A block is a chunk of an infinite map's layer, or the whole of another's. */
static void read_block(Import *import, const TileLayer *reading, const json_t *block) {
    const Layer *layer = reading->layer;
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
    AUTO_FREE uint32_t *ids = tile_data_decode(import, layer->label, layer->json, block, count);
    const LayerTile *found = NULL;
    const uint32_t *id = ids;
    for (int32_t row = 0; ids && row < rows; row++) {
        for (int32_t column = 0; column < columns && import_goes_on(import); column++, id++) {
            if (!(*id & TILE_ID_MASK)) {
                continue;
            }
            found = found && found->tile.id == *id ? found : find_tile(import, reading, *id);
            if (found->role.kind != KIND_NONE) {
                read_cell(import, layer, found, (MapPoint){x + column, y + row});
            }
        }
    }
}

void tile_layer_read(Import *import, const Layer *layer) {
    g_autoptr(GHashTable) tiles = g_hash_table_new_full(NULL, NULL, NULL, free);
    TileLayer reading = {layer, tiles};
    const json_t *chunks = import_array(import, layer->label, layer->json, "chunks");
    /* In XML, an empty layer of an infinite map has neither chunks nor ids. */
    bool has_ids = json_object_get(layer->json, "csv") || json_object_get(layer->json, "data");
    if (!chunks && (has_ids || !import->infinite)) {
        read_block(import, &reading, layer->json);
    }
    for (size_t i = 0; i < json_array_size(chunks) && import_goes_on(import); i++) {
        read_block(import, &reading, json_array_get(chunks, i));
    }
}

static int compare_by_row(const void *first, const void *second) {
    const MapBox *a = first;
    const MapBox *b = second;
    int by_role = compare_roles(&a->role, &b->role);
    return by_role != 0                         ? by_role
           : a->edges.top != b->edges.top       ? a->edges.top - b->edges.top
           : a->edges.bottom != b->edges.bottom ? a->edges.bottom - b->edges.bottom
                                                : a->edges.left - b->edges.left;
}

static int compare_by_column(const void *first, const void *second) {
    const MapBox *a = first;
    const MapBox *b = second;
    int by_role = compare_roles(&a->role, &b->role);
    return by_role != 0                       ? by_role
           : a->edges.left != b->edges.left   ? a->edges.left - b->edges.left
           : a->edges.right != b->edges.right ? a->edges.right - b->edges.right
                                              : a->edges.top - b->edges.top;
}

static void join(GArray *boxes, GCompareFunc order,
                 bool (*extends)(const MapBox *, const MapBox *)) {
    g_array_sort(boxes, order);
    MapBox *last = NULL;
    guint kept = 0;
    for (guint i = 0; i < boxes->len; i++) {
        MapBox next = g_array_index(boxes, MapBox, i);
        if (last && extends(last, &next)) {
            last->edges = edges_union(last->edges, next.edges);
            last->is_step |= next.is_step;
        } else {
            last = &g_array_index(boxes, MapBox, kept++);
            *last = next;
        }
    }
    g_array_set_size(boxes, kept);
}

void tile_layers_merge(Import *import) {
    join(import->strips, compare_by_row, extends_row);
    join(import->strips, compare_by_column, extends_column);
    g_array_append_vals(import->boxes, import->strips->data, import->strips->len);
}
