#include "route/a_star.h"

#include "base/array.h"
#include "base/macros.h"
#include "route/target.h"
#include "sim/integer.h"
#include "sim/random.h"

enum {
    MAX_STEPS = 2 * 1000 * 1000,
    MAX_SHARED_PROGRESS = 100 * 1000,
    FINENESS = 2,           /* it tells states apart better than the graph does */
    DEAD_END_MOVES = 10,    /* the graph may be wrong about one, so it is only put off */
    LONGEST_MOVE_TICKS = 6, /* whatever the graph's are */
    REST_TICKS = 40,
    KICK_STUNTS = 4,
    COST_PER_TICK = 100,
    SWING_MARGIN = SIM_PX(200),
    NOISE_PERCENT = 25 /* of a move's cost is added at random */
};

typedef struct {
    Body body;
    uint32_t tick;
    uint32_t parent, progress, wear; /* indices */
    uint32_t stop;                   /* of the heuristic's, which comes next */
    uint32_t cost;                   /* so far */
    uint32_t moves_left;             /* by the heuristic */
} SearchStep;

typedef struct {
    const Heuristic *heuristic;
    const SimCourse *course;
    MoveStyle style;
    SearchOptions options;
    SearchStep *steps;
    LevelProgress *shared_progress;
    Wear *shared_wear;
    Outline *swings; /* an array: the places near moving boxes, where it matters what time it is */
    uint64_t *open;  /* a binary heap: a priority in the high half, a step's index in the low */
    HashMap best_costs, seen_progress;
    SimState state;
    uint32_t near_enough; /* a route may end with fewer ticks than this left */
} AStar;

static void heap_push(uint64_t **heap, uint64_t entry) {
    size_t at = arrlenu(*heap);
    arrput(*heap, entry);
    uint64_t *entries = *heap;
    for (; at > 0 && entries[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        entries[at] = entries[(at - 1) / 2];
    }
    entries[at] = entry;
}

static uint64_t heap_pop(uint64_t *entries) {
    uint64_t least = entries[0];
    uint64_t last = arrpop(entries);
    size_t count = arrlenu(entries);
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && entries[child + 1] < entries[child];
        if (entries[child] >= last) {
            break;
        }
        entries[at] = entries[child];
    }
    entries[at] = last;
    return least;
}

/* A set of pick-ups is large and few differ, so steps share them. */
static uint32_t share_progress(AStar *search) {
    const LevelProgress *progress = &search->state.progress;
    uint64_t hash = progress->checkpoint;
    for (size_t i = 0; i < COUNT_OF(progress->taken); i++) {
        hash = random_scramble(hash + progress->taken[i] + 1);
    }
    uint32_t *slot = hash_map_slot(&search->seen_progress, hash);
    if (*slot == HASH_MAP_NONE) {
        *slot = (uint32_t)arrlenu(search->shared_progress);
        arrput(search->shared_progress, *progress);
    }
    return *slot;
}

static uint32_t share_wear(AStar *search) {
    arrput(search->shared_wear, search->state.wear);
    return (uint32_t)arrlenu(search->shared_wear) - 1;
}

static Outline *find_swings(const SimCourse *course) {
    Outline *swings = NULL;
    for (uint32_t i = 0; i < course->level->plan.box_count; i++) {
        LevelBox cover = box_cover(course->level->plan.boxes[i]);
        if (cover.kind == BOX_MOVING) {
            Outline box = outline_of(&cover, sim_movement(course));
            arrput(swings, ((Outline){box.left - SWING_MARGIN, box.right + SWING_MARGIN,
                                      box.bottom - SWING_MARGIN, box.top + SWING_MARGIN}));
        }
    }
    return swings;
}

/* Near a moving box, how far through its swing that is. So waiting there leads somewhere new. */
static uint64_t phase_of(const AStar *search) {
    const SimState *state = &search->state;
    for (size_t i = 0; i < arrlenu(search->swings); i++) {
        if (outline_holds(search->swings[i], state->body.x, state->body.y)) {
            uint32_t step = search->style.ticks * (state->body.on_ground ? 1 : 4);
            return state->tick % (2 * BOX_SWING_TICKS) / step;
        }
    }
    return 0;
}

/* The first from `stop` on that is still to be made. */
static uint32_t next_stop(const Heuristic *heuristic, const LevelProgress *progress,
                          uint32_t stop) {
    while (stop + 1 < heuristic->stop_count &&
           level_progress_has(progress, heuristic->order[stop])) {
        stop++;
    }
    return stop;
}

static uint32_t ticks_left(const Heuristic *heuristic, const SimState *state) {
    uint32_t node = move_graph_find(heuristic->graph, state);
    uint32_t stop = next_stop(heuristic, &state->progress, 0);
    uint32_t moves =
        node == HASH_MAP_NONE ? DISTANCE_UNREACHABLE : heuristic->distances[stop].moves[node];
    return moves == DISTANCE_UNREACHABLE ? UINT32_MAX : moves * heuristic->graph->style.ticks;
}

uint32_t a_star_ticks_from_rest(const Heuristic *heuristic, const SimState *state) {
    const SimCourse *course = heuristic->graph->course;
    if (!state->body.on_ground || state->body.floor_kind == BOX_MOVING ||
        state->body.floor_kind == BOX_CRUMBLING) {
        return UINT32_MAX;
    }
    SimState rested = *state;
    SimEvents events;
    sim_advance(&rested, course, KEYS_NONE, REST_TICKS, &events);
    bool stays = rested.body.on_ground && rested.body.y == state->body.y &&
                 !sim_happened(&events, EVENT_RESPAWN);
    return stays ? ticks_left(heuristic, state) : UINT32_MAX;
}

static bool is_route_end(const AStar *search) {
    return search->state.end == END_GOAL ||
           (search->near_enough > 0 && search->state.body.on_ground &&
            ticks_left(search->heuristic, &search->state) < search->near_enough &&
            a_star_ticks_from_rest(search->heuristic, &search->state) != UINT32_MAX);
}

static uint32_t estimate(const AStar *search, uint32_t stop, uint32_t before) {
    const Heuristic *heuristic = search->heuristic;
    uint32_t node = move_graph_find(heuristic->graph, &search->state);
    if (node == HASH_MAP_NONE) {
        return before;
    }
    uint16_t moves = heuristic->distances[stop].moves[node];
    return moves == DISTANCE_UNREACHABLE ? before + DEAD_END_MOVES : moves;
}

/* Queues a step to the search's state, unless one like it was reached at no more cost. */
static void enqueue(AStar *search, SearchStep step) {
    const LevelProgress *progress = &search->state.progress;
    step.body = search->state.body;
    step.tick = search->state.tick;
    step.stop = next_stop(search->heuristic, progress, step.stop);
    uint64_t stage = phase_of(search) << 48 | (uint64_t)step.stop << 32 | progress->coins << 4 |
                     (uint32_t)step.body.keys << 1;
    int32_t fineness = search->style.ticks < search->heuristic->graph->style.ticks ? 1 : FINENESS;
    uint64_t cell = move_hash_body(&search->state, search->course, search->style, fineness,
                                   stage | progress->has_key);
    uint32_t move_cost = search->style.ticks * COST_PER_TICK;
    step.cost += (uint32_t)(random_scramble(cell ^ search->options.seed) %
                            (move_cost * NOISE_PERCENT / 100));
    uint32_t *best = hash_map_slot(&search->best_costs, cell);
    if (*best != HASH_MAP_NONE && *best <= step.cost + move_cost) {
        return;
    }
    *best = step.cost;
    step.moves_left = estimate(search, step.stop, step.moves_left);
    uint64_t cost_left =
        (uint64_t)step.moves_left * search->heuristic->graph->style.ticks * COST_PER_TICK;
    uint64_t priority = step.cost + cost_left * search->options.greed_percent / 100;
    heap_push(&search->open, MIN(priority, UINT32_MAX) << 32 | arrlenu(search->steps));
    arrput(search->steps, step);
}

static uint32_t cost_of(const AStar *search, SimKeys before, SimKeys keys, uint32_t events) {
    uint32_t changes = (((before ^ keys) & (KEYS_LEFT | KEYS_RIGHT)) != 0 ? 1U : 0U) +
                       ((keys & ~before & KEYS_JUMP) ? 1U : 0U);
    bool sprints = int_abs(search->state.body.vx) > sim_movement(search->course)->run_speed * 3 / 2;
    uint32_t stunts = (events & 1U << EVENT_KICK ? KICK_STUNTS : 0U) + sprints;
    return (search->style.ticks + changes * search->options.press_ticks +
            stunts * search->options.stunt_ticks) *
           COST_PER_TICK;
}

static KeyHold *trace_back(const AStar *search, uint32_t index, SimKeys last_keys) {
    AUTO_ARRAY KeyHold *backwards = NULL;
    arrput(backwards, ((KeyHold){last_keys, search->style.ticks}));
    for (; index != 0; index = search->steps[index].parent) {
        SimKeys keys = search->steps[index].body.keys;
        if (keys != arrlast(backwards).keys) {
            arrput(backwards, ((KeyHold){keys, 0}));
        }
        arrlast(backwards).ticks += search->style.ticks;
    }
    KeyHold *route = NULL;
    while (arrlenu(backwards) > 0) {
        arrput(route, arrpop(backwards));
    }
    return route;
}

/* Returns the route if a move from this step finishes it. */
static KeyHold *expand(AStar *search, uint32_t index, MoveBudget *budget) {
    const SearchStep from = search->steps[index];
    SimKeys choices[MOVE_MAX_CHOICES];
    unsigned count = move_choices(&from.body, sim_movement(search->course), choices);
    for (unsigned i = 0; i < count && move_budget_spend(budget, 1); i++) {
        search->state.body = from.body;
        search->state.tick = from.tick;
        search->state.wear = search->shared_wear[from.wear];
        search->state.progress = search->shared_progress[from.progress];
        uint32_t events = 0;
        if (!move_make(&search->state, search->course, search->style, choices[i], &events)) {
            continue;
        }
        if (is_route_end(search)) {
            return trace_back(search, index, choices[i]);
        }
        SearchStep step = from;
        step.parent = index;
        step.cost += cost_of(search, from.body.keys, choices[i], events);
        step.progress = move_made_progress(events) ? share_progress(search) : from.progress;
        bool wore = search->state.wear.count != search->shared_wear[from.wear].count;
        step.wear = wore ? share_wear(search) : from.wear;
        enqueue(search, step);
    }
    return NULL;
}

KeyHold *a_star_search(const Heuristic *heuristic, const SimState *from, SearchOptions options,
                       MoveBudget *budget) {
    AStar search = {.heuristic = heuristic,
                    .course = heuristic->graph->course,
                    .style = heuristic->graph->style,
                    .options = options,
                    .swings = find_swings(heuristic->graph->course),
                    .state = *from};
    if (options.horizon_ticks > 0) {
        uint32_t left = ticks_left(heuristic, from);
        search.near_enough = left - MIN(left, options.horizon_ticks);
    }
    search.style.ticks = MIN(search.style.ticks, LONGEST_MOVE_TICKS);
    search.style.footing_px = options.reckless ? 0 : search.style.footing_px;
    enqueue(&search, (SearchStep){.progress = share_progress(&search),
                                  .wear = share_wear(&search),
                                  .moves_left = DISTANCE_UNREACHABLE});
    KeyHold *route = NULL;
    while (!route && arrlenu(search.open) > 0 && !budget->ran_out) {
        route = expand(&search, (uint32_t)heap_pop(search.open), budget);
        budget->ran_out |= arrlenu(search.steps) > MAX_STEPS ||
                           arrlenu(search.shared_progress) > MAX_SHARED_PROGRESS;
    }
    arrfree(search.steps);
    arrfree(search.shared_progress);
    arrfree(search.shared_wear);
    arrfree(search.swings);
    arrfree(search.open);
    hash_map_clear(&search.best_costs);
    hash_map_clear(&search.seen_progress);
    return route;
}
