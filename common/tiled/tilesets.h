/* A map's tilesets: which tile an id means, how large it is, and where it is drawn. Pictures are
 * never read. Private to this folder. */
#pragma once

#include "tiled/import.h"

/* The top four bits of a tile id flip or turn its picture. */
#define TILE_ID_MASK UINT32_C(0x0FFFFFFF)
#define TILE_FLIPPED_X UINT32_C(0x80000000)
#define TILE_FLIPPED_Y UINT32_C(0x40000000)
#define TILE_TRANSPOSED UINT32_C(0x20000000)

typedef struct {
    uint32_t first_id;
    const char *label;
    const json_t *json; /* NULL if it is in a file of its own, which could not be read */
} Tileset;

typedef struct {
    uint32_t id;        /* with its flips; 0 for no tile */
    const char *label;  /* of its tileset */
    bool is_unread;     /* its tileset is */
    const json_t *json; /* its class, shapes and properties; NULL if nothing is said of it */
    MapPoint size;      /* of its picture, which its shapes are measured in */
    bool fits_grid;     /* in a tile layer, it is drawn at the size of a cell */
    MapPoint offset;    /* by which it is drawn out of place */
    MapPoint anchor;    /* as a tile object, in widths and heights from its top left corner */
} Tile;

/* One that a map or a template in `folder` embeds or names. */
Tileset tileset_open(Import *import, const json_t *reference, const char *folder);
/* `tileset` may be NULL. */
Tile tileset_tile(Import *import, const Tileset *tileset, uint32_t id);

/* The collision shapes in a Tile.json, as an array of objects, or NULL. */
const json_t *tile_shapes(Import *import, const char *label, const json_t *tile);

void tilesets_read(Import *import, const json_t *map);
Tile tilesets_find(Import *import, uint32_t id);
