#include "route/move_graph.h"

#include "base/macros.h"
#include "route/sort.h"
#include "route/target.h"

enum {
    MAX_NODES = 4 * 1000 * 1000
};

typedef struct {
    Body body;
    bool has_key;
} GraphNode;

typedef struct {
    uint32_t from, to;
} GraphLink;

typedef struct {
    MoveGraph *graph;
    GraphNode *nodes;
    GraphLink *edges;
    SimState state; /* holds no pick-ups between moves */
} GraphBuilder;

static uint64_t hash_node(const MoveGraph *graph, const Body *body, bool has_key) {
    return move_hash_body(body, sim_movement(graph->course), graph->style, 1, has_key);
}

uint32_t move_graph_find(const MoveGraph *graph, const Body *body, bool has_key) {
    return hash_map_get(&graph->nodes, hash_node(graph, body, has_key));
}

/* The node of the builder's state, which is added if it is new. */
static uint32_t add_node(GraphBuilder *builder) {
    GraphNode node = {builder->state.body, builder->state.progress.has_key};
    node.body.keys = KEYS_NONE;
    uint32_t *slot =
        hash_map_slot(&builder->graph->nodes, hash_node(builder->graph, &node.body, node.has_key));
    if (*slot == HASH_MAP_NONE) {
        *slot = builder->graph->node_count++;
        arrput(builder->nodes, node);
    }
    return *slot;
}

/* The simulation tells of a goal only once every coin is taken. */
static bool is_at_goal(const Body *body, const SimCourse *course) {
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(course->level, body->x, body->y, &count);
    for (uint32_t i = 0; i < count; i++) {
        const LevelBox *box = &course->level->plan.boxes[near[i]];
        if (box->kind == BOX_GOAL &&
            outline_holds(outline_of(box, sim_movement(course)), body->x, body->y)) {
            return true;
        }
    }
    return false;
}

static void add_edge(GraphBuilder *builder, uint32_t from) {
    const MoveGraph *graph = builder->graph;
    const LevelProgress *progress = &builder->state.progress;
    MoveEdge edge = {(uint32_t)arrlenu(builder->edges), from, add_node(builder)};
    arrput(builder->edges, ((GraphLink){from, edge.to}));
    for (uint32_t coin = 0, left = progress->coins; left > 0; coin++) {
        if (level_progress_has(progress, coin)) {
            arrput(graph->touches[coin], edge);
            left--;
        }
    }
    if (is_at_goal(&builder->state.body, graph->course)) {
        arrput(graph->touches[target_goal(graph->course->level)], edge);
    }
}

/* Returns how many moves it tried. */
static unsigned add_edges_from(GraphBuilder *builder, uint32_t from) {
    const MoveGraph *graph = builder->graph;
    GraphNode node = builder->nodes[from];
    SimKeys choices[MOVE_MAX_CHOICES];
    unsigned count = move_choices(&node.body, choices);
    for (unsigned i = 0; i < count; i++) {
        builder->state.body = node.body;
        builder->state.progress.has_key = node.has_key;
        uint32_t events = 0;
        if (move_make(&builder->state, graph->course, graph->style, choices[i], &events)) {
            add_edge(builder, from);
        }
        if (move_took_pickup(events)) {
            builder->state.progress = (LevelProgress){0};
        }
    }
    return count;
}

static void index_sources(MoveGraph *graph, const GraphLink *edges) {
    uint32_t *starts = graph->source_starts = memory_new(uint32_t, graph->node_count + 1);
    for (size_t i = 0; i < arrlenu(edges); i++) {
        starts[edges[i].to]++;
    }
    for (uint32_t node = 0; node < graph->node_count; node++) {
        starts[node + 1] += starts[node];
    }
    graph->sources = memory_new(uint32_t, arrlenu(edges));
    for (size_t i = 0; i < arrlenu(edges); i++) {
        graph->sources[--starts[edges[i].to]] = edges[i].from;
    }
}

MoveGraph *move_graph_new(const SimCourse *course, MoveStyle style, MoveBudget *budget) {
    MoveGraph *graph = memory_new(MoveGraph, 1);
    *graph = (MoveGraph){.course = course,
                         .style = style,
                         .nodes = hash_map_new(),
                         .touches = memory_new(MoveEdge *, target_count(course->level))};
    GraphBuilder builder = {.graph = graph};
    sim_start(&builder.state, course);
    for (uint32_t node = add_node(&builder); node < graph->node_count && !budget->ran_out; node++) {
        budget->ran_out |= graph->node_count > MAX_NODES;
        move_budget_spend(budget, add_edges_from(&builder, node));
    }
    if (budget->ran_out) {
        RELEASE(graph, move_graph_free);
    } else {
        index_sources(graph, builder.edges);
    }
    arrfree(builder.nodes);
    arrfree(builder.edges);
    return graph;
}

void move_graph_free(MoveGraph *graph) {
    for (uint32_t target = 0; target < target_count(graph->course->level); target++) {
        arrfree(graph->touches[target]);
    }
    free(graph->touches);
    hash_map_clear(&graph->nodes);
    free(graph->source_starts);
    free(graph->sources);
    free(graph);
}

static int compare_edges(const void *a, const void *b) {
    uint32_t first = ((const MoveEdge *)a)->number;
    uint32_t second = ((const MoveEdge *)b)->number;
    return (first > second) - (first < second);
}

uint16_t distance_map_after(const DistanceMap *map, const MoveEdge *edge) {
    uint16_t onwards = map->moves[edge->to];
    /* Only an edge from a node that is no farther than its end can be on the way. */
    const MoveEdge *touch =
        map->moves[edge->from] <= onwards
            ? bsearch(edge, map->touches, arrlenu(map->touches), sizeof *edge, compare_edges)
            : NULL;
    return touch ? MIN(onwards, map->after[touch - map->touches]) : onwards;
}

/* Breadth first and backwards. A seed has a distance in its high half and a node in its low. It
 * joins the search when the front has come as far as that. */
static void spread(const MoveGraph *graph, uint16_t *moves, const int64_t *seeds) {
    AUTO_FREE uint32_t *queue = memory_new(uint32_t, graph->node_count);
    size_t head = 0;
    size_t tail = 0;
    size_t next_seed = 0;
    for (uint16_t far = 1;
         far < DISTANCE_UNREACHABLE && (head < tail || next_seed < arrlenu(seeds)); far++) {
        for (size_t front_end = tail; head < front_end; head++) {
            const uint32_t *start = &graph->source_starts[queue[head]];
            for (uint32_t i = start[0]; i < start[1]; i++) {
                if (moves[graph->sources[i]] == DISTANCE_UNREACHABLE) {
                    moves[graph->sources[i]] = far;
                    queue[tail++] = graph->sources[i];
                }
            }
        }
        for (; next_seed < arrlenu(seeds) && seeds[next_seed] >> 32 == far; next_seed++) {
            uint32_t node = (uint32_t)seeds[next_seed];
            if (moves[node] == DISTANCE_UNREACHABLE) {
                moves[node] = far;
                queue[tail++] = node;
            }
        }
    }
}

DistanceMap distance_map_new(const MoveGraph *graph, uint32_t target, const DistanceMap *then) {
    const MoveEdge *touches = graph->touches[target];
    DistanceMap map = {memory_new(uint16_t, graph->node_count), touches,
                       memory_new(uint16_t, arrlenu(touches))};
    memset(map.moves, 0xFF, graph->node_count * sizeof *map.moves);
    AUTO_ARRAY int64_t *seeds = NULL;
    for (size_t i = 0; i < arrlenu(touches); i++) {
        map.after[i] = then ? distance_map_after(then, &touches[i]) : 0;
        if (map.after[i] != DISTANCE_UNREACHABLE) {
            arrput(seeds, (map.after[i] + INT64_C(1)) << 32 | touches[i].from);
        }
    }
    sort_unique(seeds);
    spread(graph, map.moves, seeds);
    return map;
}

void distance_map_clear(DistanceMap *map) {
    RELEASE(map->moves, free);
    RELEASE(map->after, free);
}
