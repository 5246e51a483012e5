/* A rough graph of everything that a body can do in a level.
 *
 * States that are nearly alike count as one node, and moves are tried from the first of them that
 * is met. So a path through the graph is good advice but no proof, and neither is the lack of one.
 * Coins do not change how a body moves, so nodes leave them out and edges say what they touch.
 * It leaves out time too: nothing crumbles, and a moving box is everywhere that it ever is. */
#pragma once

#include "route/hash_map.h"
#include "route/move.h"

enum {
    MOVE_GRAPH_START = 0
};

typedef struct {
    uint32_t number, from, to;
} MoveEdge;

typedef struct {
    const SimCourse *course; /* borrowed */
    MoveStyle style;
    HashMap nodes; /* by the hash of the body */
    uint32_t node_count;
    int64_t highest;         /* that the feet get */
    uint32_t *source_starts; /* for each node, into `sources`, with one more to end the last */
    uint32_t *sources;       /* the nodes with an edge to it */
    MoveEdge **touches;      /* for each target, an array of the edges that touch it, in order */
} MoveGraph;

/* Returns NULL if the budget runs out. */
MoveGraph *move_graph_new(const SimCourse *course, MoveStyle style, MoveBudget *budget);
void move_graph_free(MoveGraph *graph);

/* The node that stands for a state, or HASH_MAP_NONE. */
uint32_t move_graph_find(const MoveGraph *graph, const SimState *state);
