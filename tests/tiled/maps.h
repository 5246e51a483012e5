/* Small maps written inline. In their text ' stands for ", to spare the backslashes. */
#pragma once

#include "base/macros.h"
#include "support/check.h"
#include "tiled/level_map.h"

#include <glib.h>

/* An object layer with a start at (16, 32) and a goal in the top right corner. */
#define ENDS                                                                                       \
    "{'type':'objectgroup','name':'ends','objects':["                                              \
    "{'id':1,'type':'start','point':true,'x':16,'y':32},"                                          \
    "{'id':2,'type':'goal','x':288,'y':0,'width':32,'height':32}]}"
#define OBJECTS(list) "{'type':'objectgroup','name':'things','objects':[" list "]}"

#define TILES(name, more) "{'type':'tilelayer','name':'" name "'," more "}"
/* Two cells by two, from column 2 and row 2. */
#define BLOCK(name, data)                                                                          \
    TILES(name, "'offsetx':64,'offsety':64,'width':2,'height':2,'data':[" data "]")
#define PROPERTY(name, value) ",'properties':[{'name':'" name "','value':" value "}]"

/* The JSON of a map of 10 x 10 tiles of 32 px. `fields`, each with a comma before it, override the
 * map's own. Free with g_free(). */
char *map_text(const char *layers, const char *fields);

LevelMap *map_accepted(const char *layers, const char *fields);
void assert_map_refused(const char *layers, const char *fields, ErrorCode code, const char *words);

/* `files` has a path and a text for each, the map first, and ends with NULL. */
LevelMap *map_load_files(const char *const *files, Error **error);

/* Expects exactly these boxes besides the goal, in canonical order. */
void assert_boxes(const LevelMap *map, const LevelBox *boxes, size_t count);
#define ASSERT_BOXES(map, ...)                                                                     \
    assert_boxes(map, (LevelBox[]){__VA_ARGS__}, COUNT_OF(((LevelBox[]){__VA_ARGS__})))
void assert_same_level(const LevelMap *a, const LevelMap *b);

/* Base64 of little-endian ids. `compression` is Tiled's name for it, or "". Free with g_free(). */
char *encode_cells(const uint32_t *ids, size_t count, const char *compression);
