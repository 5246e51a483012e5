/* A level while it is being read from a Tiled map. Private to this folder.
 *
 * Coordinates have the editor's origin, the map's top left corner, with y down. Those in doubles
 * are the editor's pixels, and whole ones are the level's, after `scale`.
 *
 * A problem does not stop the reading, so that one message can name them all: readers go on with
 * harmless values. Only a passed limit does, and loops look for that with import_goes_on(). */
#pragma once

#include "sim/box.h"
#include "tiled/report.h"
#include "tiled/tiled_file.h"

typedef struct {
    int32_t left, top, right, bottom;
} MapEdges;

typedef struct {
    double x, y;
} MapPoint;

/* What a map can make of a tile or an object: a BoxKind, or one of these. */
enum {
    KIND_START = BOX_KIND_COUNT,
    KIND_COUNT,
    KIND_NONE = KIND_COUNT
};

/* All of a box but its place. */
typedef struct {
    int kind;
    Heading heading;
    int32_t travel_px;
} MapRole;

typedef struct {
    MapRole role;
    MapEdges edges;
    bool is_step;      /* it stands in for a part of a slope */
    const char *label; /* the layer or object that it came from, for messages */
} MapBox;

typedef struct {
    int32_t tile_width, tile_height;
    double scale;
    MapEdges bounds;
    bool infinite;
    MovementKind movement;
    PitRule pit;
    const char *title, *author;

    const char *folder;   /* of the map, or NULL if the files that it names are not to be read */
    GHashTable *files;    /* those files: path -> json_t, or NULL if it could not be read */
    TiledBudget budget;   /* what is left for them */
    GArray *tilesets;     /* Tileset: the map's, by first id */
    GHashTable *listings; /* a tileset's json_t -> its tiles that are listed: see tilesets.c */
    bool has_solid_layer;

    GArray *strips; /* MapBox: of tiles, not yet merged */
    GArray *boxes;  /* MapBox */
    size_t cell_count, work;
    int32_t start_x, start_y;
    const char *start_label; /* NULL until there is a start */

    GStringChunk *labels;
    Report report;
} Import;

Import import_new(const char *folder);
void import_clear(Import *import);
DEFINE_AUTO_CLEAR(Import, import_clear)

static inline bool import_goes_on(const Import *import) {
    return !import->report.past_limit;
}
#define import_fail(import, ...) report_problem(&(import)->report, __VA_ARGS__)
#define import_note(import, ...) report_note(&(import)->report, __VA_ARGS__)

/* Counts steps of work towards LEVEL_MAP_MAX_WORK, and returns import_goes_on(). */
bool import_spend(Import *import, const char *label, size_t steps);
/* Returns a string that lives as long as the import. */
const char *import_label(Import *import, const char *format, ...) PRINTF_LIKE(2, 3);
/* The tileset or template that a file in `folder` names, read once; or NULL. Sets `own_folder`,
 * unless that is NULL. */
const json_t *import_linked_file(Import *import, const char *source, const char *folder,
                                 const char **own_folder);

/* Fields of the JSON object that `label` names. A missing one is 0, "" or NULL, which jansson takes
 * for an empty array. One of the wrong type, or absurdly large, is a problem. */
double import_number(Import *import, const char *label, const json_t *object, const char *key);
const char *import_text(Import *import, const char *label, const json_t *object, const char *key);
json_t *import_array(Import *import, const char *label, const json_t *object, const char *key);
/* The number of a tile, in 32 bits. */
uint32_t import_id(Import *import, const char *label, const json_t *object, const char *key);
/* A whole number of at least 1, which must be there. */
int32_t import_size(Import *import, const char *label, const json_t *object, const char *key);
/* An object's or a tile's class, which only Tiled 1.9 saves under that name. */
const char *import_class(Import *import, const char *label, const json_t *object);

/* The level's nearest whole pixel. Edges are rounded, not sizes, so boxes that touch still do. */
int32_t import_pixel(const Import *import, double coordinate);
/* Adds to `strips` or `boxes`, within the limit. */
void import_add_box(Import *import, GArray *list, MapBox box);
void import_set_start(Import *import, const char *label, MapPoint feet);

/* Each is taken by itself, so two never merge. */
static inline bool kind_is_pickup(int kind) {
    return kind == BOX_COIN || kind == BOX_KEY || kind == BOX_ORB;
}

static inline bool edges_are_empty(MapEdges edges) {
    return edges.right <= edges.left || edges.bottom <= edges.top;
}

static inline MapEdges edges_union(MapEdges a, MapEdges b) {
    return (MapEdges){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                      MAX(a.bottom, b.bottom)};
}

/* Returns false, with the problems reported, if the plan could not be played. In plan_builder.c. */
bool import_build_plan(Import *import, LevelPlan *plan);
