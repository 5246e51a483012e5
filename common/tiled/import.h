/* A level while it is being read from a Tiled map. Private to this folder.
 *
 * Coordinates are the editor's: pixels from the map's top left corner, with y down. Errors are
 * sticky: the first is kept, readers go on with harmless values, and loops stop at import_ok(). */
#pragma once

#include "base/terms.h"
#include "tiled/level_map.h"

#include <glib.h>
#include <jansson.h>

typedef struct {
    int32_t left, top, right, bottom;
} MapEdges;

typedef struct {
    BoxKind kind;
    MapEdges edges;
    const char *label; /* the layer or object that it came from, for messages */
} MapBox;

typedef struct {
    double x, y;
} MapOffset;

typedef struct {
    int32_t tile_width, tile_height;
    MapEdges bounds;
    bool infinite;
    MovementKind movement;
    PitRule pit;

    GArray *tilesets; /* Tileset */
    GArray *strips;   /* MapBox: unbroken rows of cells, not yet merged */
    GArray *boxes;    /* MapBox */
    size_t cell_count, listed_tile_count;
    int32_t start_x, start_y;
    const char *start_label; /* NULL until there is a start */

    GStringChunk *labels;
    GPtrArray *notes;
    Error *error;
} Import;

Import import_new(void);
void import_clear(Import *import);
DEFINE_AUTO_CLEAR(Import, import_clear)

static inline bool import_ok(const Import *import) {
    return import->error == NULL;
}

void import_fail(Import *import, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
void import_note(Import *import, const char *format, ...) PRINTF_LIKE(2, 3);
/* Returns a string that lives as long as the import. */
const char *import_label(Import *import, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fields of the JSON object that `label` names. A missing one is 0, "" or NULL, which jansson takes
 * for an empty array. One of the wrong type, or absurdly large, is an error. */
double import_number(Import *import, const char *label, const json_t *object, const char *key);
const char *import_text(Import *import, const char *label, const json_t *object, const char *key);
json_t *import_array(Import *import, const char *label, const json_t *object, const char *key);
/* The number of a tile, in 32 bits. */
uint32_t import_id(Import *import, const char *label, const json_t *object, const char *key);
/* A whole number of at least 1, which must be there. */
int32_t import_size(Import *import, const char *label, const json_t *object, const char *key);
/* An object's or a tile's class, which only Tiled 1.9 saves under that name. */
const char *import_class(Import *import, const char *label, const json_t *object);

/* The nearest whole pixel. Edges are rounded, not sizes, so that boxes that touch still do. */
int32_t import_pixel(Import *import, const char *label, double coordinate);

/* Each matches a word that an author typed, whatever its case and the blanks around it, and returns
 * an index into `words`, or SPELLING_NONE. */
enum {
    SPELLING_NONE = -1
};
int spelling_find(Terms words, const char *text);
/* Allows one typo: a letter added, lost or changed, or two neighbours swapped. */
int spelling_find_typo(Terms words, const char *text);

/* The steps, in object_layer.c, tile_layer.c and plan_builder.c. */
void import_object_layer(Import *import, const json_t *layer, const char *name, MapOffset offset);
/* Adds the layer's cells to `strips`, or a note if it is scenery. */
void import_tile_layer(Import *import, const json_t *layer, const char *name, MapOffset offset);
/* Turns all strips into boxes, alike however layers and chunks divide the area that they cover. */
void import_merge_strips(Import *import);
/* Returns NULL, and fails the import, if the plan could not be played. */
LevelMap *import_build_plan(Import *import);
