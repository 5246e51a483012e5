/* The shapes of objects and tiles, as the upright boxes that the game knows. Private to this
 * folder. */
#pragma once

#include "tiled/tilesets.h"

enum {
    SHAPE_STEP_PX = 16 /* the most that a slope rises from one step to the next */
};

/* A rectangle on the map, which may be turned or mirrored: a corner, and its two sides. */
typedef struct {
    MapPoint corner, across, down;
} ShapeFrame;

/* Of an object of this size, which its `anchor` holds at `at`, turned clockwise around that. */
ShapeFrame shape_frame(MapPoint at, MapPoint size, MapPoint anchor, double degrees);

/* Each adds to `list` boxes that are like `model` but for their edges. None is empty, and all but
 * the ground, hazards and wind make at most one. */

/* An object that is no tile, moved by `offset`. */
void shape_add_object(Import *import, const json_t *object, MapPoint offset, MapBox model,
                      GArray *list);
/* A tile that is drawn in `frame`, before it is flipped. */
void shape_add_tile(Import *import, const Tile *tile, ShapeFrame frame, MapBox model, GArray *list);
/* True if it has no collision shapes, or one that nearly fills it. */
bool shape_fills_tile(Import *import, const Tile *tile);

/* The bottom centre of an object that is no tile, and of a frame. */
MapPoint shape_feet(Import *import, const char *label, const json_t *object, MapPoint offset);
MapPoint shape_frame_feet(ShapeFrame frame);
