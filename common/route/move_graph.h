/* A rough graph of everything that a body can do in a level, and distances through it.
 *
 * States that are nearly alike count as one node, and moves are tried from the first of them that
 * is met. So a path through the graph is good advice but no proof, and neither is the lack of one.
 * Coins do not change how a body moves, so nodes leave them out and edges say what they touch. */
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
    uint32_t *source_starts; /* for each node, into `sources`, with one more to end the last */
    uint32_t *sources;       /* the nodes with an edge to it */
    MoveEdge **touches;      /* for each target, an array of the edges that touch it, in order */
} MoveGraph;

/* Returns NULL if the budget runs out. */
MoveGraph *move_graph_new(const SimCourse *course, MoveStyle style, MoveBudget *budget);
void move_graph_free(MoveGraph *graph);

/* The node that stands for a state, or HASH_MAP_NONE. */
uint32_t move_graph_find(const MoveGraph *graph, const Body *body, bool has_key);

enum {
    DISTANCE_UNREACHABLE = UINT16_MAX,
    DISTANCE_NODES_PER_MOVE = 8 /* what a map costs a budget */
};

/* For each node, the moves that it takes to touch a target and then do what another map asks. A
 * chain of them measures a whole level, dead ends and keys included. */
typedef struct {
    uint16_t *moves;         /* by node */
    const MoveEdge *touches; /* the target's; borrowed from the graph */
    uint16_t *after;         /* for each touch, the moves that are left after it */
} DistanceMap;

/* Some edge must touch the target. `then` is NULL for the last one. */
DistanceMap distance_map_new(const MoveGraph *graph, uint32_t target, const DistanceMap *then);
void distance_map_clear(DistanceMap *map);
DEFINE_AUTO_CLEAR(DistanceMap, distance_map_clear)

/* The moves that are left after an edge, which may itself touch the map's target. */
uint16_t distance_map_after(const DistanceMap *map, const MoveEdge *edge);
