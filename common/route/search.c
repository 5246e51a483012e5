#include "route/search.h"

#include "base/macros.h"
#include "sim/random.h"

enum {
    MAX_STEPS = 2 * 1000 * 1000,
    MAX_QUESTS = 100 * 1000,
    FINENESS = 2,          /* it tells states apart better than the atlas does */
    DEAD_END_STRIDES = 10, /* the atlas may be wrong about one, so it is only put off */
    COST_PER_TICK = 100,
    WHIM_PERCENT = 25 /* of a stride's cost */
};

typedef struct {
    Body body;
    uint32_t parent, quest; /* indices */
    uint32_t stop;          /* of the guide's, which comes next */
    uint32_t cost;          /* so far */
    uint32_t strides_left;  /* by the guide */
} Step;

typedef struct {
    const Guide *guide;
    const SimCourse *course;
    Gait gait;
    Taste taste;
    GArray *steps, *quests;
    GArray *open; /* a binary heap of uint64_t: a priority above a step's index */
    Table seen_cells, seen_quests;
    SimState state;
} Search;

static void heap_push(GArray *heap, uint64_t entry) {
    guint at = heap->len;
    g_array_append_val(heap, entry);
    uint64_t *entries = &g_array_index(heap, uint64_t, 0);
    for (; at > 0 && entries[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        entries[at] = entries[(at - 1) / 2];
    }
    entries[at] = entry;
}

static uint64_t heap_pop(GArray *heap) {
    uint64_t *entries = &g_array_index(heap, uint64_t, 0);
    uint64_t least = entries[0];
    guint count = heap->len - 1;
    guint at = 0;
    for (guint child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && entries[child + 1] < entries[child];
        if (entries[child] >= entries[count]) {
            break;
        }
        entries[at] = entries[child];
    }
    entries[at] = entries[count];
    g_array_set_size(heap, count);
    return least;
}

/* A quest is large and few differ, so steps share them. */
static uint32_t share_quest(Search *search) {
    const Quest *quest = &search->state.quest;
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(quest->taken); i++) {
        hash = random_scramble(hash + quest->taken[i] + 1);
    }
    uint32_t *slot = table_slot(&search->seen_quests, hash);
    if (*slot == TABLE_NONE) {
        *slot = search->quests->len;
        g_array_append_vals(search->quests, quest, 1);
    }
    return *slot;
}

static uint32_t estimate(const Search *search, uint32_t stop, uint32_t before) {
    const Guide *guide = search->guide;
    uint32_t node = atlas_find(guide->atlas, &search->state.body, search->state.quest.has_key);
    if (node == TABLE_NONE) {
        return before;
    }
    uint16_t strides = guide->fields[stop].strides[node];
    return strides == FIELD_UNREACHABLE ? before + DEAD_END_STRIDES : strides;
}

/* Queues a step to the search's state, unless one like it was reached at no more cost. */
static void offer(Search *search, Step step) {
    const Quest *quest = &search->state.quest;
    step.body = search->state.body;
    step.stop = guide_next_stop(search->guide, quest, step.stop);
    uint64_t progress =
        (uint64_t)step.stop << 32 | quest->coins << 4 | (uint32_t)step.body.keys << 1;
    uint64_t cell = stride_cell(&step.body, sim_movement(search->course), search->gait, FINENESS,
                                progress | quest->has_key);
    uint32_t stride_cost = search->gait.ticks * COST_PER_TICK;
    step.cost +=
        (uint32_t)(random_scramble(cell ^ search->taste.whim) % (stride_cost * WHIM_PERCENT / 100));
    uint32_t *best = table_slot(&search->seen_cells, cell);
    if (*best != TABLE_NONE && *best <= step.cost + stride_cost) {
        return;
    }
    *best = step.cost;
    step.strides_left = estimate(search, step.stop, step.strides_left);
    uint64_t priority =
        step.cost + (uint64_t)step.strides_left * stride_cost * search->taste.greed_percent / 100;
    heap_push(search->open, MIN(priority, UINT32_MAX) << 32 | search->steps->len);
    g_array_append_val(search->steps, step);
}

static uint32_t cost_of(const Search *search, SimKeys before, SimKeys keys) {
    uint32_t changes = (((before ^ keys) & (KEYS_LEFT | KEYS_RIGHT)) != 0 ? 1U : 0U) +
                       ((keys & KEYS_JUMP) ? 1U : 0U);
    return (search->gait.ticks + changes * search->taste.press_ticks) * COST_PER_TICK;
}

static void prepend(GArray *route, Hold hold) {
    if (route->len > 0 && g_array_index(route, Hold, 0).keys == hold.keys) {
        g_array_index(route, Hold, 0).ticks += hold.ticks;
    } else {
        g_array_prepend_val(route, hold);
    }
}

static GArray *trace_back(const Search *search, uint32_t index, SimKeys last_keys) {
    GArray *route = g_array_new(false, false, sizeof(Hold));
    prepend(route, (Hold){last_keys, search->gait.ticks});
    for (; index != 0; index = g_array_index(search->steps, Step, index).parent) {
        prepend(route,
                (Hold){g_array_index(search->steps, Step, index).body.keys, search->gait.ticks});
    }
    return route;
}

/* Returns the route if a stride from this step finishes it. */
static GArray *expand(Search *search, uint32_t index, Budget *budget) {
    const Step from = g_array_index(search->steps, Step, index);
    SimKeys choices[STRIDE_MAX_CHOICES];
    unsigned count = stride_choices(&from.body, choices);
    for (unsigned i = 0; i < count && budget_spend(budget, 1); i++) {
        search->state.body = from.body;
        search->state.quest = g_array_index(search->quests, Quest, from.quest);
        uint32_t events = 0;
        if (!stride_take(&search->state, search->course, search->gait, choices[i], &events)) {
            continue;
        }
        if (search->state.end == END_GOAL) {
            return trace_back(search, index, choices[i]);
        }
        Step step = from;
        step.parent = index;
        step.cost += cost_of(search, from.body.keys, choices[i]);
        step.quest = stride_took_something(events) ? share_quest(search) : from.quest;
        offer(search, step);
    }
    return NULL;
}

GArray *search_route(const Guide *guide, const SimState *from, Taste taste, Budget *budget) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    g_autoptr(GArray) quests = g_array_new(false, false, sizeof(Quest));
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(uint64_t));
    Search search = {.guide = guide,
                     .course = guide->atlas->course,
                     .gait = guide->atlas->gait,
                     .taste = taste,
                     .steps = steps,
                     .quests = quests,
                     .open = open,
                     .seen_cells = table_new(),
                     .seen_quests = table_new(),
                     .state = *from};
    search.gait.footing_px = taste.reckless ? 0 : search.gait.footing_px;
    offer(&search, (Step){.quest = share_quest(&search), .strides_left = FIELD_UNREACHABLE});
    GArray *route = NULL;
    while (!route && open->len > 0 && !budget->ran_out) {
        route = expand(&search, (uint32_t)heap_pop(open), budget);
        budget->ran_out |= steps->len > MAX_STEPS || quests->len > MAX_QUESTS;
    }
    table_clear(&search.seen_cells);
    table_clear(&search.seen_quests);
    return route;
}
