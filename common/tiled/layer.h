/* A map's layers, and what the tiles and objects in them are. Private to this folder. */
#pragma once

#include "tiled/tilesets.h"

typedef enum {
    LAYER_TILES,
    LAYER_OBJECTS,
    LAYER_IMAGE,
    LAYER_GROUP
} LayerType;

typedef struct {
    const json_t *json;
    LayerType type;
    const char *name, *label;
    MapPoint offset; /* with those of its groups */
    int kind;        /* that it is named for, or KIND_NONE */
    bool is_scenery; /* it or its group says so, by its name or its parallax */
} Layer;

Layer layer_describe(Import *import, const json_t *json, const Layer *group);

/* A tile or an object, as far as its role goes. */
typedef struct {
    const char *label;
    const json_t *object, *template; /* NULL in a tile layer; NULL if it has none */
    const json_t *tile;              /* Tile.json */
} LayerItem;

/* Its kind is KIND_NONE, and a note says why, if it is to be left out. */
MapRole layer_role_of(Import *import, const Layer *layer, LayerItem item);
/* False if no tile could count outside a layer that is named for a kind. */
bool tilesets_give_kinds(Import *import);

/* In object_layer.c and tile_layer.c. */
void object_layer_read(Import *import, const Layer *layer);
void tile_layer_read(Import *import, const Layer *layer);
/* Turns all strips into boxes, alike however layers and chunks divide the area that they cover. */
void tile_layers_merge(Import *import);
