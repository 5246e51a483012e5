/* What a map's tilesets say about collision: a tile's class, its own shapes, and where a tile
 * object is anchored. Pictures are never read. Private to this folder. */
#pragma once

#include "tiled/import.h"

/* The top four bits of a tile id flip or turn its picture. */
#define TILE_ID_MASK UINT32_C(0x0FFFFFFF)

typedef struct {
    uint32_t first_id;
    const char *label;
    const char *path;    /* NULL if it is embedded */
    bool unread;         /* it is in a file of its own, which could not be read */
    bool shifts_tiles;   /* it has a drawing offset */
    MapOffset anchor;    /* of a tile object, in widths and heights from its top left corner */
    GHashTable *classes; /* tile number -> string */
    GHashTable *shaped;  /* the numbers of tiles whose collision shapes are not the whole tile */
} Tileset;

typedef struct {
    const Tileset *tileset; /* NULL if none holds the id */
    uint32_t number;        /* in the tileset */
    const char *class;
} Tile;

GArray *tilesets_new(void);
/* Tilesets in files of their own are looked for from `folder`, unless it is NULL. */
void tilesets_read(Import *import, const json_t *map, const char *folder);

Tile tilesets_find(const Import *import, uint32_t id);
/* Fails if the tile, which `label` uses, has collision shapes of its own. */
void tilesets_require_whole(Import *import, const char *label, Tile tile);
