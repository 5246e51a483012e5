#include "tiled/tile_layer.h"

#include "sim/names.h"
#include "tiled/cells.h"
#include "tiled/tilesets.h"
#include "tiled/words.h"

typedef struct {
    const json_t *json;
    const char *label;
    BoxKind kind;
    Offset offset;
    uint32_t checked_id; /* neighbours are mostly alike, so this saves most look-ups */
} TileLayer;

/* BOX_KIND_COUNT for a layer that does not collide. */
static BoxKind kind_of(Draft *draft, const char *label, const char *name, const char *class) {
    const BoxKind kinds[] = {BOX_SOLID, BOX_ONEWAY};
    const char *const words[] = {sim_box_names[BOX_SOLID], sim_box_names[BOX_ONEWAY]};
    const Terms terms = TERMS(words);
    int by_class = words_find(terms, class);
    int found = by_class != WORDS_NONE ? by_class : words_find(terms, name);
    if (found != WORDS_NONE) {
        return kinds[found];
    }
    int meant = MAX(words_find_misspelt(terms, class), words_find_misspelt(terms, name));
    if (meant != WORDS_NONE) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s looks like a misspelt \"%s\"; correct its name or class, or call it "
                   "something else if it is scenery",
                   label, words[meant]);
    }
    return BOX_KIND_COUNT;
}

static Edges cell_edges(Draft *draft, const TileLayer *layer, double column, double row,
                        double columns) {
    double left = layer->offset.x + column * draft->tile_width;
    int32_t top = draft_pixel(draft, layer->label, layer->offset.y + row * draft->tile_height);
    return (Edges){draft_pixel(draft, layer->label, left), top,
                   draft_pixel(draft, layer->label, left + columns * draft->tile_width),
                   top + draft->tile_height};
}

static void add_strip(Draft *draft, const TileLayer *layer, Edges edges) {
    if (draft->strips->len == LEVEL_MAP_MAX_STRIPS) {
        draft_fail(draft, ERROR_TOO_LARGE,
                   "%s brings the map to more than %d separate rows of tiles; simplify it",
                   layer->label, LEVEL_MAP_MAX_STRIPS);
        return;
    }
    Piece strip = {layer->kind, edges, layer->label};
    g_array_append_val(draft->strips, strip);
}

/* Returns how many of the cells, from the first, hold a tile. */
static int32_t count_filled(Draft *draft, TileLayer *layer, const uint32_t *ids, int32_t count) {
    int32_t filled = 0;
    for (; filled < count && (ids[filled] & TILE_ID_MASK); filled++) {
        if (ids[filled] != layer->checked_id) {
            layer->checked_id = ids[filled];
            tilesets_require_whole(draft, layer->label, tilesets_find(draft, ids[filled]));
        }
    }
    return filled;
}

/* A block is a chunk of an infinite map's layer, or the whole of another's. */
static void read_block(Draft *draft, TileLayer *layer, const json_t *block) {
    double x = draft_number(draft, layer->label, block, "x");
    double y = draft_number(draft, layer->label, block, "y");
    int32_t columns = draft_size(draft, layer->label, block, "width");
    int32_t rows = draft_size(draft, layer->label, block, "height");
    if ((uint64_t)columns * (uint64_t)rows > LEVEL_MAP_MAX_CELLS - draft->cell_count) {
        draft_fail(draft, ERROR_TOO_LARGE,
                   "%s brings the colliding layers to more than %d cells; use fewer layers, "
                   "larger tiles or a smaller map",
                   layer->label, LEVEL_MAP_MAX_CELLS);
        return;
    }
    size_t count = (size_t)columns * (size_t)rows;
    draft->cell_count += count;
    AUTO_FREE uint32_t *ids = cells_decode(draft, layer->label, layer->json, block, count);
    for (int32_t row = 0; ids && row < rows && draft_ok(draft); row++) {
        const uint32_t *line = ids + (size_t)row * (size_t)columns;
        for (int32_t column = 0; column < columns; column++) {
            int32_t filled = count_filled(draft, layer, line + column, columns - column);
            if (filled > 0) {
                add_strip(draft, layer, cell_edges(draft, layer, x + column, y + row, filled));
                column += filled;
            }
        }
    }
}

void tile_layer_read(Draft *draft, const json_t *layer, const char *name, Offset offset) {
    const char *label = draft_label(draft, "tile layer \"%.80s\"", name);
    BoxKind kind = kind_of(draft, label, name, draft_text(draft, label, layer, "class"));
    if (kind == BOX_KIND_COUNT) {
        draft_note(draft, "%s is left out: neither its name nor its class is solid or oneway",
                   label);
        return;
    }
    TileLayer tiles = {.json = layer, .label = label, .kind = kind, .offset = offset};
    const json_t *chunks = draft_array(draft, label, layer, "chunks");
    if (!chunks) {
        read_block(draft, &tiles, layer);
    }
    for (size_t i = 0; i < json_array_size(chunks) && draft_ok(draft); i++) {
        read_block(draft, &tiles, json_array_get(chunks, i));
    }
}

static int compare_keys(const int32_t *a, const int32_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_by_row(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    return compare_keys((int32_t[]){(int32_t)a->kind, a->edges.top, a->edges.left},
                        (int32_t[]){(int32_t)b->kind, b->edges.top, b->edges.left}, 3);
}

static int compare_by_column(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    return compare_keys((int32_t[]){(int32_t)a->kind, a->edges.left, a->edges.right, a->edges.top},
                        (int32_t[]){(int32_t)b->kind, b->edges.left, b->edges.right, b->edges.top},
                        4);
}

static bool extends_row(const Piece *row, const Piece *next) {
    return next->edges.top == row->edges.top && next->edges.left <= row->edges.right;
}

/* One-way tiles are never stacked into one box, as the top of each is a floor. */
static bool extends_column(const Piece *column, const Piece *next) {
    return next->kind == BOX_SOLID && next->edges.left == column->edges.left &&
           next->edges.right == column->edges.right && next->edges.top <= column->edges.bottom;
}

static void join(GArray *pieces, GCompareFunc order,
                 bool (*extends)(const Piece *, const Piece *)) {
    g_array_sort(pieces, order);
    Piece *last = NULL;
    guint kept = 0;
    for (guint i = 0; i < pieces->len; i++) {
        Piece next = g_array_index(pieces, Piece, i);
        if (last && last->kind == next.kind && extends(last, &next)) {
            last->edges.right = MAX(last->edges.right, next.edges.right);
            last->edges.bottom = MAX(last->edges.bottom, next.edges.bottom);
        } else {
            last = &g_array_index(pieces, Piece, kept++);
            *last = next;
        }
    }
    g_array_set_size(pieces, kept);
}

void tile_layer_merge(Draft *draft) {
    join(draft->strips, compare_by_row, extends_row);
    join(draft->strips, compare_by_column, extends_column);
    g_array_append_vals(draft->pieces, draft->strips->data, draft->strips->len);
}
