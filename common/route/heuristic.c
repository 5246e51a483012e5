#include "route/heuristic.h"

#include "base/macros.h"
#include "route/sort.h"
#include "route/target.h"

enum {
    MAX_SHIFTED_STOPS = 16,
    TRIALS_PER_MOVE = 32,
    DISTANCE_NODES_PER_MOVE = 8, /* what a map costs a budget */
    MAX_DISTANCE_BYTES = 400 << 20
};

/* The order of the targets, while it is worked out. The start is one more stop, whose number
 * follows theirs. */
typedef struct {
    uint32_t stop_count;
    uint16_t *moves; /* from each stop to each */
    uint32_t *order;
    uint32_t length; /* of the order so far */
} StopOrder;

static int compare_edges(const void *a, const void *b) {
    uint32_t first = ((const MoveEdge *)a)->number;
    uint32_t second = ((const MoveEdge *)b)->number;
    return (first > second) - (first < second);
}

/* The moves that are left after an edge, which may itself touch the map's target. */
static uint16_t distance_map_after(const DistanceMap *map, const MoveEdge *edge) {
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

/* Some edge must touch the target. `then` is NULL for the last one. */
static DistanceMap distance_map_new(const MoveGraph *graph, uint32_t target,
                                    const DistanceMap *then) {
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

static void distance_map_clear(DistanceMap *map) {
    free(map->moves);
    free(map->after);
}

/* A leg that cannot be made outweighs any number of others. */
static int64_t leg_moves(const StopOrder *plan, uint32_t from, uint32_t to) {
    uint16_t moves = plan->moves[from * plan->stop_count + to];
    return moves == DISTANCE_UNREACHABLE ? INT32_MAX : moves;
}

static void measure_legs_to(StopOrder *plan, const MoveGraph *graph, uint32_t to) {
    DistanceMap distances = distance_map_new(graph, to, NULL);
    uint32_t start = plan->stop_count - 1;
    plan->moves[start * plan->stop_count + to] = distances.moves[MOVE_GRAPH_START];
    for (uint32_t from = 0; from < start; from++) {
        const MoveEdge *touches = graph->touches[from];
        uint16_t least = DISTANCE_UNREACHABLE;
        for (size_t i = 0; i < arrlenu(touches); i++) {
            uint16_t moves = distance_map_after(&distances, &touches[i]);
            least = MIN(least, moves);
        }
        plan->moves[from * plan->stop_count + to] = least;
    }
    distance_map_clear(&distances);
}

/* What it adds to pass through a stretch of stops on the way between two others. */
static int64_t detour(const StopOrder *plan, uint32_t before, uint32_t first, uint32_t last,
                      uint32_t after) {
    return leg_moves(plan, before, first) + leg_moves(plan, last, after) -
           leg_moves(plan, before, after);
}

/* The place in the order where a stretch adds least. Ties go to `preferred`. */
static uint32_t best_place(const StopOrder *plan, uint32_t first, uint32_t last,
                           uint32_t preferred) {
    const uint32_t *order = plan->order;
    uint32_t best = preferred;
    int64_t least = detour(plan, order[best - 1], first, last, order[best]);
    for (uint32_t place = 1; place < plan->length; place++) {
        int64_t added = detour(plan, order[place - 1], first, last, order[place]);
        if (added < least) {
            least = added;
            best = place;
        }
    }
    return best;
}

static uint32_t insert(StopOrder *plan, const uint32_t *stops, uint32_t count, uint32_t preferred) {
    uint32_t place = best_place(plan, stops[0], stops[count - 1], preferred);
    uint32_t *at = plan->order + place;
    memmove(at + count, at, (plan->length - place) * sizeof *at);
    memcpy(at, stops, count * sizeof *at);
    plan->length += count;
    return place;
}

/* Takes a stretch out and puts it back where it is best. True if that is somewhere else. */
static bool shift(StopOrder *plan, uint32_t place, uint32_t count) {
    uint32_t stops[MAX_SHIFTED_STOPS];
    uint32_t *at = plan->order + place;
    memcpy(stops, at, count * sizeof *at);
    plan->length -= count;
    memmove(at, at + count, (plan->length - place) * sizeof *at);
    return insert(plan, stops, count, place) != place;
}

static void improve(StopOrder *plan, MoveBudget *budget) {
    uint64_t pass_cost =
        (uint64_t)plan->length * plan->length * MAX_SHIFTED_STOPS / TRIALS_PER_MOVE;
    for (bool improved = true; improved && move_budget_spend(budget, pass_cost);) {
        improved = false;
        for (uint32_t count = 1; count <= MAX_SHIFTED_STOPS; count++) {
            for (uint32_t place = 1; place + count < plan->length; place++) {
                improved |= shift(plan, place, count);
            }
        }
    }
}

/* The nearest to the start go in first. */
static void insert_coins(StopOrder *plan, uint32_t coin_count) {
    AUTO_ARRAY int64_t *coins = NULL; /* a distance in the high half, a coin in the low */
    for (uint32_t coin = 0; coin < coin_count; coin++) {
        arrput(coins, leg_moves(plan, plan->stop_count - 1, coin) << 32 | coin);
    }
    sort_unique(coins);
    for (size_t i = 0; i < arrlenu(coins); i++) {
        insert(plan, &(uint32_t){(uint32_t)coins[i]}, 1, plan->length - 1);
    }
}

/* False if the budget runs out. */
static bool plan_order(Heuristic *heuristic, MoveBudget *budget) {
    const MoveGraph *graph = heuristic->graph;
    uint32_t start = heuristic->stop_count;
    uint64_t entries = (uint64_t)start * graph->node_count;
    budget->ran_out |= entries * sizeof(uint16_t) > MAX_DISTANCE_BYTES;
    move_budget_spend(budget, entries / DISTANCE_NODES_PER_MOVE); /* for measure_distances() */
    if (!move_budget_spend(budget, entries / DISTANCE_NODES_PER_MOVE)) {
        return false;
    }
    AUTO_FREE uint16_t *moves = memory_new(uint16_t, (size_t)(start + 1) * (start + 1));
    AUTO_FREE uint32_t *order = memory_new(uint32_t, start + 1);
    StopOrder plan = {.stop_count = start + 1, .moves = moves, .order = order, .length = 2};
    order[0] = start;
    order[1] = target_goal(graph->course->level);
    for (uint32_t target = 0; target < start; target++) {
        measure_legs_to(&plan, graph, target);
    }
    insert_coins(&plan, graph->course->level->coin_count);
    improve(&plan, budget);
    heuristic->order = memory_copy(order + 1, start * sizeof *order);
    return !budget->ran_out;
}

static bool touches_all(const Heuristic *heuristic, uint32_t *missed) {
    for (uint32_t target = 0; target < heuristic->stop_count; target++) {
        if (!heuristic->graph->touches[target]) {
            *missed = target;
            return false;
        }
    }
    return true;
}

static bool measure_distances(Heuristic *heuristic) {
    const DistanceMap *then = NULL;
    for (uint32_t stop = heuristic->stop_count; stop-- > 0;) {
        heuristic->distances[stop] =
            distance_map_new(heuristic->graph, heuristic->order[stop], then);
        then = &heuristic->distances[stop];
        if (then->moves[MOVE_GRAPH_START] == DISTANCE_UNREACHABLE) {
            return false;
        }
    }
    return true;
}

Heuristic *heuristic_new(const SimCourse *course, MoveStyle style, MoveBudget *budget,
                         uint32_t *missed) {
    AUTO(Heuristic) heuristic = memory_new(Heuristic, 1);
    heuristic->stop_count = target_count(course->level);
    heuristic->distances = memory_new(DistanceMap, heuristic->stop_count);
    heuristic->graph = move_graph_new(course, style, budget);
    bool finishes = heuristic->graph && touches_all(heuristic, missed) &&
                    plan_order(heuristic, budget) && measure_distances(heuristic);
    return finishes ? TAKE(heuristic) : NULL;
}

void heuristic_free(Heuristic *heuristic) {
    for (uint32_t stop = 0; stop < heuristic->stop_count; stop++) {
        distance_map_clear(&heuristic->distances[stop]);
    }
    free(heuristic->distances);
    free(heuristic->order);
    RELEASE(heuristic->graph, move_graph_free);
    free(heuristic);
}
