/* A level while it is being read from a Tiled map. Private to this folder.
 *
 * Coordinates are the editor's: pixels from the map's top left corner, with y down. Errors are
 * sticky: the first is kept, readers go on with harmless values, and loops stop at draft_ok(). */
#pragma once

#include "tiled/level_map.h"

#include <glib.h>
#include <jansson.h>

typedef struct {
    int32_t left, top, right, bottom;
} Edges;

typedef struct {
    BoxKind kind;
    Edges edges;
    const char *label; /* the layer or object that it came from, for messages */
} Piece;

typedef struct {
    double x, y;
} Offset;

typedef struct {
    int32_t tile_width, tile_height;
    Edges bounds;
    bool infinite;
    MovementKind movement;
    PitRule pit;

    GArray *tilesets; /* Tileset */
    GArray *strips;   /* Piece: unbroken rows of cells, not yet merged */
    GArray *pieces;   /* Piece */
    size_t cell_count;
    int32_t start_x, start_y;
    const char *start_label; /* NULL until there is a start */

    GStringChunk *labels;
    GPtrArray *notes;
    Error *error;
} Draft;

Draft draft_new(void);
void draft_clear(Draft *draft);
DEFINE_AUTO_CLEAR(Draft, draft_clear)

static inline bool draft_ok(const Draft *draft) {
    return draft->error == NULL;
}

void draft_fail(Draft *draft, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
void draft_note(Draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
/* Returns a string that lives as long as the draft. */
const char *draft_label(Draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fields of the JSON object that `label` names. A missing one is 0, "" or NULL, which jansson takes
 * for an empty array. One of the wrong type, or absurdly large, is an error. */
double draft_number(Draft *draft, const char *label, const json_t *object, const char *key);
const char *draft_text(Draft *draft, const char *label, const json_t *object, const char *key);
json_t *draft_array(Draft *draft, const char *label, const json_t *object, const char *key);
/* A whole number of at least 1, which must be there. */
int32_t draft_size(Draft *draft, const char *label, const json_t *object, const char *key);
/* An object's or a tile's class, which only Tiled 1.9 saves under that name. */
const char *draft_class(Draft *draft, const char *label, const json_t *object);

/* The nearest whole pixel. Edges are rounded, not sizes, so that boxes that touch still do. */
int32_t draft_pixel(Draft *draft, const char *label, double coordinate);
