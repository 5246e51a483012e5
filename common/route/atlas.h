/* A rough map of everything that a body can do in a level. Private to this folder.
 *
 * States that are nearly alike count as one node, and strides are tried from the first of them that
 * is met. So a path through the atlas is good advice but no proof, and neither is the lack of one.
 * Coins do not change how a body moves, so nodes leave them out and edges say what they touch. */
#pragma once

#include "route/budget.h"
#include "route/stride.h"
#include "route/table.h"

enum {
    ATLAS_START = 0,
    ATLAS_MAX_NODES = 4 * 1000 * 1000
};

typedef struct {
    uint32_t edge, from, to;
} Touch;

typedef struct {
    const SimCourse *course; /* borrowed */
    Gait gait;
    Table nodes; /* by cell */
    uint32_t node_count;
    uint32_t *source_starts; /* for each node, into `sources`, with one more to end the last */
    uint32_t *sources;       /* the nodes with an edge to it */
    GPtrArray *touches;      /* for each target, a GArray of Touch in the order of their edges */
} Atlas;

/* Returns NULL if the budget runs out. */
Atlas *atlas_new(const SimCourse *course, Gait gait, Budget *budget);
void atlas_free(Atlas *atlas);

/* The node that stands for a state, or TABLE_NONE. */
uint32_t atlas_find(const Atlas *atlas, const Body *body, bool has_key);
