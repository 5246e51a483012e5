#include "route/move_graph.h"

#include "base/array.h"
#include "replay/course.h"
#include "route/target.h"
#include "sim/integer.h"

enum {
    MAX_NODES = 4 * 1000 * 1000
};

typedef struct {
    Body body;
    uint32_t tick, checkpoint; /* of the first state that is met */
    bool has_key;
} GraphNode;

typedef struct {
    uint32_t from, to;
} GraphLink;

typedef struct {
    MoveGraph *graph;
    const SimCourse *course; /* with nothing that moves */
    GraphNode *nodes;
    GraphLink *edges;
    SimState state; /* holds no pick-ups between moves */
} GraphBuilder;

static uint64_t hash_node(const MoveGraph *graph, const SimState *state) {
    return move_hash_body(state, graph->course, graph->style, 1, state->progress.has_key);
}

uint32_t move_graph_find(const MoveGraph *graph, const SimState *state) {
    return hash_map_get(&graph->nodes, hash_node(graph, state));
}

/* The node of the builder's state, which is added if it is new. */
static uint32_t add_node(GraphBuilder *builder) {
    const SimState *state = &builder->state;
    uint32_t *slot = hash_map_slot(&builder->graph->nodes, hash_node(builder->graph, state));
    if (*slot == HASH_MAP_NONE) {
        *slot = builder->graph->node_count++;
        builder->graph->highest = int_max(builder->graph->highest, state->body.y);
        GraphNode node = {state->body, state->tick, state->progress.checkpoint,
                          state->progress.has_key};
        node.body.keys &=
            move_is_cuttable(&node.body, sim_movement(builder->course)) ? KEYS_JUMP : KEYS_NONE;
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
    unsigned count = move_choices(&node.body, sim_movement(builder->course), choices);
    for (unsigned i = 0; i < count; i++) {
        builder->state.body = node.body;
        builder->state.tick = node.tick;
        builder->state.wear.count = 0;
        builder->state.progress.checkpoint = node.checkpoint;
        builder->state.progress.has_key = node.has_key;
        uint32_t events = 0;
        if (move_make(&builder->state, builder->course, graph->style, choices[i], &events)) {
            add_edge(builder, from);
        }
        if (move_made_progress(events)) {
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

/* The level with a plain ledge along each moving box's path, or NULL if it has none. */
static Course *course_new_still(const SimCourse *course) {
    LevelPlan plan = course->level->plan;
    if (!(level_kinds(&plan).boxes & 1U << BOX_MOVING)) {
        return NULL;
    }
    AUTO_FREE LevelBox *boxes = memory_copy(plan.boxes, plan.box_count * sizeof *boxes);
    for (LevelBox *box = boxes; box < boxes + plan.box_count; box++) {
        if (box->kind == BOX_MOVING) {
            *box = box_cover(*box);
            *box =
                (LevelBox){BOX_ONEWAY, box->x_px, box->y_px, box->width_px, box->height_px, 0, 0};
        }
    }
    plan.boxes = boxes;
    return course_new_level("still", &plan, course->rules->id, NULL);
}

MoveGraph *move_graph_new(const SimCourse *course, MoveStyle style, MoveBudget *budget) {
    MoveGraph *graph = memory_new(MoveGraph, 1);
    *graph = (MoveGraph){.course = course,
                         .style = style,
                         .touches = memory_new(MoveEdge *, target_count(course->level))};
    AUTO(Course) still = course_new_still(course);
    GraphBuilder builder = {.graph = graph, .course = still ? &still->sim : course};
    sim_start(&builder.state, builder.course);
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
