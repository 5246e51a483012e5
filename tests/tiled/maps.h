/* Small maps written inline. In their text ' stands for ", to spare the backslashes. */
#pragma once

#include "base/macros.h"
#include "support/check.h"
#include "tiled/level_map.h"

/* An object layer with a start at (16, 32) and a goal in the top right corner. */
#define ENDS                                                                                       \
    "{'type':'objectgroup','name':'ends','objects':["                                              \
    "{'id':1,'type':'start','point':true,'x':16,'y':32},"                                          \
    "{'id':2,'type':'goal','x':288,'y':0,'width':32,'height':32}]}"
#define OBJECTS(list) "{'type':'objectgroup','name':'things','objects':[" list "]}"

/* The JSON of a map of 10 x 10 tiles of 32 px. `fields`, each with a comma before it, override the
 * map's own. Free with g_free(). */
char *map_text(const char *layers, const char *fields);

LevelMap *map_accepted(const char *layers, const char *fields);
void assert_map_refused(const char *layers, const char *fields, ErrorCode code, const char *words);

/* Expects exactly these boxes before the goal, in canonical order. */
void assert_boxes(const LevelMap *map, const LevelBox *boxes, size_t count);
#define ASSERT_BOXES(map, ...)                                                                     \
    assert_boxes(map, (LevelBox[]){__VA_ARGS__}, COUNT_OF(((LevelBox[]){__VA_ARGS__})))
void assert_same_level(const LevelMap *a, const LevelMap *b);

/* Base64 of little-endian ids. `compression` is Tiled's name for it, or "". Free with g_free(). */
char *encode_cells(const uint32_t *ids, size_t count, const char *compression);
